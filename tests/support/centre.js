// Databases and sites with a few runs in them.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { folder, run } from "./hpcbrief.js";
import { ipmLog } from "./ipm.js";

/**
 * The log of the nth job: it starts on day n, and spends a quarter of its time in MPI.
 * @param {number} n
 * @param {import("./ipm.js").Task} [task]
 */
export function jobLog(n, { ranks = 2, wall = 3600, ...task } = {}) {
  const calls = [{ name: "MPI_Allreduce", seconds: wall / 4, bytes: 8 }];
  return ipmLog(ranks, { job: `${9000 + n}`, start: 1_700_000_000 + n * 86400, wall, calls, ...task });
}

/**
 * A folder with job0.ipm.xml and so on.
 * @param {import("./ipm.js").Task[]} tasks
 * @param {number} [first]
 */
export const jobLogs = (tasks, first = 0) =>
  folder(Object.fromEntries(tasks.map((t, i) => [`job${first + i}.ipm.xml`, jobLog(first + i, t)])));

/**
 * The path of a new database that holds those jobs, alone in its folder.
 * @param {import("./ipm.js").Task[]} tasks
 * @param {number} [first]
 */
export function database(tasks, first = 0) {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, jobLogs(tasks, first)]);
  return db;
}

/** Every file below a folder, by its relative path. @param {string} root @returns {Map<string, string>} */
export function contents(root, below = "") {
  const entries = fs.readdirSync(path.join(root, below), { withFileTypes: true });
  return new Map(
    entries.flatMap((entry) => {
      const name = path.join(below, entry.name);
      if (entry.isDirectory()) return [...contents(root, name)];
      return [[name, fs.readFileSync(path.join(root, name), "utf8")]];
    }),
  );
}

/** What visitors can get of a site. @param {string} root */
export const published = (root) =>
  new Map([...contents(root)].filter(([name]) => !path.basename(name).startsWith(".")));

/** Fails unless every page is whole and its links lead to files. @param {string} root */
export function assertSound(root) {
  const files = published(root);
  for (const [name, text] of files) {
    if (name.endsWith(".json")) JSON.parse(text);
    else assert.match(text, /<\/(html|svg)>\s*$/, name);
    if (name.startsWith("runs/")) continue; // these come first, and link back
    for (const [, href] of text.matchAll(/<a href="([^"#]+)"/g)) {
      const target = path.join(path.dirname(name), href);
      assert.ok(files.has(target) || target === "index.html", `${name} links to ${href}`);
    }
  }
}
