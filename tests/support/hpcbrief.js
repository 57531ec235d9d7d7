// Runs the real program, for the tests of commands and of pages.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const program = path.resolve(process.env.HPCBRIEF ?? path.join(root, "build/hpcbrief"));

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "hpcbrief-"));
process.on("exit", () => fs.rmSync(scratch, { recursive: true, force: true }));
delete process.env.HPCBRIEF_DB;

/**
 * A new folder that is removed when the tests end.
 * @param {Record<string, string | Uint8Array>} [files] contents by name; a name may hold folders
 */
export function folder(files = {}) {
  const made = fs.mkdtempSync(path.join(scratch, "t"));
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(made, name)), { recursive: true });
    fs.writeFileSync(path.join(made, name), content);
  }
  return made;
}

/**
 * The path of a new file in a folder of its own.
 * @param {string} name
 * @param {string | Uint8Array} content
 */
export const file = (name, content) => path.join(folder({ [name]: content }), name);

/** @param {string} name a path below tests/fixtures/ */
export const fixture = (name) => path.join(root, "tests/fixtures", name);

/** @param {string} name a path below examples/ */
export const example = (name) => path.join(root, "examples", name);

/**
 * @typedef {object} RunOptions
 * @property {number} [status] the exit status that the test expects; 0 unless given
 * @property {string} [cwd] a scratch folder unless given
 * @property {string | Uint8Array} [input] standard input
 * @property {Record<string, string>} [env] added to the environment
 */

/**
 * Runs hpcbrief, and fails the test unless it ends with the expected status.
 * @param {string[]} args
 * @param {RunOptions} [options]
 * @returns {{stdout: string, stderr: string}}
 */
export function run(args, { status = 0, cwd = scratch, input = "", env = {} } = {}) {
  const done = spawnSync(program, args, {
    cwd,
    input,
    env: { ...process.env, ...env },
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 120_000,
  });
  assert.doesNotMatch(done.stderr ?? "", /Sanitizer|runtime error:/);
  const end = done.status ?? done.signal ?? done.error;
  assert.equal(end, status, `hpcbrief ${args.join(" ")} ended with ${end}:\n${done.stderr}`);
  return done;
}

/**
 * What a command prints with `--format json`.
 * @param {string[]} args
 * @param {RunOptions} [options]
 */
export const json = (args, options) =>
  JSON.parse(run([...args, "--format", "json"], options).stdout);

/**
 * The JSON of the one run that `hpcbrief report ARGS` finds.
 * @param {...string} args
 */
export function report(...args) {
  const { runs } = json(["report", ...args]);
  assert.equal(runs.length, 1);
  return runs[0];
}

/** @param {{warnings: {code: string}[]}} reported a run's JSON */
export const warningCodes = (reported) => reported.warnings.map((warning) => warning.code);

/**
 * @param {number} actual
 * @param {number} expected
 * @param {number} [tolerance] nine digits unless given
 */
export function near(actual, expected, tolerance = 1e-9 * Math.abs(expected) + 1e-15) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/**
 * A source of numbers in [0, 1) that is the same on every run.
 * @param {number} seed
 */
export function random(seed) {
  const next = () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
  next();
  return next;
}

/**
 * Those members of each row, for comparing a table with what it should be.
 * @param {Record<string, unknown>[]} rows
 * @param {string} keys with blanks between them
 */
export const columns = (rows, keys) => rows.map((row) => keys.split(" ").map((key) => row[key]));
