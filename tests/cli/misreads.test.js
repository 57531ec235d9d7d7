// Files that are easy to misread give the right figures, or an error that names the cause.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { columns, file, folder, json, near, report, run } from "../support/hpcbrief.js";

/** @type {(text: string | Uint8Array) => any[][]} */
const functions = (text) => columns(report(file("t.csv", text)).tables.functions, "name self_seconds");

/** @type {(text: string | Uint8Array, message: RegExp) => void} */
const refused = (text, message) =>
  assert.match(run(["report", file("t.csv", text), "--format", "json"], { status: 1 }).stderr, message);

/** @type {(text: string) => Buffer} */
const latin1 = (text) => Buffer.from(text, "latin1");

const KERNELS = "Time (%),Total Time (ns),Instances,Name\n100.0,2000000000,4,sweep\n";

test("a unit that is not understood is refused by name", () => {
  refused(latin1("Function,Time (µs)\r\nsolve,2000000\r\n"), /t\.csv:2: column 2 .* the unit ".s" .*UTF-8/);
  refused(latin1("Function,Time µs\nsolve,2000000\n"), /the unit "Time .s"/);
  refused(latin1("Rank,Binary (s),MPI (µs)\n0,2,500000\n"), /column 3 .* the unit ".s"/);
  refused(latin1(KERNELS.replace("(ns)", "(µs)")), /column 2 .* the unit ".s"/);
  for (const unit of ["?s", "Âµs", "m/s", "min", "h", "cycles"])
    refused(`Function,Time (${unit})\nsolve,2\n`, new RegExp(`the unit "${unit.replace("?", "\\?")}"`));
  refused("Function,Coverage (%),Time (days)\nsolve,100,2\n", /the unit "days"/);
  refused("Function,Time,Unit\nsolve,2,fortnights\n", /column 3 .* the unit "fortnights"/);
});

test("a unit is found however the heading spells it", () => {
  for (const heading of ["TimeMs", "Time (ms):", "Time (ms)*", "Time/ms", "Time (milliseconds)", "Time\u00A0ms"])
    assert.deepEqual(functions(`Function,${heading}\nsolve,2000\n`), [["solve", 2]], heading);
  assert.deepEqual(functions("Function,Time,Unit\nsolve,2,s\nio,500,ms\n"), [["solve", 2], ["io", 0.5]]);
});

test("points that may group thousands are refused, unless another number shows the mark", () => {
  for (const separator of ";\t|")
    refused(
      "Function;Time (ms)\nsolve;12.345\nio;750\n".replaceAll(";", separator),
      /t\.csv:2: .* the point in "12\.345"/,
    );
  assert.deepEqual(functions("Function;Time (ms)\nsolve;12.000\nio;62,5\n"), [["solve", 12], ["io", 0.0625]]);
  const settled = [
    "Function;Time (s)\nsolve;12.345\nio;0.750\n",
    "Function;Time (s);Coverage (%)\nsolve;12.345;94.273\n",
    "Function,Time (s)\nsolve,12.345\nio,7\n",
    "Function\tTime (s)\nsolve\t12.345\nio\t7.000\n",
  ];
  for (const text of settled) assert.deepEqual(functions(text)[0], ["solve", 12.345], text);
});

test("several runs in one table are not added up", () => {
  refused("Function,Threads,Time (s)\nsolve,1,10\nio,1,5\nsolve,2,5\n", /t\.csv:4: line 2 is about the same code/);
  refused("Function,Time (s)\nsolve,10\n\nFunction,Time (s)\nsolve,8\n", /t\.csv:5: line 2 .* several runs/);
  refused("Thread,Function,Time (s)\n0,solve,10\n1,solve,9\n0,solve,8\n", /t\.csv:4: line 2/);
  refused("Loop,Coverage (%)\n1,30\n2,10\n1,25\n", /t\.csv:4: line 2/);
  refused("Category,Time (s)\nMPI,3\nCompute,7\nMPI,2\n", /t\.csv:4: .* several runs/);
  assert.deepEqual(functions("Function,Source,Time (s)\ninit,a.c:1,2\ninit,b.c:1,3\n"), [["init", 5]]);
});

const PERF_REPORT = `# Samples: 4K of event 'cpu-clock'
# Event count (approx.): 1000000000
# Overhead  Command  Shared Object  Symbol
    96.00%  app      app            [.] solve
     4.00%  app      app            [.] io
`;

test("two of perf's reports or recordings in one file are not added up", () => {
  for (const text of [PERF_REPORT, "  40.00%  app  [.] solve\n   4.00%  app  [.] io\n"]) {
    const [once, twice] = [1, 2].map((times) => report(file("t.txt", text.repeat(times))));
    assert.deepEqual(twice.tables.functions, once.tables.functions);
    assert.match(
      twice.warnings.map((/** @type {any} */ it) => it.text ?? it.message).join(),
      /a second report seems to start/,
    );
  }
  const script =
    "# captured on    : Mon Jan  5 10:00:00 2026\napp 7 1.000000: 250000 cpu-clock:  401000 solve (/bin/app)\n";
  refused(script.repeat(2), /t\.csv: a second recording, captured on Mon Jan/);
});

test("a terminal's colours are passed over", () => {
  /** @type {(text: string) => string} */
  const coloured = (text) => text.replace(/ *\d\d\.\d+%?/g, "\x1b[1;31m$&\x1b[m\x1b[K");
  assert.deepEqual(functions(coloured(PERF_REPORT)), functions(PERF_REPORT));
  assert.deepEqual(functions(coloured("Function,Time\nsolve,12.5\n")), [["solve", 12.5]]);
  near(report(file("t.txt", coloured(statText(42.5)))).metrics.wall_seconds, 42.5);
  const rows = Array.from({ length: 20000 }, (_, i) => `main;\x1b[38;5;196mf${i % 2}\x1b[0m 1\n`);
  assert.deepEqual(functions(rows.join("")).map(([name]) => name).slice(0, 2), ["f0", "f1"]);
});

/** @param {number} seconds */
function statText(seconds) {
  return `
 Performance counter stats for './app':

          ${seconds * 1000}.00 msec task-clock   #    1.000 CPUs utilized
              4528      page-faults

      ${seconds} seconds time elapsed
`;
}

const STAT_CSV = "2000000000,ns,duration_time,2000000000,100.00,,\n4528,,page-faults,2000000000,100.00,,\n";

/** @type {(reported: any) => number[]} */
const figures = ({ metrics, tables }) => [
  metrics.wall_seconds,
  tables.counters.find((/** @type {any} */ row) => row.event === "page-faults").value,
];

test("perf stat is found at the end of a long job output", () => {
  const output = "step 17 residual 1.0e-3\n".repeat(300_000);
  for (const stat of [statText(2), STAT_CSV]) {
    const jobs = folder({ "slurm-1.out": output + stat });
    assert.deepEqual(figures(report(path.join(jobs, "slurm-1.out"))), [2, 4528]);
    assert.deepEqual(figures(report(jobs)), [2, 4528]);
    assert.deepEqual(figures(json(["report", "-"], { input: output + stat }).runs[0]), [2, 4528]);
  }
});

/** @type {((rank: number) => string)[]} */
const LABELS = [
  (rank) => ` ${rank}: `,
  (rank) => `[${rank}] `,
  (rank) => `[1,${rank}]<stderr>:`,
  (rank) => `[prterun-node1-77@1,${rank}]<stderr>: `,
];

test("perf stat behind a launcher's labels is read by rank", () => {
  for (const label of LABELS) {
    for (const stat of [statText(2), STAT_CSV])
      assert.deepEqual(figures(report(file("job.out", stat.replace(/^(?=.|\n)/gm, label(0))))), [2, 4528]);
    const [first, second] = [2, 3].map((seconds) => statText(seconds).split("\n"));
    const mixed = first.map((line, i) => `${label(0)}${line}\n${label(1)}${second[i]}\n${label(2)}ok\n`);
    const reported = report(file("job.out", mixed.join("")));
    assert.deepEqual([...figures(reported), reported.metrics.ranks], [3, 9056, 2]);
  }
  refused(PERF_REPORT.replace(/^(?=.)/gm, "0: "), /has a rank before each line, as from srun --label/);
});

test("Open MPI may label the pieces of one line", () => {
  const [start, rest] = statText(2).replace(/^(?=.|\n)/gm, "[1,0]<stderr>:").split("     page-faults");
  const text = `${start}[1,1]<stdout>:done\n[1,0]<stderr>:     page-faults${rest}`;
  assert.deepEqual(figures(report(file("job.out", text))), [2, 4528]);
});

test("a workbook is to be saved as CSV", () => {
  const starts = [
    "PK\x03\x04 xl/workbook.xml",
    "PK\x03\x04 application/vnd.oasis.opendocument.spreadsheet",
    "\xD0\xCF\x11\xE0",
  ];
  for (const start of starts) refused(latin1(start), /is a spreadsheet's workbook\. Save each table as CSV/);
  refused("PK\x03\x04 job/a.txt", /is an archive/);
});
