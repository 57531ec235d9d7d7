// `hpcbrief run` on real programs, as an ordinary user: the diagnoses. The machine may be busy, so
// the tests ask what is named, and never how long anything took.
import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { near, report, warningCodes } from "../support/hpcbrief.js";
import { bin, compile, diagnose, faultsOf, finding, sampling, sh, workplace } from "../support/recording.js";
import { hasSlurm, withSlurm } from "../support/slurm.js";

compile("cc", "job.c", "job", "-fopenmp");
const twoCores = { skip: sampling.skip || (os.availableParallelism() < 2 && "this needs two cores") };
const withoutPerf = { env: { PATH: bin } };
const secondsIn = (run, state) =>
  run.tables.time.filter((part) => part.state === state).reduce((sum, part) => sum + part.seconds, 0);

test("a healthy serial program gets its functions, callers and the system's figures", sampling, () => {
  const run = diagnose("-- job work");
  assert.deepEqual(faultsOf(run), []);
  assert.deepEqual([run.label, run.app, run.command, warningCodes(run)], ["job", "job", "job work", []]);
  assert.match(run.tables.functions[0].name, /^relax/);
  assert.ok(run.tables.functions.find((row) => row.name === "main").total_percent > 90);
  near(run.metrics.cpu_seconds, 1.2, 0.1);
  near(secondsIn(run, "working"), 1.2, 0.15);
  assert.equal(run.tables.usage[0].exit_status, 0);
});

test("healthy OpenMP threads are left alone", twoCores, () => {
  const run = diagnose("-- job threads", { env: { OMP_NUM_THREADS: "2", OMP_PROC_BIND: "spread" } });
  assert.deepEqual(faultsOf(run), []);
  assert.equal(run.metrics.workers, 2);
});

for (const [how, options] of [
  ["with perf", {}],
  ["without perf", withoutPerf],
]) {
  test(`${how}, two threads on one core are named, with the setting that binds them`, twoCores, () => {
    const env = { ...options.env, OMP_NUM_THREADS: "2", OMP_PLACES: "threads", OMP_PROC_BIND: "master" };
    const found = finding(diagnose("-- job threads", { env }), "shared-cores");
    assert.match(found.text, /2 threads take turns on CPU \d/);
    assert.match(found.advice, /OMP_PROC_BIND=master.*OMP_PROC_BIND=spread/s);
  });

  test(`${how}, a program that is asleep in fsync is named`, sampling, (context) => {
    const run = diagnose("-- job journal", options);
    const [usage] = run.tables.usage;
    if (usage.user_seconds + usage.system_seconds + usage.ready_seconds > 0.8 * usage.wall_seconds)
      return context.skip("fsync hardly sleeps on this disk");
    assert.equal(finding(run, "io-time").at.call, "fsync");
  });

  test(`${how}, page faults are named though the kernel is not sampled`, sampling, () => {
    assert.match(finding(diagnose("-- job fault", options), "page-faults").text, /in [\d,.]+( \w+)? faults/);
  });

  test(`${how}, a job that only sleeps gets a true verdict`, () => {
    const run = diagnose("-- /bin/sh -c '/bin/sleep 1.5; true'", options);
    assert.match(run.verdict, /asleep .* in nanosleep/);
    assert.ok(secondsIn(run, "asleep") > 1.3);
  });
}

test("allocation churn is named, with its routine", sampling, () => {
  const found = finding(diagnose("-- job churn"), "library-time");
  assert.match(found.title, /Allocating memory/);
  assert.equal(found.at.function, "churn");
});

function assertUneven(run) {
  assert.deepEqual([run.metrics.ranks, run.app, warningCodes(run)], [2, path.basename(run.command.split(" ")[0]), []]);
  const found = finding(run, "rank-imbalance");
  assert.equal(found.at.rank, 1);
  assert.match(found.at.function, /^sweep/);
}

for (const [mpi, launcher] of [
  ["openmpi", "mpirun.openmpi --oversubscribe --mca btl self,vader"],
  ["mpich", "mpiexec.mpich -genv A B"],
]) {
  compile(`mpicc.${mpi}`, "ranks.c", mpi);

  test(`under ${mpi}, each rank is recorded and the uneven one is named`, twoCores, () => {
    const cwd = workplace();
    assertUneven(diagnose(`-- ${launcher} -n 2 ${mpi} uneven`, { cwd }));
    assert.deepEqual(
      fs.readdirSync(cwd).filter((name) => name.startsWith("hpcbrief")),
      [],
    );
  });

  test(`under ${mpi}, two jobs in one folder stay apart, and an abort is told`, twoCores, () => {
    const cwd = workplace();
    sh(`${launcher} -n 2 hpcbrief record -o job -- ${mpi} even`, { cwd });
    const [first] = fs.readdirSync(path.join(cwd, "job"));
    sh(`! ${launcher} -n 2 hpcbrief record -o job -- ${mpi} abort`, { cwd });
    const others = fs.readdirSync(path.join(cwd, "job")).filter((name) => name !== first);
    assert.equal(others.length, 1);
    const [even, aborted] = [first, others[0]].map((name) => report(path.join(cwd, "job", name)));
    assert.deepEqual(
      [even.metrics.ranks, warningCodes(even), faultsOf(even).filter((rule) => !/startup/.test(rule))],
      [2, [], []],
    );
    assert.ok(warningCodes(aborted).includes("job-failed"));
  });
}

test(
  "under srun, each task is a rank, and idle cores are those that Slurm gave",
  { skip: twoCores.skip || (!hasSlurm && "scripts/provide has not unpacked Slurm") },
  () =>
    withSlurm((env) => {
      const cwd = workplace();
      sh('"$SLURM_BIN/srun" --mpi=pmi2 -n 2 hpcbrief record -o job/ -- mpich uneven', { cwd, env });
      assert.match(fs.readdirSync(path.join(cwd, "job")).join(), /^slurm-\d+\.0-1$/);
      assertUneven(report(path.join(cwd, "job")));

      const serial = diagnose('-- "$SLURM_BIN/srun" -n1 --cpus-per-task 2 job work', { env });
      assert.match(finding(serial, "idle-cores").text, /of 2 cores/);
    }),
);
