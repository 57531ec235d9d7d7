import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { file, fixture, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

/** @param {string} name */
const recorded = (name) => fixture(`mpip/${name}.mpiP`);

/** @type {(rows: any[], call: string) => any} */
const rowOf = (rows, call) => rows.find((row) => row.call === call);

const text = fs.readFileSync(recorded("callers"), "utf8");

test("a report gives ranks, calls, sizes and sites", () => {
  const reported = report(recorded("callers"));
  const { metrics, tables } = reported;
  assert.deepEqual([reported.app, metrics.ranks, warningCodes(reported)], ["ring", 4, []]);
  const { call, site, callers, calls, min_rank, ...rest } = tables.call_sites[0];
  assert.deepEqual(
    [call, site, rest.function, callers, calls, min_rank],
    ["MPI_Allreduce", "ring.c:13", "residual", "main (ring.c:25)", 80, 2],
  );
  near(rest.seconds, 3.86, 0.01);
  assert.equal(rowOf(tables.mpi_calls, "MPI_Isend").bytes, 4 * 10 * (4096 + 8192), "volume");
  assert.equal(rowOf(tables.mpi_events, "MPI_Isend").bytes, 6144);
  assert.equal(rowOf(tables.mpi_calls, "MPI_Irecv").bytes, undefined);
});

test("MPI-IO counts as I/O, and not as MPI time too", () => {
  const { tables } = report(recorded("callers"));
  /** @type {(rows: any[], key: string) => number} */
  const sum = (rows, key) => rows.reduce((total, row) => total + row[key], 0);
  near(rowOf(tables.io_calls, "MPI_File_write_at").bytes, 4 * 32768, 20);
  near(sum(tables.ranks, "mpi_seconds"), sum(tables.mpi_calls, "seconds"), 0.02);
});

for (const [name, ranks, codes] of /** @type {[string, number | undefined, string[]][]} */ ([
  ["collective", 4, []],
  ["decimals", 4, []],
  ["histograms", 4, []],
  ["moved", 4, []],
  ["no-sites", 4, []],
  ["concise", undefined, ["no-detail"]],
  ["no-detail", undefined, ["no-detail"]],
  ["threshold", undefined, ["no-detail"]],
]))
  test(`the ${name} report gives the whole total of a call`, () => {
    const reported = report(recorded(name));
    const [row] = reported.tables.mpi_calls;
    assert.deepEqual([row.call, row.calls, row.bytes], ["MPI_Allreduce", 84, 768]);
    assert.deepEqual([row.ranks, warningCodes(reported)], [ranks, codes]);
    near(row.seconds, 4, 0.4);
    near(row.wall_percent, 44, 2);
  });

test("a concise report has its totals, and bounds on the balance", () => {
  const { metrics, verdict, findings, passed, not_checkable } = report(recorded("concise"));
  assert.match(verdict, /such as rank\s2\. Balancing the work would save up to 0\.94 of 2\.2 seconds/);
  near(findings[0].seconds, 2.237816 - 0.152878 - (2.233068 - 1.092974), 1e-6);
  near(findings[0].evidence.at_least, 2.227617 - 0.152878 - (2.233068 - 1.092974), 1e-6);
  assert.deepEqual([findings.length, passed], [1, ["communication"]]);
  assert.equal(not_checkable[0].needs, "rank-times");
  assert.deepEqual([metrics.ranks_declared, metrics.load_balance], [4, undefined]);
  near(metrics.mpi_percent, 48.8, 0.1);
});

test("addresses that differ only by where a library was loaded are one site", () => {
  const sites = report(recorded("moved")).tables.call_sites;
  const sends = sites.filter((/** @type {any} */ row) => row.call === "MPI_Isend");
  assert.deepEqual(sends.map((/** @type {any} */ row) => row.ranks).sort(), [1, 3]);
});

test("a function's name may hold blanks", () => {
  const named = text.replace("residual ", "norm(double const*, int) const ");
  const [site] = report(file("a.mpiP", named)).tables.call_sites;
  assert.deepEqual([site.function, site.line], ["norm(double const*, int) const", 13]);
});

test("a full list of the twenty longest sites is never totalled", () => {
  const rows = Array.from({ length: 20 }, (_, i) => `Bcast ${i + 1} 10 0.1 1.0 4 0.00\n`).join("");
  const brief = fs.readFileSync(recorded("no-detail"), "utf8").replace(/(COV\n)[^-]*/, `$1${rows}`);
  const { tables } = report(file("a.mpiP", brief));
  assert.deepEqual([tables.mpi_calls?.length ?? 0, tables.call_sites.length], [0, 20]);
});

test("wherever a report is cut, it warns, and a call's total is whole or absent", () => {
  const whole = report(recorded("callers")).tables.mpi_calls;
  const end = text.indexOf("@--- End");
  for (let length = text.indexOf("@--- Callsites"); length < end; length += 397) {
    const reported = report(file("a.mpiP", text.slice(0, length)));
    assert.deepEqual(warningCodes(reported), ["truncated"]);
    for (const row of reported.tables.mpi_calls ?? []) {
      const { seconds, calls, bytes } = rowOf(whole, row.call);
      near(row.seconds, seconds, seconds / 100);
      near(row.bytes ?? bytes ?? 0, bytes ?? 0, (bytes ?? 0) / 100);
      assert.equal(row.calls, calls);
    }
  }
});

test("a report without ranks is refused, and a damaged line is named", () => {
  const head = file("a.mpiP", text.slice(0, text.indexOf("Task    AppTime")));
  assert.match(run(["report", head], { status: 1 }).stderr, /a\.mpiP:\d+: .* without the times/);
  const damaged = text.replace(/^(Isend +\d+ +1 +20 +)\S+ +\S+/m, "$1 x y");
  const line = damaged.slice(0, damaged.indexOf(" x y")).split("\n").length;
  assert.match(report(file("a.mpiP", damaged)).warnings[0].text, RegExp(`:${line}: left out 1 `));
});

test("a prompt above, CRLF and a second report below change nothing", () => {
  const saved = `$ cat ring.mpiP\n${text}${text.replace("./ring", "./other")}`;
  const { runs } = json(["report", file("a.txt", saved.replaceAll("\n", "\r\n"))]);
  assert.deepEqual([runs[0].app, runs[1].app], ["ring", "other"]);
  assert.deepEqual(runs[1].tables, report(recorded("callers")).tables);
});

test("an MPI finding names the site that mpiP resolved", () => {
  for (const name of ["callers", "moved"]) {
    const { findings } = report(recorded(name));
    const wait = findings.find((/** @type {any} */ it) => it.rule === "collective-wait");
    assert.match(wait.text, /ring\.c:13 in residual/);
  }
});

test("a rule does not pass for want of the rows that a threshold hid", () => {
  const { not_checkable } = report(recorded("threshold"));
  const wait = not_checkable.find((/** @type {any} */ it) => it.rule === "collective-wait");
  assert.equal(wait.needs, "calls-by-rank");
});

test("a concise report splits the MPI time only as far as its extremes allow", () => {
  /** Two ranks, as [elapsed, MPI] seconds. @type {(a: number[], b: number[]) => any} */
  const concise = (a, b) => {
    /** @type {(name: string, fold: (x: number, y: number) => number) => string} */
    const row = (name, fold) => `${name} ${fold(a[0], b[0])} ${fold(a[1], b[1])} 0 0\n`;
    const rows =
      row("Max", Math.max) +
      row("Mean", (x, y) => (x + y) / 2) +
      row("Min", Math.min) +
      row("Aggregate", (x, y) => x + y);
    const head = "@ mpiP\n@--- Task Time Statistics (seconds) ---\nAppTime MPITime MPI% App Task MPI Task\n";
    const { findings, passed } = report(file("job.mpiP", head + rows));
    return [findings.map((/** @type {any} */ each) => [each.title, each.seconds]), passed.toSorted()];
  };
  assert.deepEqual(concise([100, 20], [100, 60]), [
    [
      ["Work is uneven across ranks", 20],
      ["Communication is costly", 20],
    ],
    [],
  ]);
  assert.deepEqual(concise([100, 16], [100, 18]), [[["Communication is costly", 16]], ["rank-imbalance"]]);
  assert.deepEqual(concise([100, 14], [100, 30]), [[], ["communication", "rank-imbalance"]]);
  assert.deepEqual(concise([60, 5], [100, 45]), [[["Much of the time is in MPI", 25]], []]);
});

test("times that contradict each other, or the start and stop, are left out with a warning", () => {
  /** @type {(wall: number, mpi: number, stop?: string) => any} */
  const timed = (wall, mpi, stop = "10:00:20") =>
    report(file("job.mpiP", `@ mpiP
@ Start time : 2026 03 02 10:00:00
@ Stop time : 2026 03 02 ${stop}
@--- MPI Time (seconds) ---
Task AppTime MPITime MPI%
0 ${wall} ${mpi} 50
1 ${wall} ${mpi / 9} 50
@--- Callsites: 0 ---
@--- Aggregate Time (top twenty, descending, milliseconds) ---
@--- End of Report ---
`));
  for (const [wall, mpi] of [[0, 10], [20, 45], [2000, 900], [0.02, 0.01]]) {
    const { metrics, findings, verdict, ...reported } = timed(wall, mpi);
    assert.deepEqual([warningCodes(reported), findings], [["impossible-times"], []]);
    assert.deepEqual([metrics.wall_seconds, metrics.mpi_percent], [20, undefined]);
    assert.doesNotMatch(verdict, /too short/);
  }
  for (const reported of [timed(20.6, 9), timed(8, 3), timed(20, 9, "11:00:20"), timed(20, 9, "09:00:20")])
    assert.deepEqual(warningCodes(reported), []);
});
