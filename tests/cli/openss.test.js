import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import zlib from "node:zlib";
import { file, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { at, block, openssFile } from "../support/openss.js";

const blocks = [
  block([600, at.solve], [200, at.solveLater], [100, at.gap], [100, at.main]),
  block([400, at.solve], [600, at.wait]),
];

/** @type {(input: string) => string} */
const refusal = (input) => run(["report", input, "--format", "json"], { status: 1 }).stderr;

for (const version of [1, 7])
  test(`pcsamp of schema ${version} gives functions, modules and ranks`, () => {
    const { app, started, metrics, tables } = report(openssFile(blocks, { version }));
    assert.deepEqual([app, started], ["heat", "2001-09-09T01:46:40Z"]);
    assert.deepEqual([metrics.ranks, metrics.hosts, metrics.samples], [2, 2, 2000]);
    near(metrics.cpu_seconds, 20);
    near(metrics.wall_seconds, 12);
    const [first, second] = tables.functions;
    assert.deepEqual([first.symbol, first.module, first.self_percent], ["_Z5solvei", "heat", 60]);
    assert.deepEqual([second.module, second.self_percent], ["libmpi.so.40", 30]);
  });

test("a line gets the addresses that its bitmap marks", () => {
  const lines = json(["export", "lines", openssFile(blocks)]);
  assert.deepEqual(
    lines.map((/** @type {any} */ row) => [row.line, row.self_percent]),
    [
      [20, 50],
      [21, 10],
    ],
  );
});

test("usertime gives stacks", () => {
  const stacks = block([30, at.wait, at.solve, at.main], [70, at.solve, at.main, 0]);
  const { tables } = report(openssFile([stacks], { experiment: "usertime" }));
  const shares = Object.fromEntries(
    tables.functions.map((/** @type {any} */ f) => [f.symbol, [f.self_percent, f.total_percent]]),
  );
  assert.deepEqual(shares, { _Z5solvei: [70, 100], PMPI_Wait: [30, 30], main: [0, 100] });
});

test("a database may be packed or piped, and nothing is left beside it or in TMPDIR", () => {
  const input = openssFile(blocks);
  const bytes = fs.readFileSync(input);
  const env = { TMPDIR: folder() };
  const piped = json(["report", "-"], { input: zlib.gzipSync(bytes), env }).runs[0];
  assert.equal(piped.id, report(input).id);
  assert.deepEqual(fs.readFileSync(input), bytes);
  assert.deepEqual(fs.readdirSync(path.dirname(input)), ["job.openss"]);
  assert.deepEqual(fs.readdirSync(env.TMPDIR), []);
});

test("where a timer served a whole process, its threads share the samples evenly", () => {
  const then = "UPDATE Threads SET host = 'n', pid = 1, mpi_rank = 0";
  const reported = report(openssFile([block([1900, at.solve]), block([100, at.main])], { then }));
  assert.deepEqual(warningCodes(reported), ["threads-mixed"]);
  near(reported.metrics.cpu_seconds, 20);
  near(reported.metrics.profiled_seconds, 10);
  assert.ok(!reported.passed.includes("thread-imbalance"));
});

test("such threads are not shown one by one, and a helper takes no share", () => {
  const then = "UPDATE Threads SET host = 'n', pid = 1, mpi_rank = 0";
  const samples = [block([1900, at.solve]), block([100, at.main]), block([1, at.wait])];
  const input = openssFile(samples, { then });
  near(report(input).metrics.profiled_seconds, 10);
  const { stdout } = run(["report", input, "--format", "xml"]);
  assert.match(stdout, /id="place-rank-/);
  assert.doesNotMatch(stdout, /id="(place-thread-|time-by-thread|function-spread)/);
});

test("a launcher is no idle worker, and the unseen operating system passes no check", () => {
  const then = "UPDATE Threads SET mpi_rank = -1 WHERE mpi_rank = 2";
  const samples = [block([1000, at.solve]), block([1000, at.solve]), block([1, at.main])];
  const { metrics, passed } = report(openssFile(samples, { then }));
  near(metrics.speedup_perfect_balance, 1);
  assert.ok(passed.includes("library-time") && !passed.includes("kernel-time"));
});

test("a database is known even when the names of its tables lie far into it", () => {
  const then = Array.from({ length: 60 }, (_, i) => `CREATE TABLE t${i} (${"c".repeat(99)})`);
  const input = openssFile(blocks, { page: 4096, then: then.join(";") });
  assert.ok(fs.readFileSync(input).indexOf("Open|SpeedShop") > 2 ** 16);
  near(report(input).metrics.cpu_seconds, 20);
});

test("a block that was stored again counts once", () => {
  const then = "INSERT INTO Data SELECT collector, thread, time_begin, time_end + 9, data FROM Data";
  const reported = report(openssFile(blocks, { then }));
  assert.deepEqual(warningCodes(reported), ["repeated-samples"]);
  near(reported.metrics.cpu_seconds, 20);
});

test("another experiment is named", () => {
  assert.match(refusal(openssFile(blocks, { experiment: "hwcsamp" })), /experiment hwcsamp/);
});

test("a block that claims more than it holds is left out, with a warning", () => {
  const boastful = "0000000000989680ffffffff00000000";
  const reported = report(openssFile([blocks[0], boastful]));
  assert.deepEqual(warningCodes(reported), ["damaged"]);
  near(reported.metrics.cpu_seconds, 10);
  assert.match(refusal(openssFile([boastful])), /no samples that can be decoded/);
});

test("a view in place of a table is not run", () => {
  const then = `DROP TABLE Data; CREATE VIEW Data AS
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n)
    SELECT 1 collector, 1 thread, 0 time_begin, 0 time_end, '' data FROM n`;
  assert.match(refusal(openssFile(blocks, { then })), /no table Data/);
});

test("a cut database is refused", () => {
  const bytes = fs.readFileSync(openssFile(blocks));
  for (const length of [bytes.length / 2, bytes.length - 4096, bytes.length - 10])
    assert.match(refusal(file("cut.openss", bytes.subarray(0, length))), /damaged or cut/);
});

/** @type {(rank: number, tid: number, mpi: number, pid?: number) => string} */
const summary = (rank, tid, mpi, pid = 500 + rank) => `\
host,pid,rank,tid,posix_tid,executable,total_time_seconds
n${rank},${pid},${rank},${tid},14000${tid},heat,${tid ? 8 : 10}.000000
maxrss_kB,utime_seconds,stime_seconds
2048,7.000000,0.500000
dmem_size_kB,dmem_resident_kB,dmem_high_water_mark_kB,dmem_shared_kB,dmem_heap_kB
9000,2000,2048,100,700
${tid ? "" : "io_total_time_seconds,read_time_seconds,write_time_seconds,read_bytes,write_bytes"}
${tid ? "" : "1.000000,0.250000,0.750000,100,4096"}
${mpi ? `total_mpi_time_seconds\n${mpi}.000000` : ""}
PAPI_TOT_CYC,PAPI_TOT_INS
1000,${1500 + rank}
implicit_task_time_seconds,serial_time_seconds,barrier_time_seconds,wait_barrier_time_seconds,idle_time_seconds
6.000000,0.000000,1.000000,0.900000,${tid ? 1 : 0}.000000
`;

const summaries = {
  "n0-0/heat-0-0.csv": summary(0, 0, 1),
  "n0-0/heat-0-1.csv": summary(0, 1, 0),
  "n1-1/heat-1-0.csv": summary(1, 0, 5),
  "n1-1/heat-1-1.csv": summary(1, 1, 0),
};

test("a folder of cbtfsummary, or its files, make one run", () => {
  const job = folder(summaries);
  const reported = report(job);
  const { metrics, tables } = reported;
  assert.deepEqual(warningCodes(reported), []);
  assert.deepEqual([metrics.ranks, metrics.threads, metrics.wall_seconds], [2, 4, 10]);
  assert.deepEqual([metrics.cpu_seconds, metrics.memory_bytes], [30, 4 * 2 ** 20]);
  near(metrics.mpi_percent, 30);
  near(metrics.load_balance, 7 / 9);
  near(tables.categories[2].percent, (100 * 6) / 36);
  assert.deepEqual(
    tables.categories.map((/** @type {any} */ row) => row.category),
    ["Binary", "MPI", "OMP", "IO", "Memory"],
  );
  assert.deepEqual([tables.counters[1].event, tables.counters[1].value], ["PAPI_TOT_INS", 6002]);
  assert.deepEqual([tables.io_calls[0].call, tables.io_calls[0].bytes], ["write", 8192]);
  const named = report(...Object.keys(summaries).map((name) => path.join(job, name)));
  assert.deepEqual(named.metrics, metrics);
});

test("what else lies in a cbtfsummary folder is read or counted", () => {
  const job = folder({ ...summaries, "job-7.folded": "main;solve 5\n", "notes.txt": "Dear diary" });
  const { stdout, stderr } = run(["report", job, "--format", "json"]);
  const formats = JSON.parse(stdout).runs.map((/** @type {any} */ it) => it.sources[0].format);
  assert.deepEqual(formats, ["cbtf", "folded"]);
  assert.match(stderr, /skipped 1 file/);
});

test("of a reused cbtfsummary file the last run counts", () => {
  const reported = report(folder({ "n0-0/heat-0-0.csv": summary(0, 0, 9, 77) + summary(0, 0, 2) }));
  assert.deepEqual(warningCodes(reported), ["stale-tail"]);
  near(reported.metrics.mpi_percent, 20);
});

test("cbtfsummary files that are cut, missing, wrong or of two runs are pointed out", () => {
  const cut = summary(1, 0, 5).slice(0, -20);
  assert.deepEqual(warningCodes(report(folder({ "n1-1/heat-1-0.csv": cut }))), [
    "truncated",
    "missing-ranks",
  ]);
  const wrong = summary(0, 0, 1).replace("2048,7", "lots,7");
  assert.match(refusal(folder({ "n0-0/heat-0-0.csv": wrong })), /0-0\.csv:4: "lots"/);
  const mixed = { ...summaries, "n0-0/heat-0-2.csv": summary(0, 2, 0, 77) };
  assert.match(refusal(folder(mixed)), /both describe rank 0/);
});
