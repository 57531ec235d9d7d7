// ingest, runs, tag and remove, and the selectors that name stored runs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { columns, file, folder, json, report, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";

const DAY = 86_400;
const sql = (db, statement) => execFileSync("sqlite3", [db, statement], { encoding: "utf8" }).trim();
const labels = (db, ...selectors) => json(["runs", "--db", db, ...selectors]).map((job) => job.label);

const original = path.join(folder(), "runs.db");
run(["ingest", "--db", original, "--tag", "compiler=gcc", folder({
  "a-third.xml": ipmLog(4, { start: 1_700_000_000 + 40 * DAY }),
  "b-first.xml": ipmLog(2),
  "c-second.xml": ipmLog(4, { start: 1_700_000_000 + DAY, command: "./fft", username: "other" }),
})]);

/** A database of three runs, for one test to change. */
const database = () => file("runs.db", fs.readFileSync(original));

test("selectors pick runs in the order of their starts", () => {
  const { id } = json(["runs", "--db", original])[1];
  for (const [selector, expected] of Object.entries({
    "@compiler=gcc": "b-first c-second a-third",
    "@latest": "a-third",
    "@latest~2": "b-first",
    "@app=halo": "b-first a-third",
    "@ranks=4,user=other": "c-second",
    "@app=halo,latest~1": "b-first",
    "@date=2023-11": "b-first c-second",
    "@label=a-third,job=42": "a-third",
    [`@${id}`]: "c-second",
    [`@${id.slice(0, 6).toUpperCase()}`]: "c-second",
  }))
    assert.equal(labels(original, selector).join(" "), expected, selector);
});

test("a selector that matches nothing, or cannot be read, is named", () => {
  for (const selector of ["@latest~3", "@app=x' OR 1 --", "@app=%"])
    assert.ok(run(["report", "--db", original, selector], { status: 1 }).stderr.includes(selector));
  assert.match(run(["report", "--db", original, "@newest"], { status: 2 }).stderr, /'newest'.*@latest/);
  assert.match(run(["report", "@latest"], { status: 2 }).stderr, /HPCBRIEF_DB/);
});

test("selectors mix with files, in the order of the arguments", () => {
  const { runs } = json(["report", "@latest", ipmFile(), "@app=fft"], { env: { HPCBRIEF_DB: original } });
  assert.deepEqual(columns(runs, "label").flat(), ["a-third", "job", "c-second"]);
});

test("known data only gains the tags", () => {
  const db = database();
  const { stdout } = run(["ingest", "--db", db, "--tag", "mpi=4", file("renamed.xml", ipmLog(2))]);
  assert.match(stdout, /b-first +was already stored/);
  assert.equal(labels(db).length, 3);
  assert.deepEqual(report("--db", db, "@mpi=4").tags, { compiler: "gcc", mpi: "4" });
});

test("ingest stores the good inputs beside a bad one, but under --strict none", () => {
  const db = database();
  run(["ingest", "--db", db, "--strict", ipmFile(5), file("cut.xml", ipmLog(3).slice(0, -99))], { status: 1 });
  assert.equal(labels(db).length, 3);
  run(["ingest", "--db", db, ipmFile(5), file("bad.xml", "<ipm_job_profile>")], { status: 1 });
  assert.equal(sql(db, "SELECT count(*) FROM run UNION ALL SELECT count(*) FROM source"), "4\n4");
});

test("--into adds a source and keeps the id", () => {
  const db = database();
  const stacks = file("a.folded", "main;solve 30\n");
  run(["ingest", "--db", db, "--into", "@app=halo", stacks], { status: 1 });
  run(["ingest", "--db", db, "--into", "@latest", stacks]);
  const job = report("--db", db, "@latest");
  assert.deepEqual([job.id, job.sources.length], [report("--db", original, "@latest").id, 2]);
});

test("--no-detail drops the events and changes no report", () => {
  const [db, log] = [database(), ipmFile(8)];
  run(["ingest", "--db", db, "--no-detail", log]);
  assert.deepEqual(report("--db", db, "@ranks=8"), report(log));
  assert.match(run(["export", "map_calls", "--db", db, "@ranks=8"], { status: 1 }).stderr, /--no-detail/);
});

test("tag sets, replaces and takes off tags, and relabels", () => {
  const db = database();
  run(["tag", "--db", db, "@latest", "compiler=icx", "note=a=b", "--label", "new"]);
  run(["tag", "--db", db, "@app=fft", "--untag", "compiler"]);
  assert.deepEqual(report("--db", db, "@label=new").tags, { compiler: "icx", note: "a=b" });
  assert.deepEqual(labels(db, "@compiler=gcc"), ["b-first"]);
  for (const tag of ["ranks=3", "novalue", "=x", "a,b=c"]) run(["tag", "--db", db, "@latest", tag], { status: 2 });
});

test("remove wants --all for several runs, and leaves none of their rows", () => {
  const db = database();
  assert.match(run(["remove", "--db", db, "@app=halo"], { status: 1 }).stderr, /--all/);
  assert.match(run(["remove", "--db", db, "-n", "@app=halo"]).stdout, /b-first +would be removed/);
  run(["remove", "--db", db, "--all", "@app=halo"]);
  assert.deepEqual(report("--db", db, "@latest"), report("--db", original, "@app=fft"));
  run(["remove", "--db", db, "@latest"]);
  assert.doesNotMatch(sql(db, ".dump"), /^INSERT/m);
});

test("a newer or a foreign database is refused untouched", () => {
  const [newer, foreign] = [database(), path.join(folder(), "other.db")];
  sql(newer, "PRAGMA user_version = 999");
  sql(foreign, "CREATE TABLE run (x)");
  for (const [db, message] of [
    [newer, /Upgrade hpcbrief/],
    [foreign, /not an hpcbrief database/],
    [ipmFile(), /not an hpcbrief database/],
  ]) {
    const before = fs.readFileSync(db);
    for (const args of [["ingest", ipmFile()], ["runs"], ["remove", "@latest"]])
      assert.match(run([...args, "--db", db], { status: 1 }).stderr, message);
    assert.deepEqual(fs.readFileSync(db), before);
  }
});

test("reading makes no database, and changes none", () => {
  const [cwd, db] = [folder(), database()];
  assert.match(run(["runs", "--db", "typo.db"], { cwd, status: 1 }).stderr, /no database typo.db/);
  assert.deepEqual(fs.readdirSync(cwd), []);
  run(["runs", "--db", db]);
  run(["report", "--db", db, "@latest", ipmFile(), "-o", "-"]);
  assert.deepEqual(fs.readFileSync(db), fs.readFileSync(original));
});

test("a run that two selectors match counts once", () => {
  assert.deepEqual(labels(original, "@latest", "@app=halo"), ["a-third", "b-first"]);
  assert.match(run(["tag", "--db", database(), "@latest", "@app=halo", "a=b"]).stdout, /Changed 2 runs/);
});

test("--label names the files, or else the stored run, in a report", () => {
  const named = (...inputs) =>
    json(["report", "--db", original, "--label", "new", ...inputs]).runs.map((job) => job.label);
  assert.deepEqual(named("@latest"), ["new"]);
  assert.deepEqual(named("@latest", ipmFile()), ["a-third", "new"]);
});
