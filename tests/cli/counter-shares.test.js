// The shares that perf stat prints, in each release and on each processor, and figures that cannot be true.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, near, report, run, warningCodes } from "../support/hpcbrief.js";

/** @type {(rows: string) => string} */
const text = (rows) => `
 Performance counter stats for './app':

         10,000.00 msec task-clock   #    1.000 CPUs utilized
${rows}

      10.000000000 seconds time elapsed

       2.000000000 seconds user
       8.000000000 seconds sys
`;

/** @type {(content: string) => any} */
const read = (content) => report(file("app.stat.txt", content));

/** @type {(count: number, event: string, rest?: string) => string} */
const count = (value, event, rest = "") => `${String(value).padStart(18)}      ${event}   ${rest}\n`;

const NAMES = ["backend_bound", "bad_speculation", "frontend_bound", "retiring"];

/** @type {(title: string, percents: number[]) => string} */
const group = (title, percents) =>
  percents
    .map((percent, i) => `${(i ? "" : title).padStart(34)}   #   ${percent.toFixed(1)} %  tma_${NAMES[i]}\n`)
    .join("");

/** @type {(reported: any) => string[]} */
const rules = (reported) => reported.findings.map((/** @type {any} */ finding) => finding.rule);

const [BIG, SMALL] = [[10, 5, 10, 75], [70, 5, 10, 15]];

test("each kind of core keeps its own shares, named or not", () => {
  const counts = (/** @type {number} */ big) =>
    count(3e10, "cpu_atom/cycles/", `(${100 - big}.00%)`) + count(3e10, "cpu_core/cycles/", `(${big}.00%)`);
  const layouts = [
    group("TopdownL1 (cpu_core)", BIG) + group("", SMALL),
    group("TopdownL1 (cpu_atom)", SMALL) + group("", BIG),
    group("TopdownL1 (cpu_core)", BIG) + group("TopdownL1 (cpu_atom)", SMALL),
  ];
  for (const shares of layouts) {
    near(read(text(counts(90) + shares)).metrics.back_end_fraction, 0.1);
    near(read(text(counts(20) + shares)).metrics.back_end_fraction, 0.7);
    near(read(text(shares)).metrics.back_end_fraction, 0.1);
  }
  const csv = ["30000000000,,cpu_core/cycles/,9000000000,90.00,,", "30000000000,,cpu_atom/cycles/,1000000000,10.00,,"];
  const json = [
    ["core", 90],
    ["atom", 10],
  ].map(
    ([pmu, running]) =>
      `{"counter-value" : "30000000000", "event" : "cpu_${pmu}/cycles/", "pcnt-running" : ${running}.00}`,
  );
  for (const [pmu, percent] of [["core", 10], ["atom", 70]]) {
    csv.push(`,9000000000,90.00,,,,TopdownL1 (cpu_${pmu})`, `,,,,,${percent}.0,%  tma_backend_bound`);
    json.push(
      `{"metricgroup" : "TopdownL1 (cpu_${pmu})"}`,
      `{"metric-value" : "${percent}.0", "metric-unit" : "%  tma_backend_bound"}`,
    );
  }
  for (const rows of [csv, json]) near(read(`${rows.join("\n")}\n`).metrics.back_end_fraction, 0.1);
});

test("a share that comes twice for no known reason is not averaged", () => {
  assert.equal(read(text(group("TopdownL1", BIG) + group("", SMALL))).metrics.back_end_fraction, undefined);
});

test("new releases' names, lone miss rates and rows of metrics are read", () => {
  const { metrics } = read(text(
    count(6e8, "L1-dcache-load-misses", "#  12.5 %  l1d_miss_rate") +
    count(4e8, "LLC-loads", "#  50.0 %  llc_miss_rate") + count(1e10, "instructions")));
  assert.deepEqual([metrics.l1d_miss_percent, metrics.l3_miss_percent, metrics.l3_mpki], [12.5, 50, 20]);
  const rows = ["8000.00,msec,task-clock,8000000000,100.00,4.0,CPUs  CPUs_utilized", ",8000000000,100.00,,,,TopdownL1",
    ",,,,,70.0,%  tma_backend_bound", ",8000000000,100.00,,,10.0,%  tma_frontend_bound"];
  const whole = read(`${rows.join("\n")}\n`);
  assert.deepEqual([whole.warnings, whole.metrics.wall_seconds, whole.metrics.front_end_fraction], [[], 2, 0.1]);
  for (const prefix of ["1.000100000,", "CPU0,"]) {
    const part = read(rows.map((row) => `${prefix}${row}\n`).join(""));
    assert.deepEqual([part.warnings, part.metrics.front_end_fraction], [[], undefined]);
  }
  assert.equal(read(`${rows[0].replace("4.0", "0.2")}\n`).metrics.wall_seconds, undefined);
});

test("the second level of top-down gives the first", () => {
  const spellings = [
    ["backend_bound_cpu", "backend_bound_memory"],
    ["backend_bound_by_cpu", "backend_bound_by_memory"],
    ["tma_core_bound", "tma_memory_bound"],
  ];
  for (const [core, memory] of spellings) {
    const reported = read(
      text(count(6e10, "ex_no_retire.load_not_complete:u", `#  10.0 %  ${core}`) + `   #  70.0 %  ${memory}`),
    );
    near(reported.metrics.back_end_fraction, 0.8);
    assert.ok(rules(reported).includes("back-end-bound"));
  }
});

test("figures that cannot be true are withheld with a warning, and give no finding", () => {
  /** @type {[string, string, RegExp][]} */
  const cases = [
    [
      count(1.2e11, "instructions") + count(3e10, "cycles") + group("TopdownL1", [1, 96, 1, 2]),
      "bad_speculation_fraction",
      /4\.00 instructions.* 2\.0 %/,
    ],
    [group("TopdownL1", [940, 5, 10, 15]), "back_end_fraction", /a top-down share is 940 %/],
    [group("TopdownL1", [90, 60, 40, 15]), "front_end_fraction", /add up to 205 %/],
    [count(1e9, "cycles") + count(9.4e9, "stalled-cycles-frontend"), "front_end_stall_percent", /940 % of the cycles/],
    [
      count(1e10, "instructions") + count(1e8, "branches") + count(9e8, "branch-misses"),
      "branch_mpki",
      /900 % of the branches/,
    ],
    [count(1e12, "instructions") + count(1e10, "cycles"), "ipc", /completes 100 instructions/],
  ];
  for (const [rows, key, message] of cases) {
    const reported = read(text(rows));
    assert.deepEqual([warningCodes(reported), reported.metrics[key]], [["impossible-counts"], undefined]);
    assert.match(reported.warnings[0].text, message);
    assert.doesNotMatch(rules(reported).join(), /back-end-bound|instruction-supply/);
  }
});

test("counts of the kernel alone do not speak for the program", () => {
  const kernel = count(1e10, "cycles:k") + count(1e10, "instructions:k") + count(5e8, "branch-misses:k");
  const shares =
    " Performance counter stats for 'system wide':\n\n %  tma_retiring:k %  tma_bad_speculation:k\n 20.0  60.0\n\n" +
      " 9.0 seconds time elapsed\n";
  for (const reported of [read(text(kernel)), read(shares)]) {
    assert.deepEqual(warningCodes(reported), ["kernel-only-counts"]);
    assert.ok(!rules(reported).includes("instruction-supply"));
  }
  const both = read(text(kernel + count(1e9, "cycles:u") + count(2e9, "instructions:u")));
  assert.deepEqual([both.metrics.ipc, both.warnings], [2, []]);
});

test("a count from a sliver of the run is shown as that", () => {
  const path = file("app.stat.txt", text(count(1e10, "instructions") + count(5e8, "branch-misses", "(1.00%)")));
  const reported = report(path);
  assert.deepEqual(warningCodes(reported), ["extrapolated-counts"]);
  assert.match(JSON.stringify(reported.findings), /extrapolated from counters that ran for only 1(\.0+)?\s%/);
  assert.match(run(["report", path, "-o", "-"]).stdout, /Branch MPKI.{0,600}from 1(\.0+)?\s% of the run/s);
});

test("the running time after a count's last metric is that of the count and its shares", () => {
  const { tables, findings } = read(text(
    `${count(6e10, "cycles", "#  10.0 %  backend_bound_cpu")}   #  70.0 %  backend_bound_memory   (2.00%)`));
  assert.equal(tables.counters[1].running_percent, 2);
  assert.match(findings.find((/** @type {any} */ it) => it.rule === "back-end-bound").text, /ran for only 2(\.0+)?\s%/);
});

test("user and system time are kept", () => {
  assert.equal(read(text("")).metrics.system_percent, 80);
});
