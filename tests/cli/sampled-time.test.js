// The categorization tree holds sampled time, and says so where the run lasted much longer.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { example, file, folder, near, report, run } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";

/** The page of 1000 samples that lie a millisecond apart, each of which stands for `period` nanoseconds. */
function pageOf(period) {
  const output = path.join(folder(), "report.html");
  run(["report", file("app.txt", perfScript([{ stack: "main;work", count: 1000, period }])), "-o", output]);
  return fs.readFileSync(output, "utf8").replace(/\s+|&nbsp;/g, " ");
}

test("a run that is mostly off the CPU has its sampled time named as such", () => {
  const page = pageOf(250_000);
  assert.match(page, /sampled on a CPU: 0\.25 s of the run's 1(\.0*)? s\./);
  assert.match(page, />Sampled time \(s\)</);
});

test("a run that is sampled throughout needs no such note", () => {
  assert.doesNotMatch(pageOf(1e6), /that was sampled on a CPU|>Sampled time \(s\)</);
});

test("switch records without a sample, as of a job that only sleeps, get a report", () => {
  const switches = ["100.000000: PERF_RECORD_SWITCH OUT", "102.000000: PERF_RECORD_SWITCH IN"];
  for (const header of ["# perf version : 6.1\n", ""]) {
    const text = header + switches.map((line) => `  sleep 7 ${line}\n`).join("");
    const { app, metrics, verdict } = report(file("sleep.txt", text));
    assert.deepEqual([app, metrics.wall_seconds, metrics.samples], ["sleep", 2, 0]);
    assert.match(verdict, /asleep for 2\.0 of 2\.0 seconds/);
  }
});

/** The switch records of a program that sleeps for as long as the job of imbalance.ipm.xml runs. */
const sleepOf = (name) => `${name} 7 100.0: PERF_RECORD_SWITCH OUT\n${name} 7 116.4: PERF_RECORD_SWITCH IN\n`;

test("switch records without a sample do not change the verdict of another tool", () => {
  const { verdict } = report("--one-run", file("job.txt", sleepOf("job.sh")), example("ipm/imbalance.ipm.xml"));
  assert.match(verdict, /^Seven ranks wait for rank 5/);
});

test("the sleep of a launcher is not taken for the program's", () => {
  for (const samples of ["", "srun 7 99.999: 1000000 cpu-clock:\n\t 1234 main+0x1 (/usr/bin/srun)\n\n"]) {
    const launcher = file("srun.txt", samples + sleepOf("srun"));
    const { findings, passed, verdict } = report(launcher);
    assert.deepEqual([findings, passed], [[], []]);
    assert.match(verdict, /only the launcher, srun, and not the program/);
    assert.match(report("--one-run", launcher, example("ipm/imbalance.ipm.xml")).verdict, /^Seven ranks wait/);
  }
});

test("switch records without a sample give no table of categories", () => {
  const switches = file("sleep.txt", sleepOf("sleep"));
  const tables = run(["export", "--list", switches]).stdout;
  assert.match(tables, /^workers /m);
  assert.doesNotMatch(tables, /categories/);
});

test("switch records without a sample give no verdict on a job that also ran", () => {
  const switches = ["100.0: PERF_RECORD_SWITCH IN", "102.0: PERF_RECORD_SWITCH OUT", "103.0: PERF_RECORD_SWITCH IN"];
  const { findings, passed, verdict } = report(file("app.txt", switches.map((line) => `app 7 ${line}\n`).join("")));
  assert.deepEqual([findings, passed], [[], []]);
  assert.match(verdict, /has no samples/);
});

test("threads that wait in one MPI call together cost their rank that time once", () => {
  const sample = (tid, i, leaf) =>
    `app 1/${tid} ${(1 + i / 100).toFixed(6)}: 10000000 cpu-clock:\n\t1100 ${leaf}\n\t1300 main (/opt/app)\n\n`;
  const leaf = (i) => (i < 100 ? "solve (/opt/app)" : "MPI_Send (/usr/lib/libmpi.so.40)");
  const samples = Array.from({ length: 400 }, (_, i) => [1, 2, 3].map((tid) => sample(tid, i, leaf(i))).join(""));
  const [send] = report(file("app.script", samples.join(""))).tables.mpi_calls;
  near(send.seconds, 3, 0.02);
  near(send.wall_percent, 75, 0.5);
});
