// The figures of a database or page, as scripts/freeze-format keeps them and formats.test.js checks them.
import { execFileSync } from "node:child_process";
import { json } from "./hpcbrief.js";

/** The tables that JSON leaves to `export`, and that alone show some of the stored rows. */
const EXPORTED = `lines folded thread_functions loop_paths counter_scopes counter_intervals traffic senders map_calls
  tool_costs`.split(/\s+/);

/**
 * The id, label, tags, metrics and tables of each run that the arguments name. Labels must differ.
 * @param {...string} args
 */
export function figuresOf(...args) {
  const runs = json(["report", ...args]).runs.map(({ id, label, tags, metrics, tables }) => {
    return { id, label, tags, metrics, tables };
  });
  for (const name of EXPORTED)
    for (const { run, ...row } of json(["export", name, ...args]))
      (runs.find(({ label }) => label === run).tables[`export ${name}`] ??= []).push(row);
  return runs;
}

/** The rows of a query, each as one line. @param {string} db @param {string} query */
export const sqlLines = (db, query) =>
  execFileSync("sqlite3", ["-bail", db, query], { encoding: "utf8" }).split("\n").filter(Boolean);

/** @param {string} db */
export const emptyTables = (db) =>
  sqlLines(db, "SELECT name FROM sqlite_master WHERE type = 'table'").filter(
    (name) => !sqlLines(db, `SELECT 1 FROM [${name}] LIMIT 1`).length,
  );
