// The gate is never falsely green: incomplete runs, lost threads, and checks that cannot decide.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";
import { example, file, fixture, folder, json, program, report, run, warningCodes } from "../support/hpcbrief.js";
import { halo, samples, side } from "../support/sides.js";

const DAY = 86_400;
const nights = (count, profile) => Array.from({ length: count }, (_, night) => profile(night));
const ipm = (night, reduce = 2, command = undefined) =>
  halo({ reduce: reduce + (night % 3) / 20, start: 1_700_000_000 + night * DAY, command });
const stat = (seconds) =>
  ` Performance counter stats for './app':\n\n   ${1000 * seconds} msec task-clock\n\n` +
  `   ${seconds} seconds time elapsed\n\n`;
const statCsv = "3.00,msec,task-clock,3000000,100.00,1.000,CPUs utilized\n";
const read = (...parts) => fs.readFileSync(path.join(...parts), "utf8");
const half = (text) => text.slice(0, text.length / 2);
const lines = (text, count) => text.split("\n").slice(0, count).join("\n") + "\n";

/** A recording in which each of `threads` threads works for `milliseconds`. */
const threaded = (night, threads, milliseconds) =>
  `# captured on    : Fri Dec ${night + 1} 17:14:33 2025\n` +
  nights(milliseconds, (ms) =>
    nights(threads, (thread) =>
      `solver 7/${7 + thread} ${(100 + ms / 1000).toFixed(6)}: 1000000 cpu-clock: 4011 step+0x1 (/opt/solver)\n`,
    ).join(""),
  ).join("");

function database(profiles) {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, side("nights", profiles)]);
  return db;
}

function nightly(db, profiles, output = folder()) {
  const env = { ...process.env, HPCBRIEF: program };
  return spawnSync(example("ci/nightly"), [db, profiles, output], { env, encoding: "utf8" });
}

function site(db) {
  const out = path.join(folder(), "site");
  run(["site", "--db", db, "-o", out]);
  return { out, runs: JSON.parse(read(out, "index.json")).runs };
}

const script = samples({ step: 200 });
const oldIpm = halo({}).replaceAll('ipm_version="2.0.6"', 'ipm_version="0.983"');
const interrupted = oldIpm.replaceAll('flags="0"', `flags="${2 ** 28}"`);
const incomplete = {
  "an IPM log that is cut": [half(halo({})), /of its 4 ranks/],
  "an IPM job that was interrupted": [interrupted, /did not run to its end/],
  "a cut gzip file": [zlib.gzipSync(script).subarray(0, -200), /stops|breaks|cut|ends/],
  "perf script cut in a frame": [script.slice(0, -10), /breaks off/],
  "perf script cut in a program's name": [script + "sol", /breaks off/],
  "perf script cut between two frames": [lines(script, 402), /breaks off/],
  "perf script cut between two samples": ["# time of last sample : 101.0\n" + script, /breaks off/],
  "perf script that lost samples": [script + "solver 7/7 100.3: PERF_RECORD_LOST lost 90\n", /were lost/],
  "a cut perf report": [
    read(fixture("perf-report/flat.txt"))
      .replace(/(\d% .*\n)[^]*/, "$1")
      .replace(/\d\d\.\d\d%/, "50.00%"),
    /breaks off/,
  ],
  "a perf report cut in its last rows": [
    read(fixture("perf-report/flat.txt")).replace(/\n +[0-4]\.\d\d% [^]*/, "\n"),
    /breaks off/,
  ],
  "perf script cut in its padding": [script + "    ", /breaks off/],
  "cut folded stacks": ["main;spmv 10\nmain;dot 5\nmain;ax", /breaks off/],
  "a cut table": ["Function,Time (s),Coverage (%)\nspmv,6,60\ndot,3,30\naxpy,1", /breaks off/],
  "cut perf stat": [lines(stat(3), 3), /break off/],
  "perf stat after an abort": ["./app: Aborted\n\n" + stat(3), /Aborted/],
  "perf stat after unfinished output": ["step 3./app: Killed\n" + stat(3), /Killed/],
  "perf stat as CSV after a fault": ["./app: Segmentation fault\n" + statCsv, /Segmentation/],
  "perf stat before Slurm's time limit": [
    stat(3) + "slurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-12-01T10:00:00 DUE TO TIME LIMIT ***\n",
    /cancelled by Slurm/,
  ],
  "perf stat after a Python exception": ["Traceback (most recent call last):\n" + stat(3), /Python/],
  "perf stat after ERROR STOP": ["ERROR STOP 1\n" + stat(3), /Fortran/],
  "perf stat after a C++ exception": ["terminate called after throwing an instance of 'E'\n" + stat(3), /C\+\+/],
  "perf stat after MPI_Abort": ["MPI_ABORT was invoked on rank 0 in communicator\n" + stat(3), /MPI_Abort/],
};

for (const [name, [content, reason]] of Object.entries(incomplete))
  test(`${name} meets no requirement`, () => {
    const { check } = json(["check", file("job.csv", content), "--require", "wall_seconds<1000"], { status: 1 });
    assert.equal(check.result, "invalid");
    assert.match(check.trials[0].text, /is incomplete/);
    assert.match(check.trials[0].text, reason);
  });

test("whole profiles are not taken for incomplete", () => {
  const finished = oldIpm.replaceAll('flags="0"', `flags="${2 ** 27}"`);
  for (const content of [script.trimEnd(), finished, "worker: Terminated\n" + stat(3)])
    run(["check", file("job.txt", content), "--require", "wall_seconds<1000"]);
});

test("a few lost samples leave a run fit to judge, unless its time is their sum", () => {
  const lossy = script + "solver 7/7 100.2: PERF_RECORD_LOST lost 6\n";
  run(["check", file("job.txt", lossy), "--require", "samples>1"]);
  const flat = read(fixture("perf-report/flat.txt"));
  const lost = Math.ceil(0.03 * report(file("job.txt", flat)).metrics.samples);
  const untimed = file("job.txt", flat.replace(/Lost Samples: 0/, `Lost Samples: ${lost}`));
  assert.match(run(["check", untimed, "--require", "samples>1"], { status: 1 }).stdout, /were\s+lost/);
});

test("a last stack with a new root is whole if the header says that no sample follows", () => {
  const text = script + "solver 7/7 100.300000: 1000000 cpu-clock:\n\t4011 _dl_fini+0x1 (/lib/ld.so)";
  const codes = (header) => warningCodes(report(file("job.txt", header + text)));
  assert.deepEqual([codes("# time of last sample : 100.300000\n"), codes("")], [[], ["truncated"]]);
});

test("of appended executions, only the one that crashed is incomplete", () => {
  const { runs } = json(["report", file("job.txt", stat(9) + "./app: Aborted\n\n" + stat(1) + stat(8))]);
  assert.deepEqual(runs.map(warningCodes), [[], ["job-failed"], []]);
});

test("every format of check and compare says why a run is incomplete", () => {
  const whole = nights(10, (n) => stat(100 + n / 10));
  const crash = file("crash.txt", "./app: Aborted\n\n" + stat(0.003));
  const base = side("main", whole);
  const oneOfThree = side("branch", [stat(100), stat(100.1), read(crash)]);
  const commands = [
    ["check", "--db", database(whole), crash],
    ["check", base, oneOfThree],
    ["check", oneOfThree, base],
    ["compare", base, crash],
  ];
  for (const command of commands)
    for (const format of ["text", "markdown", "html", "json", "xml", ...(command[0] === "check" ? ["junit"] : [])]) {
      const { stdout, stderr } = run([...command, "-f", format, "-o", "-"], { status: 1 });
      assert.match(stdout, /is\s+incomplete[^]*Aborted/, `${command[0]} as ${format}`);
      assert.doesNotMatch(stdout, /%\s+(faster|less time)/);
      assert.match(stderr, /error: .*is incomplete/);
      if (format === "junit") assert.match(stdout, /failures="1"[^]*<failure type="invalid"/);
    }
  assert.match(json(["report", file("a.txt", whole[0]), crash]).comparison.refused, /is incomplete/);
});

test("a stored incomplete run fails, stays out of the history, and turns the badges red", () => {
  const db = database([...nights(9, ipm), half(ipm(9, 0.1))]);
  run(["check", "--db", db, "@latest"], { status: 1 });
  assert.equal(json(["check", "--db", db, file("new.xml", ipm(10))]).comparison.sides[0].runs.length, 9);
  const { out, runs } = site(db);
  assert.deepEqual(runs.slice(-2).map((row) => row.trend), ["same", "incomplete"]);
  assert.match(read(out, runs.at(-1).program_page), /is incomplete: some ranks are missing/);
  assert.match(read(out, "badge.svg"), /1 run incomplete/);
  assert.match(read(out, runs.at(-1).program_page.replace(/html$/, "svg")), />incomplete</);
});

test("an interrupted job of a format 1 database is incomplete", () => {
  const db = file("runs.db", zlib.gunzipSync(fs.readFileSync(fixture("format-1/runs.db.gz"))));
  const first = "(SELECT min(id) FROM source WHERE format = 'ipm' AND id NOT IN (SELECT source FROM warning))";
  const sql = `INSERT INTO property VALUES (${first}, 9999, 'experiment', 'State', 'interrupted');
    SELECT uid FROM run JOIN source ON source.run = run.id WHERE source.id = ${first}`;
  const id = execFileSync("sqlite3", [db, sql], { encoding: "utf8" }).trim();
  const { stdout } = run(["check", "--db", db, `@${id}`], { status: 1 });
  assert.match(stdout, /did\s+not\s+run\s+to\s+its\s+end/);
});

test("a crash that left no trace is not called faster than the history", () => {
  const db = database(nights(9, (n) => stat(100 + n / 10)));
  run(["check", "--db", db, file("fast.txt", stat(10))]);
  const crash = file("crash.txt", stat(0.5));
  assert.match(run(["check", "--db", db, crash], { status: 1 }).stdout, /stopped\s+early/);
  run(["ingest", "--db", db, crash]);
  assert.equal(site(db).runs.at(-1).trend, "implausible");
});

test("a crash that left no trace is not called faster than the base", () => {
  const side = (...texts) => folder(Object.fromEntries(texts.map((text, n) => [`run${n}.txt`, text])));
  const base = side(...[100, 101, 102].map(stat));
  run(["check", base, side(...[10, 10.1, 10.2].map(stat))]);
  for (const times of [[1], [1, 1.01, 1.02], [100, 101, 1]])
    assert.match(run(["check", base, side(...times.map(stat))], { status: 1 }).stdout, /stopped\s+early/);
  const smaller = [1, 1.01, 1.02].map((seconds) => stat(seconds).replace("./app", "./app small"));
  run(["check", "--varying", "input", base, side(...smaller)]);
});

test("a limit is not met if one repetition lacks the metric", () => {
  const counted = stat(2).replace("task-clock\n", "task-clock\n   2000 cycles\n   4000 instructions\n");
  assert.equal(report(file("a.txt", counted)).metrics.ipc, 2);
  run(["check", side("new", [counted, stat(3), stat(4)]), "--require", "ipc>1"], { status: 5 });
});

test("a side that is faster on other arguments does not pass", () => {
  const base = side("main", nights(3, (n) => ipm(n, 4, "./halo big")));
  const small = side("branch", nights(3, (n) => ipm(n, 2, "./halo small")));
  assert.match(run(["check", base, small], { status: 4 }).stdout, /--varying\s+input/);
  run(["check", base, small, "--varying", "input"]);
});

test("losing threads is a regression, for the check and for the site", () => {
  const db = database(nights(10, (n) => threaded(n, 4, 100)));
  const lost = file("new.txt", threaded(11, 1, 300));
  const { stdout } = run(["check", "--db", db, lost], { status: 3 });
  assert.match(stdout, /1\s+working\s+thread,\s+where\s+it\s+had\s+4/);
  run(["check", "--db", db, file("new.txt", threaded(11, 1, 100))]);
  run(["ingest", "--db", db, lost]);
  assert.equal(site(db).runs.at(-1).trend, "slower");
});

test("thread counts that are run by turns each have a history", () => {
  const db = database(nights(20, (n) => (n % 2 ? threaded(n, 4, 100) : threaded(n, 1, 300))));
  run(["check", "--db", db, file("new.txt", threaded(21, 1, 300))]);
  run(["check", "--db", db, file("new.txt", threaded(21, 4, 150))], { status: 3 });
  assert.deepEqual(site(db).runs.slice(-2).map((row) => row.trend), ["same", "same"]);
});

test("a set-up that keeps changing fails with the remedy, and a young history does not", () => {
  const dated = (n) => ipm(n, 2, `./halo -o out-${n}`);
  const weekly = (n) => ipm(n, 2, `./halo -o week-${Math.floor(n / 7)}`);
  const renamed = (n) => ipm(n, 2, `./halo-${n}`);
  const check = (count, profile, status, ...options) =>
    run(["check", "--db", database(nights(count, profile)), file("new.xml", profile(count)), ...options], { status });
  assert.match(check(8, dated, 1).stdout, /never\s+decide[^]*--varying\s+input/);
  assert.match(check(8, renamed, 1).stdout, /--varying\s+program/);
  check(16, weekly, 1);
  check(8, dated, 0, "--varying", "input");
  check(7, dated, 4);
  check(20, (n) => ipm(n, 2, n < 18 ? "./halo old" : "./halo new"), 4);
  const tenCases = (n) =>
    halo({ start: 1_700_000_000 + Math.floor(n / 10) * DAY + n, command: `./halo case-${n % 10}` });
  check(9, tenCases, 4);
  check(45, tenCases, 4);
});

test("a history or a baseline that selects nothing of use fails", () => {
  const db = database([halo({ ranks: 8, start: 1_600_000_000 }), ...nights(10, ipm)]);
  const check = (...options) => run(["check", "--db", db, "@latest", ...options], { status: 1 }).stdout;
  assert.match(check("--history", "@user=nobody"), /selects\s+none/);
  assert.match(check("--baseline", "@date=2020"), /never\s+be\s+tested/);
});

test("in a folder that keeps old profiles, only the newest are checked", () => {
  const dated = [...nights(11, ipm), ipm(11, 40)];
  run(["check", "--db", database(dated), side("kept", dated)], { status: 3 });
  const undated = [...nights(11, (n) => stat(100 + n / 10)), stat(500)];
  run(["check", "--db", database(undated.slice(0, -1)), side("kept", undated)], { status: 3 });
  const { stdout } = run(["check", "--db", database(undated), side("kept", undated)], { status: 1 });
  assert.match(stdout, /before\s+you\s+ingest/);
});

test("the nightly script decides on a growing folder, and fails without a sound new run", () => {
  const db = path.join(folder(), "runs.db");
  const kept = folder();
  const output = folder();
  const night = (n, text) => {
    fs.writeFileSync(path.join(kept, `night${String.fromCharCode(97 + n)}.txt`), text);
    return nightly(db, kept, output).status;
  };
  assert.deepEqual(nights(9, (n) => night(n, stat(100 + n / 10))), Array(9).fill(0));
  assert.equal(night(9, "./app: Aborted\n" + stat(1)), 1);
  assert.match(read(output, "junit.xml"), /<failure[^]*Aborted/);
  assert.equal(night(10, stat(500)), 3);
  assert.equal(night(11, stat(100.25)), 0);
  const stale = nightly(db, path.join(kept, "nightl.txt"));
  assert.equal(stale.status, 1);
  assert.match(stale.stderr, /no new run/);
});

test("within a noisy history's limit, a much faster run is as open as a much slower one", () => {
  const db = database(nights(12, (n) => stat([50, 100, 200][n % 3] + n / 100)));
  for (const seconds of [30, 333]) {
    const { comparison } = json(["check", "--db", db, file("new.txt", stat(seconds))], { status: 4 });
    assert.equal(comparison.sides[1].verdict, "inconclusive");
    assert.match(comparison.sides[1].text, seconds < 100 ? /70 % less time/ : /more time/);
  }
});
