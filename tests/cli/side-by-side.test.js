// The tables of several runs are joined whole, then cut, then formatted.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { example, file, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { halo, samples } from "../support/sides.js";

const xmlOf = (...inputs) => run(["report", "--each", "--format", "xml", ...inputs]).stdout;
const profile = (functions) => file("app.txt", samples(functions));

/** The value of an XPath expression, and the text of each node that a path selects. */
const value = (input, path) =>
  execFileSync("xmllint", ["--xpath", `string(${path})`, "-"], { input, encoding: "utf8" }).trim();
const values = (xml, path) =>
  Array.from({ length: Number(value(xml, `count(${path})`)) }, (_, i) => value(xml, `(${path})[${i + 1}]`));

const HOTTEST = "//panel[@id='top-functions']/table";
const twelve = (count) => Object.fromEntries(Array.from({ length: 12 }, (_, i) => [`f${i}`, count(i)]));

test("a function that is hot in one run shows its figure in the other too", () => {
  const xml = xmlOf(profile(twelve((i) => 120 - 10 * i)), profile(twelve((i) => 10 + 10 * i)));
  assert.deepEqual(values(xml, `${HOTTEST}/row[cell = 'f0']/cell[. = '0.120' or . = '0.010']`), ["0.120", "0.010"]);
  assert.equal(value(xml, `count(${HOTTEST}/row[starts-with(cell, 'f')])`), "12");
  assert.equal(value(xml, `count(${HOTTEST}//cell[@absent])`), "0");
});

test("the function that moved most is shown though it is among the hottest of neither run", () => {
  const steady = twelve(() => 100);
  const xml = xmlOf(profile({ ...steady, mover: 10 }), profile({ ...steady, mover: 90 }));
  assert.deepEqual(values(xml, `${HOTTEST}/row[cell = 'mover']/cell[. = '0.010' or . = '0.090']`), ["0.010", "0.090"]);
});

test("a cut table says so, and the row for the rest keeps each run's total", () => {
  const xml = xmlOf(profile(twelve((i) => 120 - 10 * i)), profile(twelve((i) => 240 - 20 * i)));
  assert.equal(value(xml, `${HOTTEST}/@cut`), "yes");
  assert.equal(value(xml, `${HOTTEST}/row[@rest]/@count`), "4"); // f8 to f11
  assert.deepEqual(values(xml, `${HOTTEST}/row[@rest]/cell[. = '0.100' or . = '0.200']`), ["0.100", "0.200"]);
  assert.equal(value(xml, "count(//tree[@name = 'functions'][@cut])"), "0");
});

test("a call that is large in one run's tree has its figure in the other run too", () => {
  const xml = xmlOf(profile({ solve: 999, mover: 1 }), profile({ solve: 500, mover: 500 }));
  for (const panel of ["calls-down", "calls-up"]) {
    const row = `//panel[@id='${panel}']/tree//row[cell = 'mover']`;
    assert.deepEqual(values(xml, `${row}/cell[. = '0.10' or . = '50.00']`).slice(0, 2), ["0.10", "50.00"]);
    assert.equal(value(xml, `count(${row}//cell[@absent])`), "0");
  }
});

test("a rank that stands out in one run has its figure in the other run too", () => {
  const job = (slow) =>
    file("job.xml", ipmLog(400, (rank) => ({
      host: "n1",
      wall: 1000,
      calls: [{ name: "MPI_Allreduce", seconds: rank === slow ? 1 : 900 - rank, bytes: 8 }],
    })));
  const xml = xmlOf(job(200), job(201));
  const tree = "//panel[@id='categorization']/tree";
  assert.equal(value(xml, `count(${tree}//row[cell = 'Rank 200' or cell = 'Rank 201'])`), "2");
  assert.equal(value(xml, `count(${tree}//cell[@absent])`), "0");
});

test("the bars of MPI time share a scale", () => {
  const xml = xmlOf(file("a.xml", halo({ reduce: 2 })), file("b.xml", halo({ reduce: 8 })));
  assert.deepEqual(values(xml, "//panel[@id='mpi-calls']//part/@width"), ["25", "100"]);
});

test("the least and the most carry their unit and their rank as data", () => {
  const xml = xmlOf(example("ipm/imbalance.ipm.xml"));
  const calls = "(//panel[@id='mpi-calls']//table)[1]";
  const least = `${calls}/column[@key = 'min_seconds']`;
  const cell = `${calls}/row[1]/cell[count(${least}/preceding-sibling::column) + 1]`;
  assert.deepEqual(values(xml, `${least}/@exact-unit | ${least}/@note-heading`), ["s", "Rank with least"]);
  assert.deepEqual(values(xml, `${cell}/@note | ${cell}/@note-exact`), ["rank 5", "5"]);
  assert.equal(value(xml, `${calls}/column[@key = 'bytes']/@exact-unit`), "B");
});

test("a column that is mostly blank says why", () => {
  const page = run(["report", "-o", "-", example("ipm/imbalance.ipm.xml")]).stdout;
  assert.match(page, /A blank under <b>Memory<\/b> means that the profiler did not record the memory/);
});

test("a run that lacks a figure gets a note in place of a blank column", () => {
  const xml = xmlOf(file("timed.txt", samples({ f: 30, g: 10 })), file("untimed.folded", "main;f 3\nmain;g 1\n"));
  assert.match(value(xml, "//panel[@id='top-functions']/note"), /^Time was not measured for these rows in untimed,/);
});

test("a row that a finding names is not cut", () => {
  const busy = Array.from({ length: 12 }, (_, i) => `main;f${i} ${6000 - i}\n`).join("");
  const memory = ["_int_malloc", "_int_free", "malloc", "calloc", "realloc", "free"];
  const slight = memory.map((name, i) => `main;${name} ${5000 - i}\n`).join("");
  const xml = xmlOf(file("app.folded", busy + slight));
  assert.match(value(xml, "//findings"), /_int_malloc/);
  assert.deepEqual(values(xml, `${HOTTEST}/row[position() > 7]/cell[1]`).slice(0, 2), ["f7", "_int_malloc"]);
});

test("the checks that one run passed are not claimed for another", () => {
  const xml = xmlOf(example("ipm/scaling/ranks-1.ipm.xml"), example("ipm/scaling/ranks-8.ipm.xml"));
  const passed = (label) => value(xml, `//side[@label = '${label}']/fold[@role = 'passed']/@title`);
  assert.equal(passed("ranks-1"), "Checks that passed: I/O");
  assert.match(passed("ranks-8"), /balance/);
});
