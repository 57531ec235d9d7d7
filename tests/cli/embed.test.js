// --embed-data, and the page on its way back in.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import zlib from "node:zlib";
import { file, fixture, folder, json, report, run } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";
import { embeddedLines } from "../support/embedded.js";

/** @param {...string} args */
const pageOf = (...args) => run(["report", "--embed-data", "-o", "-", ...args]).stdout;

const regions = [{ label: "solve", wall: 4, calls: [{ name: "MPI_Barrier", seconds: 0.1 + 0.2 }] }];
const log = ipmFile(4, { regions });
const page = pageOf(log);
const pageFile = file("sent.html", page);

/** The page with other data in it. @param {string | Uint8Array} packed */
const holding = (packed) =>
  file(
    "sent.html",
    page.replace(/(hpcbrief-data">)[^<]*/, `$1${Buffer.from(packed).toString("base64")}`),
  );

test("a page gives the same report, id and tables as its profile", () => {
  assert.deepEqual(report(pageFile), report(log));
  assert.equal(pageOf(pageFile), page);
  assert.equal(run(["export", "map_calls", pageFile]).stdout, run(["export", "map_calls", log]).stdout);
});

test("several runs come back apart, with their labels and tags", () => {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, "--label", "old", "--tag", "compiler=gcc", ipmFile(2)]);
  const both = file("both.html", pageOf("--db", db, "@latest", log));
  assert.deepEqual(json(["report", both]).runs, json(["report", "--db", db, "@latest", log]).runs);
  run(["ingest", "--db", db, both, pageFile, log]);
  assert.equal(json(["runs", "--db", db]).length, 2);
});

test("redacted pages of different runs stay different runs", () => {
  const db = path.join(folder(), "runs.db");
  const pages = [log, log, ipmFile(2)].map((input) => file("a.html", pageOf("--redact", input)));
  run(["ingest", "--db", db, ...pages]);
  assert.equal(json(["runs", "--db", db]).length, 2);
});

test("--no-detail leaves out only the events", () => {
  const small = file("small.html", pageOf("--no-detail", log));
  assert.deepEqual(report(small), report(log));
  assert.match(run(["export", "map_calls", small], { status: 1 }).stderr, /no data for map_calls/);
});

test("a page survives gzip, a pipe, and lines broken on the way", () => {
  const wrapped = page.replace(/(?<=hpcbrief-data">)[^<]*/, (data) =>
    data.replace(/.{76}/g, "$&\r\n"),
  );
  assert.deepEqual(json(["report", "-"], { input: zlib.gzipSync(wrapped) }).runs, [report(log)]);
});

test("a page of format 1 can be read", () => {
  const old = report(fixture("page/format-1.html"));
  assert.equal(old.metrics.ranks, 2);
  assert.deepEqual(old.tables.mpi_calls[0].seconds, 3);
});

test("a page without data, and data without a page, say what to do", () => {
  const plain = file("plain.html", run(["report", log, "-o", "-"]).stdout);
  assert.match(run(["report", plain], { status: 1 }).stderr, /without its data.*--embed-data/);
  const { stderr } = run(["report", "--embed-data", "-f", "json", log], { status: 2 });
  assert.match(stderr, /only an HTML page/);
});

/** @type {[string, string | RegExp, string, RegExp][]} */
const forgeries = [
  ["a later format", /"format":\d+/, '"format":99', /format 99.*Upgrade hpcbrief/],
  ["another table", '"table":"node"', '"table":"run"', /unknown table/],
  ["SQL for a column", '"joules"', '"joules]) VALUES (1); --"', /unknown column/],
  ["the owner for a column", '"joules"', '"source"', /unknown column/],
  ["text for a number", '[1,"node0",null]', '[1,"node0","x"]', /does not fit its column/],
  ["an infinite number", '[1,"node0",null]', '[1,"node0",1e999]', /does not fit its column/],
  ["a short row", '[1,"node0",null]', "[1]", /does not fit its table/],
  ["a repeated row", '[1,"node0",null]', "$&\n$&", /repeated or incomplete/],
  ["a huge id", '[1,"node0",null]', '[4e15,"node0",null]', /node\.id has an impossible/],
  ["a region inside itself", /\[(\d),0,"solve"/, '[$1,$1,"solve"', /region\.parent/],
  ["a node that is gone", /.*"table":"node".*\n.*\n/, "", /process\.node/],
  ["deep nesting", '[1,"node0",null]', "[".repeat(9999), /not what hpcbrief writes/],
  ["an endless line", "node0", "x".repeat(5e6), /more than a page may hold/],
  ["a table over and over", /.*"table":"node".*\n/, "$&".repeat(200), /repeats a table/],
  ["an empty run", /.*"run":.*\n/, "$&$&", /a run has no source/],
  ["an empty last run", /$/, '{"run":"late","tags":{}}\n', /a run has no source/],
  ["an unknown kind", '"mpi",', '"other",', /does not know/],
  ["no run", /\n[^]*/, "\n", /holds no run/],
];
for (const [name, old, forged, message] of forgeries)
  test(`data with ${name} is refused, and nothing of it is kept`, () => {
    const db = path.join(folder(), "runs.db");
    const text = embeddedLines(page).replace(old, forged);
    assert.notEqual(text, embeddedLines(page));
    const { stderr } = run(["ingest", "--db", db, holding(zlib.gzipSync(text)), ipmFile(2)], {
      status: 1,
    });
    assert.match(stderr, /sent\.html/);
    assert.match(stderr, message);
    assert.equal(json(["runs", "--db", db]).length, 1);
  });

test("cut data gives no figures", () => {
  const packed = zlib.gzipSync(embeddedLines(page));
  const cutPage = file("cut.html", page.slice(0, page.indexOf("hpcbrief-data") + 300));
  for (const cut of [holding(packed.subarray(0, -4)), cutPage])
    assert.match(run(["report", cut], { status: 1 }).stderr, /cut or damaged/);
});
