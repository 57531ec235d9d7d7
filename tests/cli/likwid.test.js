// LIKWID's tables, the rules about their rates, and the roofline.
import assert from "node:assert/strict";
import { test } from "node:test";
import { columns, file, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { mpirunText, perfctrCsv, perfctrText } from "../support/likwid.js";
import { statText } from "../support/timeline.js";

const read = (text, ...options) => report(file("job.txt", text), ...options);
const xml = (text, ...options) => run(["report", file("job.txt", text), "-f", "xml", "-o", "-", ...options]).stdout;
const refusal = (text, ...options) =>
  run(["report", file("job.txt", text), "-o", "-", ...options], { status: 1 }).stderr;
const found = ({ findings }, name) => findings.find(({ rule }) => rule === name);
const needs = ({ not_checkable }, name) => not_checkable.find(({ rule }) => rule === name)?.needs;

const TWO = ["HWThread 0", "HWThread 1"];
const CHANNELS = [["CAS_COUNT_RD", "MBOX0C0", [100, 0]], ["CAS_COUNT_RD", "MBOX1C0", [20, 0]]];
const REGIONS = [
  { region: "setup", columns: TWO, seconds: 2, mflops: 4000, mbytes: [1000, 0] },
  { region: "solve", columns: TWO, seconds: [10, 9.5], calls: 50,
    mflops: [3000, 2900], mbytes: [23600, 0], events: CHANNELS },
];
const PEAKS = ["--peak-gflops", "50", "--peak-bandwidth", "25"];

test("the longest region gives the run's figures, and the report says so", () => {
  const job = read(perfctrText(...REGIONS));
  const { wall_seconds, threads, ranks, gflops_per_second, memory_gb_per_second, flops_per_byte } = job.metrics;
  assert.deepEqual([wall_seconds, threads, ranks, gflops_per_second, memory_gb_per_second, flops_per_byte],
    [10, 2, undefined, 5.9, 23.6, 0.25]);
  assert.deepEqual(columns(job.tables.counters, "event value"),
    [["INSTR_RETIRED_ANY", 5.85e10], ["CPU_CLK_UNHALTED_CORE", 4.68e10], ["CAS_COUNT_RD", 120]]);
  assert.deepEqual(columns(job.tables.regions, "region entries mean_seconds"), [["solve", 50, 9.75], ["setup", 1, 2]]);
  assert.deepEqual(warningCodes(job), ["regions-only"]);
  assert.match(job.verdict, /longest region, `?solve`?, took 10/);
});

test("CSV gives the same as text, however it is saved", () => {
  const csv = perfctrCsv(...REGIONS);
  const { metrics, tables } = read(perfctrText(...REGIONS));
  const german = csv.replaceAll(",", ";").replace(/(\d)\.(\d)/g, "$1,$2");
  const quoted = csv.replace(/[^,\n]+/g, '"$&"');
  for (const text of [csv, german, quoted, csv.replaceAll(",", "\t"), csv.replaceAll("\n", "\r\n\r\n"),
    csv.trimEnd()]) {
    const job = read(text);
    assert.deepEqual([job.metrics, job.tables, warningCodes(job)], [metrics, tables, ["regions-only"]]);
  }
});

test("tables are found after much output, which may look like them", () => {
  const noise = "Group: 0 Thread 0 running\n| Metric | Value |\n| Clock [MHz] | 1 |\n" + "step done\n".repeat(20000);
  const job = read(noise + perfctrText({ mflops: 2000 }) + noise);
  assert.deepEqual([job.metrics.gflops_per_second, job.metrics.memory_gb_per_second, job.warnings],
    [2, undefined, []]);
});

const RANKS = { region: "halo", columns: ["n1:0:0", "n1:1:32", "n2:2:0"],
  mflops: 2000, mbytes: 8000, events: [["PWR_PKG_ENERGY", "PWR0", 500]] };

test("the sockets and nodes of likwid-mpirun add up, and --redact hides the hosts", () => {
  const { metrics, tables } = read(mpirunText(RANKS), ...PEAKS);
  assert.deepEqual([metrics.ranks, metrics.hosts, metrics.memory_gb_per_second, metrics.watts], [3, 2, 24, 150]);
  near(tables.roofline[0].bandwidth_fraction, 24 / 50);
  assert.doesNotMatch(xml(mpirunText(RANKS).replaceAll("n1:", "secretnode:"), "--redact"), /secretnode/);
});

test("a group that recurs starts a run, and groups that take turns make one", () => {
  const { runs } = json(["report", file("job.txt", perfctrText({ seconds: 4 }) + perfctrText({ seconds: 3 }))]);
  assert.deepEqual(runs.map(({ metrics }) => metrics.wall_seconds).sort(), [3, 4]);
  const turns = read(perfctrText({ seconds: 4, mflops: 1000 }, { group: 2, seconds: 2, mbytes: 4000 }));
  assert.deepEqual([turns.metrics.flops_per_byte, turns.tables.counters[0].value, warningCodes(turns)],
    [0.25, 1.2e10, ["groups-took-turns"]]);
});

test("failed counters are missing, and not zero or huge", () => {
  const job = read(perfctrText({ mhz: 0, mflops: "nan", mbytes: 4e9,
    events: [["DRAM_CHANNEL", "DFC0", 2 ** 48 - 1]] }));
  assert.deepEqual([job.metrics.memory_gb_per_second, job.metrics.gflops_per_second, job.metrics.ipc],
    [undefined, undefined, undefined]);
  assert.deepEqual(job.tables.counters.map(({ value }) => value), [3e10, undefined, undefined]);
  assert.ok(warningCodes(job).includes("impossible-counts"));
});

test("a cut or damaged file is incomplete, and a foreign one is refused", () => {
  for (const text of [perfctrText({ mflops: 1234 }), perfctrCsv({ mflops: 1234 })]) {
    const cut = read(text.slice(0, text.indexOf("1234") + 2));
    assert.deepEqual([cut.metrics.gflops_per_second, warningCodes(cut)], [undefined, ["truncated"]]);
    assert.deepEqual(warningCodes(read(text.slice(0, text.indexOf("CPU_CLK")))), ["truncated"]);
    assert.deepEqual(warningCodes(read(text.replace("1234", "12x4"))), ["damaged"]);
  }
  assert.match(refusal("# GID|MetricsCount|CpuCount|Total runtime [s]|CPI\n1 1 1 0.5 0.7\n"), /timeline mode/);
  assert.match(refusal("hello\n", "--from", "likwid"), /no table of LIKWID's events/);
});

test("the roofline has a point for each region, and only the ceilings that were supplied", () => {
  const text = perfctrText(...REGIONS);
  const count = (page, name) => page.split(`<${name} `).length - 1;
  assert.deepEqual([count(xml(text), "dot"), count(xml(text), "ceiling")], [2, 0]);
  assert.equal(count(xml(text, "--peak-bandwidth", "25"), "ceiling"), 1);
  assert.equal(count(xml(text, ...PEAKS), "ceiling"), 2);
  const roofs = (...options) =>
    columns(read(text, ...options).tables.roofline, "region roof_gflops_per_second ceiling");
  assert.deepEqual(roofs(), [["solve", undefined, undefined], ["setup", undefined, undefined]]);
  assert.deepEqual(roofs(...PEAKS), [["solve", 6.25, "memory"], ["setup", 50, "compute"]]);
  const db = `${folder()}/runs.db`;
  run(["ingest", "--db", db, "--tag", "peak_gflops=50", "--tag", "peak_bandwidth=25", file("job.txt", text)]);
  assert.deepEqual(json(["report", "--db", db, "@latest"]).runs[0].tables.roofline,
    read(text, ...PEAKS).tables.roofline);
  assert.match(xml(text, "--peak-bandwidth", "10"), /above the roof/);
  assert.match(run(["report", "-", "--peak-gflops", "0"], { status: 2 }).stderr, /GFLOP\/s/);
});

test("perf stat has a roofline too, which says when its traffic is a lower bound", () => {
  const text = statText({ "fp_ret_sse_avx_ops.all": 64e9, "LLC-load-misses": 1e9 }, 10);
  assert.deepEqual(columns(read(text).tables.roofline, "region flops_per_byte gflops_per_second"),
    [["Whole run", 1, 6.4]]);
  assert.match(xml(text), /lie further left/);
  assert.equal(needs(read(text, ...PEAKS), "memory-bandwidth"), "memory-rates");
});

const CASES = [
  ["memory-bandwidth", { mbytes: 20500 }, { mbytes: 19500 }],
  ["one-memory-domain", { columns: TWO, mbytes: [8500, 1500] }, { columns: TWO, mbytes: [7500, 2500] }],
  ["scalar-code", { mflops: 3000, packed: 0.45 }, { mflops: 3000, packed: 0.55 }],
  ["scalar-code", { mflops: 400, packed: 0 }, { mflops: 200, packed: 0 }],
  ["uneven-cpus", { columns: TWO, mflops: 3000, seconds: [10, 7] },
    { columns: TWO, mflops: 3000, seconds: [10, 9] }, 1.5],
  ["uneven-cpus", { columns: TWO, mflops: [4000, 2000] }, { columns: TWO, mflops: [4000, 3600] }, 2.5],
  ["low-clock", { mhz: 1800 }, { mhz: 2200 }, 2.5],
];

for (const [rule, firing, passing, seconds] of CASES)
  test(`${rule} fires, and nearly does`, () => {
    const finding = found(read(perfctrText({ region: "solve", ...firing }), ...PEAKS), rule);
    assert.ok(finding.text.length > 30);
    if (seconds) near(finding.seconds, seconds);
    assert.ok(read(perfctrText(passing), ...PEAKS).passed.includes(rule));
  });

test("nothing is judged without a peak, against one that is too low, or in calls of microseconds", () => {
  assert.equal(needs(read(perfctrText({ mbytes: 9e4 })), "memory-bandwidth"), "peaks");
  assert.equal(needs(read(perfctrText({ mbytes: 9e4 }), ...PEAKS), "memory-bandwidth"), "peaks");
  const tiny = read(perfctrText({ region: "dot", calls: 5e6, mflops: 3000, packed: 0 }));
  assert.deepEqual(tiny.findings, []);
  assert.match(tiny.verdict, /too short to judge/);
});

test("the metrics of any group are kept, and only rates and amounts are summed", () => {
  const metrics = [["L3 bandwidth [MBytes/s]", [300, 100]], ["L3 miss ratio", [0.5, 0.25]], ["Power [W]", [80, 0]]];
  for (const form of [perfctrText, perfctrCsv]) {
    const input = file("job.txt", form({ columns: TWO, metrics }));
    assert.deepEqual(columns(json(["export", "group_metrics", input]), "metric total mean least most"), [
      ["L3 bandwidth [MBytes/s]", 400, 200, 100, 300], ["L3 miss ratio", undefined, 0.375, 0.25, 0.5],
      ["Power [W]", 80, 80, 80, 80],
    ]);
    assert.match(run(["report", input, "-f", "text"]).stdout, /L3 bandwidth \[MBytes\/s\] +400 /);
  }
  const failed = perfctrText({ metrics: [["L3 miss ratio", 7]], events: [["L3_MISSES", "PMC0", 2 ** 48 - 1]] });
  assert.doesNotMatch(xml(failed), /L3 miss ratio/);
});

test("further counters are asked of LIKWID, and a brief region has no power", () => {
  const text = run(["report", file("job.txt", perfctrText(...REGIONS)), "-f", "text"]).stdout;
  assert.match(text, /likwid-perfctr -a/);
  assert.doesNotMatch(text, /perf stat/);
  const events = [["PWR_PKG_ENERGY", "PWR0", 100]];
  const job = read(perfctrText({ region: "long", seconds: 2, events }, { region: "brief", seconds: 0.001, events }));
  assert.deepEqual(columns(job.tables.region_rates, "watts"), [[50], [undefined]]);
});
