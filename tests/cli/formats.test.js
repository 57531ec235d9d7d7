// Opens what each released format left in tests/fixtures/format-N/ (see scripts/freeze-format).
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { database } from "../support/centre.js";
import { file, fixture, folder, json, run } from "../support/hpcbrief.js";

const frozen = fs.readdirSync(fixture("")).filter((name) => /^format-\d+$/.test(name));
const metrics = (...args) => json(["report", ...args]).runs.map((r) => [r.id, r.metrics]);
const sql = (db, query) => execFileSync("sqlite3", [db, query]).toString();
const COLUMNS = `SELECT m.name, c.name FROM sqlite_master AS m, pragma_table_info(m.name) AS c
  WHERE m.type = 'table' ORDER BY 1, 2`;

for (const name of frozen) {
  const kept = (base) => fs.readFileSync(fixture(`${name}/${base}`));
  const copy = () => file("runs.db", gunzipSync(kept("runs.db.gz")));
  const expected = JSON.parse(kept("runs.json"));

  test(`a database of ${name} is read unchanged, and can be written`, () => {
    const db = copy();
    const listed = json(["runs", "--db", db]);
    assert.deepEqual(listed, expected.map((row, i) => ({ ...listed[i], ...row })));
    run(["site", "--db", db, "-o", folder()]);
    assert.ok(fs.readFileSync(db).equals(gunzipSync(kept("runs.db.gz"))));
    const today = database([{}]);
    run(["merge", "--db", db, today]);
    assert.equal(sql(db, COLUMNS), sql(today, COLUMNS), "the schema changed without a migration");
  });

  test(`a page of ${name} gives the figures of that database`, () => {
    const db = path.join(folder(), "runs.db");
    run(["ingest", "--db", db, fixture(`${name}/page.html.gz`)]);
    assert.deepEqual(metrics("--db", db, "@frozen=yes"), metrics("--db", copy(), "@frozen=yes"));
  });
}
