// Opens what each released format left in tests/fixtures/format-N/ (see scripts/freeze-format).
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { database } from "../support/centre.js";
import { embeddedLines } from "../support/embedded.js";
import { emptyTables, figuresOf, sqlLines } from "../support/frozen.js";
import { file, fixture, folder, root, run } from "../support/hpcbrief.js";

/**
 * The frozen figures that were wrong and have been corrected on purpose. `figure` matches
 * "LABEL metrics.KEY" or "LABEL TABLE.KEY", and `why` says what was wrong. Keep this list short.
 * @type {{figure: RegExp, why: string}[]}
 */
const CORRECTED = [
  { figure: /version-0\.98.* properties\.value$/, why: "It showed variables by prefix, and those may hold secrets." },
  {
    figure: /^4-halo (ranks\.io_seconds|categories\.(percent|seconds)|functions\.category)$/,
    why: "Calls such as stat() and fdatasync() were not counted as I/O.",
  },
];

const isCorrected = (figure) => CORRECTED.some((entry) => entry.figure.test(figure));

/** A migration may sum in another order. */
const isSame = (now, then) =>
  typeof then === "number"
    ? Math.abs(now - then) <= 1e-9 * Math.abs(then) + 1e-12
    : JSON.stringify(now) === JSON.stringify(then);

/** The frozen rows that no row of today holds. Rows may have moved or gained columns, and others been added. */
function lostRows(place, frozenRows, rows = []) {
  const unused = new Set(rows);
  return frozenRows.flatMap((frozen) => {
    const keys = Object.keys(frozen).filter((key) => !isCorrected(`${place}.${key}`));
    if (!keys.length) return [];
    let nearest = keys.map((key) => `${key} is gone`);
    for (const row of unused) {
      const changed = keys.filter((key) => !isSame(row[key], frozen[key]));
      if (!changed.length) return unused.delete(row) && [];
      if (changed.length < nearest.length) nearest = changed.map((key) => `${key} is ${row[key]}, not ${frozen[key]}`);
    }
    return [`${place}, row ${Object.values(frozen)[0]}: ${nearest.join("; ")}`];
  });
}

function assertKept(frozenRuns, runs) {
  const identity = ({ id, label, tags }) => ({ id, label, tags });
  assert.deepEqual(runs.map(identity), frozenRuns.map(identity));
  const lost = frozenRuns.flatMap(({ label, metrics, tables }, i) => [
    ...lostRows(`${label} metrics`, [metrics], [runs[i].metrics]),
    ...Object.entries(tables).flatMap(([name, rows]) =>
      lostRows(`${label} ${name}`, rows, runs[i].tables[name]).slice(0, 3),
    ),
  ]);
  assert.ok(!lost.length, `Frozen figures have changed:\n${lost.join("\n")}`);
}

/** All that SQLite knows of a schema, without the layout and comments of its statements. */
const schemaOf = (db) =>
  sqlLines(
    db,
    `SELECT 'table', name, wr, strict FROM pragma_table_list WHERE type = 'table' ORDER BY name;
     SELECT 'column', m.name, c.* FROM sqlite_master AS m, pragma_table_xinfo(m.name) AS c ORDER BY m.name, c.cid;
     SELECT 'index', m.name, iif(i.origin = 'c', i.name, i.origin) AS called, i."unique", i.partial, c.*
       FROM sqlite_master AS m, pragma_index_list(m.name) AS i, pragma_index_xinfo(i.name) AS c
       ORDER BY m.name, called, c.seqno;
     SELECT 'reference', m.name, k.* FROM sqlite_master AS m, pragma_foreign_key_list(m.name) AS k ORDER BY m.name;
     SELECT type, name, sql FROM sqlite_master WHERE type IN ('view', 'trigger') ORDER BY name;
     PRAGMA user_version; PRAGMA application_id; PRAGMA integrity_check`,
  );

for (const name of fs.readdirSync(fixture("")).filter((entry) => /^format-\d+$/.test(entry))) {
  const kept = (base) => gunzipSync(fs.readFileSync(fixture(`${name}/${base}.gz`)));
  const copy = () => file("runs.db", kept("runs.db"));
  const frozen = JSON.parse(kept("figures.json"));

  test(`the database and the page of ${name} fill every table`, () => {
    const db = copy();
    assert.deepEqual(emptyTables(db), []);
    const data = embeddedLines(String(kept("page.html")));
    const tables = sqlLines(db, "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name");
    const absent = tables.filter((table) => !data.includes(`{"table":"${table}"`));
    assert.deepEqual(absent, ["run", "seen", "source", "tag"], "a page has other lines for these, and no cache");
  });

  test(`store/formats/ has the schema of ${name}`, () => {
    const [made, released] = [path.join(folder(), "made.db"), copy()];
    sqlLines(made, `.read '${path.join(root, `store/formats/${name.split("-")[1]}.sql`)}'`);
    const statements = (db) => sqlLines(db, "SELECT sql FROM sqlite_master ORDER BY name");
    assert.deepEqual(statements(made), statements(released));
  });

  test(`a database of ${name} keeps its ids and figures, and reading leaves it unchanged`, () => {
    const db = copy();
    assertKept(frozen, figuresOf("--db", db, "@frozen=yes"));
    run(["site", "--db", db, "-o", folder()]);
    assert.ok(fs.readFileSync(db).equals(kept("runs.db")));
  });

  test(`writing to a database of ${name} gives it the schema of a new one`, () => {
    const [db, fresh] = [copy(), database([{}])];
    run(["merge", "--db", db, fresh]);
    assert.deepEqual(schemaOf(db), schemaOf(fresh), "store/schema/ and the migrations disagree");
    assertKept(frozen, figuresOf("--db", db, "@frozen=yes"));
  });

  test(`a page of ${name} keeps its ids and figures`, () => {
    const db = path.join(folder(), "runs.db");
    run(["ingest", "--db", db, fixture(`${name}/page.html.gz`)]);
    assertKept(frozen, figuresOf("--db", db, "@frozen=yes"));
  });
}

test("a changed or lost figure is noticed, and an added one is not", () => {
  const frozen = [{ name: "solve", seconds: 2 }];
  assert.deepEqual(lostRows("t", frozen, [{ name: "new" }, { name: "solve", seconds: 2, calls: 1 }]), []);
  assert.deepEqual(lostRows("t", frozen, [{ name: "solve", seconds: 2.1 }]), ["t, row solve: seconds is 2.1, not 2"]);
  assert.equal(lostRows("t", frozen, [{ name: "solve" }]).length, 1);
  assert.equal(lostRows("t", [...frozen, ...frozen], frozen).length, 1);
});
