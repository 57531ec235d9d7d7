// perf stat by rank and by execution, PAPI counters, phases, and one job seen by several tools.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { file, folder, json, near, report, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";
import { samplesOver, statIntervals, statText } from "../support/timeline.js";

/** @type {(reported: any, event: string) => any} */
const counter = (reported, event) =>
  reported.tables.counters.find((/** @type {any} */ row) => row.event === event);

/** @type {(reported: any, key: string) => any[]} */
const phases = (reported, key) => reported.tables.phases.map((/** @type {any} */ row) => row[key]);

test("the real perf's three forms are read", (t) => {
  for (const form of [["--no-big-num"], ["-x,"], ["-j"]]) {
    const output = path.join(folder(), "true.stat");
    const events = ["-e", "task-clock,page-faults,duration_time"];
    const done = spawnSync("perf", ["stat", ...form, ...events, "-o", output, "true"]);
    if (done.status !== 0) return t.skip(`perf stat ${form} does not run here`);
    const reported = report(output);
    const printed = fs.readFileSync(output, "utf8").replaceAll(",", " ");
    const [clock, faults, duration] = reported.tables.counters;
    assert.match(`${clock.event} ${duration.event}`, /^task-clock.* duration_time/);
    assert.match(printed, new RegExp(`\\b${faults.value}\\b.*page-faults`));
    assert.ok(reported.metrics.wall_seconds > 0);
  }
});

/** @param {string} rows */
const statOf = (rows) => report(file("app.txt", statText({}).replace("\n\n", `\n\n${rows}`)));

test("top-down shares are read as Intel, AMD and Arm print them", () => {
  for (const unit of ["%  tma_", "%slots  ", "percent of slots  "]) {
    const { metrics } = statOf(
      "         4,000,000      armv8_pmuv3_0/cycles/\t#  2.0 GHz\n" +
        `                        TopdownL1    #     62.5 ${unit}backend_bound  ( +-  1.35% )  (15.39%)\n` +
        `                                     #     25.0 ${unit}retiring\n`,
    );
    assert.deepEqual([metrics.back_end_fraction, metrics.retiring_fraction], [0.625, 0.25], unit);
  }
});

test("--topdown gives the shares of a whole run, and no mean of cores", () => {
  const old = "      retiring      bad speculation       frontend bound        backend bound\n";
  const recent = " %  tma_backend_bound %  tma_retiring %  tma_frontend_bound %  tma_bad_speculation\n";
  for (const rows of [`${old}  25,0%  2,5%  10,0%  62,5%\n`, `${recent}  62.5  25.0  10.0  2.5\n`]) {
    const { metrics, findings, warnings } = statOf(rows);
    assert.deepEqual([metrics.back_end_fraction, metrics.bad_speculation_fraction], [0.625, 0.025]);
    assert.deepEqual([findings[0].rule, warnings], ["back-end-bound", []]);
  }
  for (const rows of [`${old}S0-C0  2  25.0%  2.5%  10.0%  62.5%\n`, `${recent}  62.5  25.0  10.0\n`]) {
    const { metrics, warnings } = statOf(rows);
    assert.deepEqual([metrics.back_end_fraction, warnings[0].code], [undefined, "no-counts"]);
  }
});

test("the verdict invents no digit of the cores, and few are not none", () => {
  const busy = (/** @type {number} */ ns) => report(file("app.txt", statText({ "task-clock": ns }))).verdict;
  assert.match(busy(1.774e9), /kept 0\.887 cores/);
  assert.match(busy(1.997e9), /kept 1 core /);
  assert.match(busy(4e6), /kept 0\.002/);
});

test("a file for each rank makes one run, whose IPC is a ratio of sums", () => {
  const reported = report(
    folder({
      "app.rank0.txt": statText({ cycles: 100, instructions: 300, "power/energy-pkg/": 9 }, 2),
      "app.rank1.txt": statText({ cycles: 900, instructions: 700, "power/energy-pkg/": 9 }, 3),
    }),
  );
  const { ranks, wall_seconds, ipc, energy_joules } = reported.metrics;
  assert.deepEqual([ranks, wall_seconds, ipc, energy_joules], [2, 3, 1, undefined]);
  const { value, mean, min_rank, max_rank } = counter(reported, "cycles");
  assert.deepEqual([value, mean, min_rank, max_rank], [1000, 500, 0, 1]);
});

test("the CPUs of different ranks stay apart", () => {
  const ranks = folder({
    "app.rank0.csv": "CPU0,5,,cs,9,100.00,,\nCPU1,6,,cs,9,100.00,,\n",
    "app.rank1.csv": "CPU0,7,,cs,9,100.00,,\n",
  });
  assert.equal(
    run(["export", "counter_scopes", ranks]).stdout.replaceAll("\r", ""),
    'scope,event,value,unit\n"rank 0, CPU0",cs,5,\n"rank 0, CPU1",cs,6,\n"rank 1, CPU0",cs,7,\n',
  );
});

test("executions are runs of their own, and --one-run merges their counters", () => {
  const sets = folder({
    "set1.txt": statText({ instructions: 1000, cycles: 550 }, 2),
    "set2.txt": statText({ instructions: 1200, "branch-misses": 11 }, 4),
  });
  assert.equal(json(["report", sets]).runs.length, 2);
  const { metrics, sources } = report("--one-run", sets);
  assert.deepEqual([sources.length, metrics.ranks, metrics.wall_seconds], [1, undefined, 3]);
  assert.deepEqual([metrics.ipc, metrics.branch_mpki], [2, 10]);
});

test("PAPI's names share the model, and a node's energy counts once", () => {
  const energy = "rapl:::PACKAGE_ENERGY:PACKAGE0";
  const log = ipmFile(8, (rank) => ({
    counters: { PAPI_TOT_INS: 3e10, [rank % 2 ? "PAPI_L1_DCM" : "PAPI_TOT_CYC"]: 2e10, [energy]: 5e11 },
  }));
  const reported = report(log);
  const { ipc, ghz, energy_joules, watts } = reported.metrics;
  assert.deepEqual([ipc, ghz], [1.5, 2]);
  near(energy_joules, 1000);
  near(watts, 100);
  assert.equal(counter(reported, "PAPI_TOT_CYC").ranks, 4);
});

test("phases are found, named, and known again after a sleep", () => {
  const script = samplesOver([[600, "load", "load", "parse"], [800, "solve"], [400], [600, "solve"]]);
  const reported = report(file("app.txt", script));
  assert.deepEqual(phases(reported, "name"), ["load", "solve", "[off the CPU]", "solve"]);
  assert.deepEqual(phases(reported, "kind"), [1, 2, 0, 2]);
  phases(reported, "start_seconds").forEach((start, i) => near(start, [0, 0.6, 1.4, 1.8][i], 0.025));
  near(reported.metrics.first_phase_percent, 25, 1);
});

test("a phase may share its name, and a gap says only what the event can tell", () => {
  const script = samplesOver([[600, "solve"], [400], [500, "solve"]]);
  const named = (/** @type {string} */ text) => phases(report(file("app.txt", text)), "name");
  assert.equal(named(script.replaceAll("cpu-clock", "cpu-clock:u"))[1], "[off the CPU or in the kernel]");
  assert.equal(named(script.replaceAll("cpu-clock", "page-faults"))[1], "[no samples]");
  const again = report(file("app.txt", samplesOver([[900, "solve", "solve", "pack"], [400], [500, "solve"]])));
  assert.deepEqual(phases(again, "name"), ["solve", "[off the CPU]", "solve"]);
  assert.deepEqual([phases(again, "kind"), again.metrics.first_phase_percent], [[1, 0, 2], undefined]);
});

test("chance alone makes no phase", () => {
  const names = ["a", "b", "c", "d", "e"];
  const files = [100, 200, 500, 1000, 3000].flatMap((length) =>
    [1, 2, 3, 4].map((seed) => file("app.txt", samplesOver([[length, ...names]], { seed }))),
  );
  for (const reported of json(["report", "--each", ...files]).runs)
    assert.equal(reported.tables.phases.length, 1);
});

test("interval counters of the same length give each phase its IPC and power", () => {
  const script = file("app.txt", samplesOver([[1000, "load"], [1000, "solve"]], { threads: 2 }));
  const intervals = [
    { cycles: 100, instructions: 50, "power/energy-pkg/": 40 },
    { cycles: 100, instructions: 300, "power/energy-pkg/": 90 },
  ];
  const reported = report(script, file("app.csv", statIntervals(intervals)));
  phases(reported, "ipc").forEach((ipc, i) => near(ipc, [0.5, 3][i], 0.05));
  phases(reported, "watts").forEach((watts, i) => near(watts, [40, 90][i], 1));
  phases(reported, "busy_threads").forEach((threads) => near(threads, 2, 0.01));
  const other = report(script, file("app.csv", statIntervals([...intervals, ...intervals])));
  assert.deepEqual(phases(other, "ipc"), [undefined, undefined]);
});

/** @param {number} seconds that the counters ran, where the others saw 2 */
const job = (seconds) =>
  folder({
    "job.ipm.xml": ipmLog(2, { command: "./app", wall: 2, calls: [{ name: "MPI_Wait", seconds: 0.5 }] }),
    "job.script.txt": samplesOver([[2000, "solve"]]),
    "job.stat.txt": statText({ cycles: 100, instructions: 250 }, seconds),
  });

test("a log, samples and counters make one run, in which each figure names its source", () => {
  const { metrics, metric_sources, sources } = report(job(2.1));
  const from = ["wall_seconds", "ipc", "samples"].map((key) => sources[metric_sources[key]].format);
  assert.deepEqual(from, ["ipm", "perf-stat", "perf-script"]);
  assert.deepEqual([metrics.wall_seconds, metrics.ipc, metrics.samples], [2, 2.5, 2000]);
});

test("ingest --into gives what the files give together", () => {
  const cwd = job(2.1);
  run(["ingest", "--db", "runs.db", "job.script.txt"], { cwd });
  for (const name of ["job.stat.txt", "job.ipm.xml", "job.stat.txt"])
    run(["ingest", "--db", "runs.db", "--into", "@latest", name], { cwd });
  const stored = report("--db", path.join(cwd, "runs.db"), "@latest");
  const direct = report(cwd);
  assert.equal(stored.sources.length, 3);
  assert.deepEqual([stored.metrics, stored.tables], [direct.metrics, direct.tables]);
});

/** @param {...string} rows each VALUE,UNIT,EVENT, perhaps after a scope */
const statCsv = (...rows) => report(file("app.csv", rows.map((row) => `${row},1000,100.00,,\n`).join("")));

test("a clock of whole CPUs is no CPU time, though no title says so", () => {
  const defaults = ["9,,context-switches", "1,,cpu-migrations", "80,,page-faults"];
  assert.equal(statCsv("2000.00,msec,cpu-clock", ...defaults).metrics.cpu_seconds, undefined);
  assert.equal(statCsv("CPU0,1000.00,msec,task-clock", "CPU1,1000.00,msec,task-clock").metrics.cpu_seconds, undefined);
  assert.equal(statCsv("S0,2,2000.00,msec,task-clock").metrics.cpu_seconds, undefined);
  assert.equal(statCsv("2000.00,msec,task-clock", ...defaults).metrics.cpu_seconds, 2);
  assert.equal(statCsv("2000.00,msec,cpu-clock").metrics.cpu_seconds, 2);
  assert.equal(statCsv("app-7,2000.00,msec,task-clock").metrics.cpu_seconds, 2);
});

test("a time in an unknown unit, and switches in user code, give no figure", () => {
  assert.equal(statCsv("80,,page-faults", "2000.00,ticks,task-clock").metrics.cpu_seconds, undefined);
  assert.equal(statCsv("80,,page-faults", "2000.00,Msec,task-clock").metrics.cpu_seconds, 2);
  const switches = counter(statCsv("0,,context-switches:u", "1000000000,ns,duration_time"), "context-switches:u");
  assert.deepEqual([switches.state, switches.per_second], ["not measured: needs the kernel", undefined]);
});
