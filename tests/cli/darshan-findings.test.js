// Each fault of I/O is named with its file and its seconds, and only where it costs time.
import assert from "node:assert/strict";
import { test } from "node:test";
import { GiB, MIXED, MiB, darshanLog, requests, slowest } from "../support/darshan.js";
import { columns, file, folder, json, near, report, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { repeat, scheduled } from "../support/schedule.js";

const read = (job) => report(file("job.darshan", darshanLog(job)));
const rules = ({ findings }) => findings.map(({ rule }) => rule);
const PATH = "/scratch/out";

/** A file on which each of four ranks spends 40 s. */
const shared = (way, count, bytes, more = {}) =>
  ({ path: PATH, ...requests(way, { count, bytes, seconds: 160 }), ...slowest(1, 40, (count * bytes) / 4), ...more });
const large = (more) => shared("WRITE", 1024, 16 * MiB, more);

/** By rule: the job, the seconds of its finding, and any other rules that fire with it. */
const FAULTS = {
  "small-io": [{ records: [shared("WRITE", 100_000, 4096)] }, 39.84],
  "random-io": [{ records: [shared("READ", 10_000, MiB, { SEQ_READS: 0 })] }, 20],
  "misaligned-io": [{ records: [shared("WRITE", 10_000, MiB + 8, { FILE_NOT_ALIGNED: 9999 })] }, 20],
  "io-metadata": [{ records: [large({ OPENS: 90_000, F_WRITE_TIME: 20, F_META_TIME: 140 })] }, 35],
  "single-stripe": [{ records: [large()], stripes: { [PATH]: [1] } }, 30],
  "repeated-reads": [{ records: [shared("READ", 1024, 16 * MiB, { MAX_BYTE_READ: 4 * GiB - 1 })] }, 30],
  "uneven-io": [{ records: [large(slowest(3, 90))] }, 50],
  "one-rank-io": [{ records: [
    large({ F_WRITE_TIME: 39, ...slowest(0, 39, 16 * GiB) }), large({ module: "MPI-IO", COLL_WRITES: 1024 })] }, 29.25],
  "independent-io": [{ records: [
    shared("WRITE", 10_000, MiB), shared("WRITE", 10_000, MiB, { module: "MPI-IO", INDEP_WRITES: 10_000 })] }, 20],
};

for (const [rule, [job, seconds]] of Object.entries(FAULTS)) {
  test(`${rule} names the file and its seconds`, () => {
    const reported = read(job);
    assert.deepEqual(rules(reported), ["io-time", rule]);
    const finding = reported.findings[1];
    assert.deepEqual([finding.parent, finding.at.path], ["io-time", PATH]);
    near(finding.seconds, seconds, 0.1);
    assert.ok(finding.text.includes(PATH), finding.text);
    assert.doesNotMatch(reported.verdict + finding.text + finding.advice, /[{}]|\w\.(verdict|text|advice)/);
  });

  test(`${rule} stays quiet in a run that is a hundred times as long`, () => {
    const reported = read({ ...job, wall: 10_000 });
    assert.deepEqual(rules(reported), []);
    assert.ok(reported.passed.includes(rule));
    assert.match(reported.verdict, /^I\/O takes 0\.4/);
  });
}

test("what only looks like a fault is none", () => {
  const perRank = Array.from({ length: 2000 }, (_, rank) =>
    ({ path: `${PATH}.${rank}`, rank, ...requests("WRITE", { count: 1, bytes: 2 * MiB, seconds: 40 }) }));
  const jobs = {
    "requests of exactly 1 MiB": { records: [shared("WRITE", 100_000, MiB)] },
    "misaligned huge requests": { records: [shared("WRITE", 2000, 128 * MiB, { FILE_NOT_ALIGNED: 2000 })] },
    "a file for each rank, on one stripe": { ranks: 2000, records: perRank, stripes: { [`${PATH}.0`]: [1] } },
    "small collective requests that MPI merges": { records: [
      large(), shared("WRITE", 4 * MiB, 4096, { module: "MPI-IO", COLL_WRITES: 4 * MiB })] },
    "small buffered requests": { records: [shared("WRITE", 4 * MiB, 40, { module: "STDIO" })] },
  };
  for (const [name, job] of Object.entries(jobs))
    assert.deepEqual(columns(read(job).findings, "rule seconds"), [["io-time", 40]], name);
});

test("the costly file is blamed, and not the one with most requests", () => {
  const records = [
    { path: "/cheap", ...requests("WRITE", { count: 1e7, bytes: 10, seconds: 1 }) }, shared("WRITE", 5000, 4096)];
  assert.deepEqual([read({ records }).cause.rule, read({ records }).cause.at.path], ["small-io", PATH]);
});

const alone = { ranks: 4, records: [{ ...large(), rank: 2, F_WRITE_TIME: 40 }] };

test("one rank that does all the I/O is named", () => {
  const { findings, verdict } = read(alone);
  assert.deepEqual(columns(findings, "rule seconds"), [["io-time", 30]]);
  assert.match(verdict, /^Rank 2 does the I\/O for all/);
});

test("a run of under a second is not judged, though an old log rounds it up", () => {
  const records = [{ path: PATH, ...requests("READ", { count: 9, bytes: MiB, seconds: 2 }) }];
  assert.match(read({ format: "3.21", wall: 1, records }).verdict, /too short/);
});

const barrier = (seconds) => ({ wall: 100, calls: [{ name: "MPI_Barrier", seconds }] });
const together = (job, ipm) => report(folder({ "a/x.darshan": darshanLog(job), "b/y.ipm.xml": ipm }));

test("with IPM's log of the job, the I/O is taken out of the computation", () => {
  const { sources, tables, metrics, findings, caveats } = together(FAULTS["small-io"][0], ipmLog(4, barrier(5)));
  assert.deepEqual(sources.map(({ format }) => format), ["ipm", "darshan"]);
  assert.deepEqual(columns(tables.time, "part seconds"), [["computation", 55], ["io", 40], ["communication", 5]]);
  assert.equal(metrics.io_percent, 40);
  assert.deepEqual(columns(findings, "rule parent"), [["io-time", undefined], ["small-io", "io-time"]]);
  assert.deepEqual(caveats, []);
});

test("the ranks' waiting in IPM's log is explained by the I/O in Darshan's", () => {
  const { findings, cause } = together(alone, ipmLog(4, (rank) => barrier(rank === 2 ? 0 : 40)));
  assert.deepEqual(columns(findings.slice(0, 2), "rule parent seconds"),
    [["rank-imbalance", undefined, 30], ["io-time", "rank-imbalance", 30]]);
  assert.deepEqual([cause.at.rank, cause.at.path], [2, PATH]);
});

test("waiting that uneven I/O causes is a part of the I/O's loss", () => {
  const ipm = ipmLog(4, (rank) => barrier(rank === 3 ? 0 : 40));
  const { findings } = together({ records: [large(slowest(3, 70))] }, ipm);
  const parentOf = (name) => findings.find(({ rule }) => rule === name).parent;
  assert.deepEqual(["io-time", "rank-imbalance", "uneven-io"].map(parentOf), [undefined, "io-time", "rank-imbalance"]);
});

test("I/O that IPM has timed is not counted twice", () => {
  const job = FAULTS["independent-io"][0];
  for (const [name, computation] of [["write", 60], ["MPI_File_write_at", 60]]) {
    const { tables } = together(job, ipmLog(4, { wall: 100, calls: [{ name, seconds: 40 }] }));
    assert.equal(tables.time[0].seconds, computation, name);
  }
});

test("an old log's whole seconds do not make it another execution", () => {
  const records = [{ path: PATH, ...requests("READ", { count: 9, bytes: GiB, seconds: 8 }) }];
  const { caveats, metrics } = together({ format: "3.21", wall: 6, records }, ipmLog(4, { wall: 4.5 }));
  assert.deepEqual([caveats, metrics.wall_seconds], [[], 4.5]);
  near(metrics.io_percent, 200 / 4.5);
});

test("logs of other jobs stay apart, but PBS's long job id is the same job", () => {
  const count = (job) =>
    json(["report", file("x.darshan", darshanLog(MIXED)), file("y.xml", ipmLog(4, { wall: 100, job }))]).runs.length;
  assert.deepEqual(["42", "42.server", "421", "43"].map(count), [1, 1, 2, 2]);
});

test("beside samples, the log explains the time that has none", () => {
  const log = darshanLog({ ranks: 1, wall: 10, command: "/opt/app",
    records: [{ path: PATH, rank: 0, ...requests("WRITE", { count: 50_000, bytes: 512, seconds: 6 }) }] });
  const cases = [["sleep", {}], ["sleep", { switches: false }], ["kernel", { event: "cpu-clock:u" }]];
  for (const [state, options] of cases) {
    const steps = repeat(20, [["run", 0.1, "main;solve"], [state, 0.3], ["run", 0.1, "main;solve"]]);
    const job = report(file("app.script", scheduled([{ steps }], options)), file("app.darshan", log));
    const bar = Object.fromEntries(columns(job.tables.time, "part seconds"));
    near(bar.io, 6, 0.05);
    near(bar.computation, 4, 0.05);
    assert.deepEqual(rules(job), ["io-time", "small-io"], state);
    near(job.findings[0].seconds, 6, 0.05);
    assert.equal(job.findings[0].at.path, PATH);
    assert.match(job.verdict, /\/scratch\/out/);
  }
});

test("a long path loses whole folders, and keeps its file system and its name", () => {
  const path = "/scratch/projects/climate-2026/members/ada/experiments/run-17/out/field.h5";
  assert.match(read({ records: [{ ...large(), path }] }).verdict, /\/scratch\/…\/([-\w]+\/)+field\.h5/);
});

test("threads that wait on pipes side by side are not said to take the whole run", () => {
  const pipe = (path) => ({ path, rank: 0, ...requests("READ", { count: 1, bytes: 5, seconds: 0 }), F_META_TIME: 99 });
  assert.match(read({ ranks: 1, records: [pipe("/tmp/a"), pipe("/tmp/b")] }).verdict, /perhaps while others work/);
});

test("a short log that lacks some records is not called unfinished", () => {
  const records = [{ path: PATH, rank: 0, ...requests("READ", { count: 1, bytes: 5, seconds: 0.1 }) }];
  assert.match(read({ wall: 0.5, records, overflowed: ["POSIX"] }).verdict, /too short to judge/);
});

test("where no whole topic passed, text and Markdown do not announce passed checks", () => {
  const log = file("job.darshan", darshanLog({ records: [large()] }));
  assert.ok(report(log).passed.length);
  for (const format of ["text", "markdown"])
    assert.doesNotMatch(run(["report", log, "-f", format]).stdout, /Checks that passed/);
});
