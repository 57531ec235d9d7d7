// `record` and `run` put the job first, and leave a folder that stands alone.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { folder, json, report, run, warningCodes } from "../support/hpcbrief.js";
import { bin, compile, diagnose, finish, sampling, sh, start, workplace } from "../support/recording.js";

compile("cc", "job.c", "job", "-fopenmp");
const warningOf = (reported, code) => reported.warnings.find((warning) => warning.code === code).text;
const reportIn = (cwd) => JSON.parse(fs.readFileSync(path.join(cwd, "report.json"), "utf8")).runs[0];

test("input, output, descriptors, environment and ignored signals are the job's own", () => {
  const probe =
    "sh -c 'cat; echo to-3 >&3; env | sort; ls /proc/$$/fd; exec grep -E \"Sig(Ign|Blk)\" /proc/self/status' 3>&1";
  const cwd = workplace();
  const [plain, recorded] = ["", "hpcbrief run --"].map((prefix) =>
    sh(`trap '' HUP; ${prefix} ${probe}`, { cwd, input: "in\n" }),
  );
  assert.match(plain.stdout, /^in\nto-3\n/);
  assert.equal(recorded.stdout, plain.stdout);
  assert.match(recorded.stderr, /Wrote sh\.html/);
  assert.deepEqual(fs.readdirSync(cwd), ["sh.html"]);
});

test("a job that fails passes on its end, and its report says so", () => {
  assert.match(warningOf(diagnose("sh -c 'exit 7'", { status: 7 }), "job-failed"), /exited with status 7/);
  const cwd = workplace();
  sh("exec hpcbrief run -o report.json sh -c 'kill -SEGV $$'", { cwd, status: "SIGSEGV" });
  assert.match(warningOf(reportIn(cwd), "job-failed"), /signal 11/);
  assert.match(
    sh("hpcbrief run --keep kept no-such-program", { cwd, status: 127 }).stderr,
    /cannot run no-such-program/,
  );
  assert.deepEqual(fs.readdirSync(path.join(cwd, "kept")), []);
});

test("a signal reaches the job once, whether it is sent to hpcbrief or to the whole group", async () => {
  for (const sign of [1, -1]) {
    const child = start(["hpcbrief", "record", "-o", "job", "job", "signals"]);
    await once(child.stdout, "data");
    process.kill(sign * child.pid, "SIGUSR1");
    await setTimeout(1500);
    child.stdin.end();
    assert.deepEqual(await finish(child), { end: 0, stdout: "1\n" });
  }
});

test("a job that meets its time limit still gets a report", sampling, async () => {
  const cwd = workplace();
  const child = start(["hpcbrief", "run", "-o", "report.json", "job", "endless"], { cwd });
  await once(child.stdout, "data");
  process.kill(-child.pid, "SIGTERM");
  assert.equal((await finish(child)).end, "SIGTERM");
  assert.deepEqual(warningCodes(reportIn(cwd)), ["job-failed"]);
  assert.match(warningOf(reportIn(cwd), "job-failed"), /SIGTERM, as at a time limit/);
  assert.match(reportIn(cwd).tables.functions[0].name, /^relax/);
});

test("after SIGKILL the job is gone, and the folder holds it up to the last checkpoint", sampling, async () => {
  const cwd = workplace();
  const child = start(["hpcbrief", "record", "-o", "job", "job", "endless"], { cwd });
  const facts = path.join(cwd, "job/run-1/process.json");
  await once(child.stdout, "data");
  while (!/"samples": [1-9]\d/.test(fs.readFileSync(facts, "utf8"))) await setTimeout(100);
  child.kill("SIGKILL");
  await finish(child); // Its output closes only when the job has ended too.
  const reported = report(path.join(cwd, "job"));
  assert.deepEqual(warningCodes(reported), ["job-failed"]);
  assert.match(warningOf(reported, "job-failed"), /killed outright/);
  assert.match(reported.tables.functions[0].name, /^relax/);
  assert.ok(!reported.findings.some((each) => each.rule === "blocked"));
});

/** A PATH whose perf runs this script, with the real one as $PERF. */
function withPerf(script) {
  const place = workplace();
  const real = sh("command -v perf").stdout.trim();
  fs.writeFileSync(path.join(place, "perf"), `#!/bin/bash\nPERF=${real}\n${script}\n`, { mode: 0o755 });
  return { PATH: `${place}:${bin}:${process.env.PATH}` };
}

test("without perf, the report has the system's figures and says what to change", () => {
  const missing = diagnose("job work", { env: { PATH: bin } });
  assert.match(warningOf(missing, "not-sampled"), /An administrator can/);
  assert.ok(missing.metrics.cpu_seconds > 1.1 && missing.tables.usage[0].memory_bytes > 0);
  assert.doesNotMatch(missing.verdict, /healthy|too little/);
});

test("an older perf is given only the options that it knows, and one that dies harms nothing", sampling, () => {
  const old = withPerf(`for word; do case $word in --synth=*|--buildid-mmap|--sample-cpu)
    echo "Error: unknown option \\\`\${word#--}'" >&2; exit 129;; esac; done; exec $PERF "$@"`);
  const reported = diagnose("job work", { env: old });
  assert.match(
    reported.tables.properties.find((row) => row.key === "Recorded with").value,
    /dwarf --switch-events --no-bpf-event$/,
  );
  assert.match(reported.tables.functions[0].name, /^relax/);

  const dying = withPerf('[ "$1" = script ] && { echo out of memory >&2; exit 1; }; exec $PERF "$@"');
  assert.match(warningOf(diagnose("job work", { env: dying }), "not-sampled"), /out of memory/);
});

test("if the samples cannot be written, the job runs on and the facts are kept", sampling, () => {
  const cwd = workplace();
  sh("ulimit -f 16; hpcbrief record --rate 4999 -o job job churn", { cwd });
  const reported = report(path.join(cwd, "job"));
  assert.deepEqual(warningCodes(reported), ["truncated"]);
  assert.match(warningOf(reported, "truncated"), /could not be written/);
  assert.ok(reported.tables.usage[0].user_seconds > 0.8);
  assert.ok(!reported.findings.some((each) => each.rule === "blocked"));
  const done = sh("hpcbrief record -o /proc/nowhere echo ran");
  assert.equal(done.stdout, "ran\n");
  assert.match(done.stderr, /not fully recorded/);
});

test("if nothing can be recorded in the folder, run still reports the system's figures", () => {
  const cwd = workplace();
  const reported = diagnose("--keep /proc/nowhere job work", { cwd });
  assert.match(warningOf(reported, "not-sampled"), /cannot write \/proc\/nowhere/);
  assert.ok(reported.metrics.cpu_seconds > 1.1);
  assert.deepEqual(fs.readdirSync(cwd), ["report.json"]);
  assert.equal(diagnose("job brief", { env: { TMPDIR: "/proc" } }).app, "job");
  assert.doesNotMatch(sh("ulimit -f 0; hpcbrief record -o job true").stderr, /writes the report/);
});

test("a closed standard error does not change the job's exit status", () => {
  sh("hpcbrief run true 2>&-");
  sh("hpcbrief run sh -c 'exit 7' 2>/dev/full", { status: 7 });
});

test("a stripped program gets advice that fits run, which also takes --time", sampling, () => {
  compile("cc", "job.c", "stripped", "-fopenmp", "-s");
  const reported = diagnose("--time ..0.5 stripped work");
  assert.match(warningOf(reported, "unknown-symbols"), /Link without -s/);
  assert.ok(reported.metrics.wall_seconds < 0.51);
});

test("the folder needs neither perf nor the program, and holds no secret", sampling, () => {
  const cwd = workplace();
  const env = { OMP_NUM_THREADS: "1", API_TOKEN: "hunter2", SLURM_JWT: "hunter2" };
  sh("cp $(command -v job) app && hpcbrief record -o job/ -- ./app work --password=hunter2 && rm app", { cwd, env });
  const [facts, samples] = ["process.json", "process.samples.gz"].map((name) =>
    fs.readFileSync(path.join(cwd, "job/run-1", name)),
  );
  assert.doesNotMatch(`${facts}${gunzipSync(samples)}`, /hunter2/);
  assert.equal(JSON.parse(facts).environment.OMP_NUM_THREADS, "1");
  assert.match(gunzipSync(samples).toString(), /<[0-9a-f]{40}>\]: r-xp \S+\/app\n/);
  const [reported] = json(["report", path.join(cwd, "job")], { env: { PATH: "" } }).runs;
  assert.deepEqual([reported.label, reported.tables.functions[0].module], ["job", "app"]);
});

test("--repeat leaves a side for compare, and a second set never mixes with the first", () => {
  const cwd = workplace();
  sh("hpcbrief run --repeat 3 --keep short sleep 0.1; hpcbrief run --repeat 2 --keep long sleep 0.4", { cwd });
  const labels = (...sides) => json(["compare", "--varying=input", ...sides], { cwd }).runs.map((each) => each.label);
  assert.deepEqual(labels("short", "long"), ["short run-1", "short run-2", "short run-3", "long run-1", "long run-2"]);
  sh("hpcbrief run --repeat 2 --keep long sleep 0.4; hpcbrief record -o short sleep 0.1", { cwd });
  assert.match(run(["check", "short/set-1", "long"], { cwd, status: 1 }).stderr, /long\/set-1 and long\/set-2/);
  assert.match(run(["compare", "short", "long/set-1"], { cwd, status: 1 }).stderr, /short\/run-1 and short\/set-1/);
  assert.deepEqual(labels("long/set-1", "long/set-2").slice(1, 3), ["long set-1 run-2", "long set-2 run-1"]);
  assert.match(sh("hpcbrief run --repeat 2 true", { status: 2 }).stderr, /--keep DIR/);
});

test("ranks come from each launcher's variables, but a batch script is no rank", () => {
  const slurm = { SLURM_JOB_ID: "9", SLURM_PROCID: "0", SLURM_NTASKS: "4" };
  const step = { ...slurm, SLURM_STEP_ID: "2", SLURM_STEP_NUM_TASKS: "4" };
  for (const [env, expected] of [
    [slurm, /^run-1\/process/],
    [{ ...step, SLURM_PTY_PORT: "1" }, /^run-1\/process/],
    [{ ...step, SLURM_PROCID: "3" }, /^slurm-9\.2-1\/rank-3/],
    [{ ...step, OMPI_COMM_WORLD_RANK: "5", OMPI_COMM_WORLD_SIZE: "8" }, /^mpi-\w{8}-1\/rank-5/],
    [{ PMI_RANK: "6", PMI_SIZE: "8" }, /^mpi-\w{8}-1\/rank-6/],
    [{ PMIX_RANK: "7", PMIX_NAMESPACE: "a" }, /^mpi-\w{8}-1\/rank-7/],
  ])
    assert.match(sh("hpcbrief record -o . /bin/true; echo */*.json", { env: { ...env, PATH: bin } }).stdout, expected);
});

test("launches that cannot be told apart by their variables still do not mix", () => {
  const cwd = workplace();
  for (const rank of [1, 0, 0, 1])
    sh(`hpcbrief record -o job /bin/true`, { cwd, env: { PATH: bin, PMI_RANK: `${rank}`, PMI_SIZE: "2" } });
  assert.deepEqual(
    json(["report", "job"], { cwd }).runs.map((each) => each.metrics.ranks),
    [2, 2],
  );
});

test("run finds the program after a launcher's options, and never guesses", () => {
  const place = workplace();
  for (const name of ["mpirun", "srun", "aprun"])
    fs.writeFileSync(path.join(place, name), '#!/bin/sh\necho "$*"\n', { mode: 0o755 });
  const env = { PATH: `${place}:${bin}:/usr/bin:/bin` };
  for (const line of [
    "mpirun -np 4 --mca btl self -x A --bind-to core @./app -n 3",
    "mpirun -genv A=1 -env B 2 -ppn 2 @app",
    "mpirun -n 1 @./a x : -n 3 @./b",
    "srun -n4 -c 2 --cpu-bind=cores -l --mem 4G @./app",
  ])
    assert.equal(
      sh(`hpcbrief run env A=1 ${line.replaceAll("@", "")}`, { env }).stdout.replace(/\S+ record --join=\S+ -- /g, "@"),
      `${line.replace(/^\S+ /, "")}\n`,
    );
  const wrapped = sh("hpcbrief run timeout 60 nice -n 1 mpirun -n 2 taskset -c 0 ./app", { env });
  assert.match(wrapped.stdout, /^-n 2 \S+ record --join=\S+ -- taskset/);
  assert.match(wrapped.stderr, /Wrote app\.html/);
  for (const line of ["mpirun --novel 4 ./app", "srun --multi-prog tasks.conf", "aprun -n 4 ./app", "mpirun -n 4"]) {
    const { stdout, stderr } = sh(`hpcbrief run -- ${line}`, { env, status: 1 });
    assert.equal(stdout, "");
    assert.match(stderr, /hpcbrief record -o job\/ --/);
  }
});

test("a report that could not be written is refused before the job starts", () => {
  assert.equal(sh("hpcbrief run -o /proc/nowhere/page.html echo ran", { status: 1 }).stdout, "");
  assert.equal(sh("cd /proc && hpcbrief run echo ran", { status: 1 }).stdout, "");
});

test("if the page's usual name is taken, the job's report gets the next free one", () => {
  const cwd = workplace();
  sh("echo mine > true.html; echo also > true-2.html", { cwd });
  assert.match(sh("hpcbrief run true && hpcbrief run true", { cwd }).stderr, /Wrote true-3\.html/);
  assert.deepEqual(fs.readdirSync(cwd).sort(), ["true-2.html", "true-3.html", "true.html"]);
  assert.equal(sh("cat true.html true-2.html", { cwd }).stdout, "mine\nalso\n");
});

const madeUp = (ranks) =>
  folder(
    Object.fromEntries([
      ["job/hpcbrief-record", ""],
      ...ranks.map((facts, rank) => [
        `job/rank-${rank}.json`,
        typeof facts === "string"
          ? facts
          : JSON.stringify({
              version: 1,
              rank,
              ranks: ranks.length,
              host: "n1",
              wall_seconds: 10,
              exit_status: 0,
              program: "app",
              usage: { user_seconds: 9.9, system_seconds: 0.1, ready_seconds: 0, memory_bytes: 1e9 },
              ...facts,
            }),
      ]),
    ]),
  );

test("the ranks' counters and memory are summed", () => {
  const counters = [
    { event: "cycles:u", count: 3e10, running_percent: 100 },
    { event: "instructions:u", count: 6e10, running_percent: 100 },
  ];
  const { metrics } = report(madeUp([{ counters }, { counters }]));
  assert.deepEqual([metrics.ipc, metrics.memory_bytes, metrics.cpu_seconds, metrics.wall_seconds], [2, 2e9, 20, 10]);
});

test("the rank that failed first is named, a damaged one is left out, and a newer format is refused", () => {
  const failed = report(
    madeUp([
      { exit_status: undefined, signal: 15, interruption: 15 },
      { exit_status: 3, wall_seconds: 9 },
    ]),
  );
  assert.match(warningOf(failed, "job-failed"), /rank 1 exited with status 3 after 9\.0 s/);
  const damaged = report(madeUp([{}, '{"version": 1, "wall_']));
  assert.match(warningOf(damaged, "damaged"), /rank-1\.json is cut short or damaged/);
  assert.match(run(["report", madeUp([{ version: 2 }])], { status: 1 }).stderr, /version 2 .* Upgrade hpcbrief/);
});
