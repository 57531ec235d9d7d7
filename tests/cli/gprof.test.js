// The text that gprof prints.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { columns, file, fixture, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

const LISTING = fs.readFileSync(fixture("gprof/listing.txt"), "utf8");
const read = (text) => report(file("gprof.txt", text));
const refusal = (content) => run(["report", file("gprof.txt", content), "-o", "-"], { status: 1 }).stderr;
const TIMES = [
  ["pong", 1.78, 201],
  ["relax", 0.31, 200],
  ["at", 0.23, 2e8],
];
const times = ({ tables }) =>
  columns(tables.functions.slice(0, 3), "name self_seconds visits").map(([name, seconds, visits]) => [
    name,
    Number(seconds.toFixed(6)),
    visits,
  ]);

test("the flat profile, the call graph and the lines each give the functions", () => {
  const whole = read(LISTING);
  assert.deepEqual(times(whole), TIMES);
  assert.deepEqual(
    [whole.metrics.samples, whole.metrics.wall_seconds, whole.metrics.threads, whole.warnings],
    [232, undefined, undefined, []],
  );
  near(whole.metrics.cpu_seconds, 2.32);
  near(whole.tables.functions[1].total_percent, (100 * 0.54) / 2.32);
  assert.deepEqual(times(read(LISTING.slice(LISTING.indexOf("Call graph")))), TIMES);
  assert.deepEqual(times(report(fixture("gprof/lines.txt"))), TIMES);
});

test("no check passes on what gprof cannot see", () => assert.deepEqual(read(LISTING).passed, []));

test("guessed callers make no flame graph", () => {
  assert.doesNotMatch(run(["report", fixture("gprof/listing.txt"), "-f", "xml", "-o", "-"]).stdout, /<flame/);
});

test("a tiny function that is called too often is named", () => {
  const words = run(["report", fixture("gprof/listing.txt"), "-f", "text", "-o", "-"]).stdout.replace(/\s+/g, " ");
  assert.deepEqual(
    read(LISTING)
      .caveats.map(({ rule }) => rule)
      .slice(0, 2),
    ["distortion", "executable-only"],
  );
  assert.match(words, /Profiling has distorted the run.* inline `?at`?, or/);
});

test("calls without samples are no time at all", () => {
  const { metrics, tables, verdict, caveats } = read(
    LISTING.split("\f")[0].replace(/^ *[\d.]+ +[\d.]+ +[\d.]+ /gm, "  0.00 0.00 0.00 "),
  );
  assert.deepEqual([metrics.cpu_seconds, tables.functions.length], [undefined, 4]);
  assert.match(verdict, /^The profile has no samples/);
  assert.doesNotMatch(JSON.stringify(caveats), /0 samples/);
});

test("each listing of a file is a run, unless it repeats one", () => {
  assert.deepEqual(times(read(LISTING + LISTING)), TIMES);
  assert.equal(json(["report", file("gprof.txt", LISTING + LISTING.replaceAll("relax", "smooth"))]).runs.length, 2);
});

test("a cut listing is incomplete, and gmon.out is refused", () => {
  assert.deepEqual(warningCodes(read(LISTING.slice(0, LISTING.indexOf("  9.93")))), ["truncated"]);
  assert.deepEqual(warningCodes(read(LISTING.slice(0, LISTING.indexOf("[4]  ")))), ["truncated"]);
  assert.match(refusal("gmon\x01\0\0\0"), /gprof PROGRAM gmon\.out/);
});

test("the BSD layout and a pasted table give the functions too", () => {
  const table = (first, second) => [
    "  %   cumulative   self              self     total",
    " time   seconds   seconds    calls  ms/call  ms/call  name",
    ` 75.0       1.50     1.50      200     7.50     7.50  relax(int)${first}`,
    ` 25.0       2.00     0.50       10    50.00    50.00  setup${second}`, "", "",
  ].join("\n");
  const period = "granularity: each sample hit covers 4 byte(s) for 0.50% of 2.00 seconds\n\n";
  const graph = "index  %time    self descendents  called+self    name    \tindex\n\n" +
    "[1]     75.0    1.50        0.00     200         relax(int) [1]\n\n-----------------\n\n";
  for (const text of [table("", ""), period + graph + period + table(" [1]", " (41)")]) {
    const job = read(text);
    assert.deepEqual([times(job), job.warnings], [[["relax(int)", 1.5, 200], ["setup", 0.5, 10]], []]);
  }
});

test("a call graph that was pasted from its heading on is read", () => {
  assert.deepEqual(times(read(LISTING.slice(LISTING.indexOf("index % time")))), TIMES);
});

test("the libraries that gprof cannot see have no share, rather than one of zero", () => {
  assert.deepEqual(read(LISTING).tables.categories.map(({ category }) => category), ["Binary"]);
});
