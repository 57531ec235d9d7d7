// Runs real jobs under hpcbrief as an ordinary user, even where the tests themselves run as root.
import assert from "node:assert/strict";
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fixture, program } from "./hpcbrief.js";

const NOBODY = 65534;
export const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};

// Other tests run meanwhile, and a job that has to fight for its cores is rightly told only that.
try {
  os.setPriority(-10);
} catch {
  // Only root may, and the tests allow for some disturbance.
}

// The checkout may lie where only root may look. /var/tmp is on a disk, so that fsync() sleeps.
const home = fs.mkdtempSync("/var/tmp/hpcbrief-");
export const bin = path.join(home, "bin");
process.on("exit", () => fs.rmSync(home, { recursive: true, force: true }));
fs.chmodSync(home, 0o755);
fs.mkdirSync(bin);
fs.copyFileSync(program, path.join(bin, "hpcbrief"));

/** A new folder in which the user may write. */
export function workplace() {
  const made = fs.mkdtempSync(path.join(home, "w"));
  fs.chmodSync(made, 0o777);
  return made;
}

/** Builds tests/fixtures/programs/SOURCE into the user's PATH, as an ordinary optimised build. */
export const compile = (compiler, source, name, ...flags) =>
  execFileSync(compiler, ["-O2", "-g", ...flags, "-o", path.join(bin, name), fixture(`programs/${source}`)]);

const optionsFor = ({ cwd = workplace(), env = {}, ...rest }) => ({
  ...user,
  cwd,
  env: { PATH: `${bin}:${process.env.PATH}`, HOME: cwd, TMPDIR: cwd, ...env },
  ...rest,
});

/**
 * Runs a shell command as the user, and fails the test unless it ends with the expected status.
 * @param {string} command
 * @param {{cwd?: string, env?: Record<string, string>, input?: string, status?: number | string}} [options]
 */
export function sh(command, { status = 0, ...options } = {}) {
  const done = spawnSync("/bin/sh", ["-c", command], { ...optionsFor(options), encoding: "utf8", timeout: 240_000 });
  assert.doesNotMatch(done.stderr ?? "", /Sanitizer|runtime error:/);
  assert.equal(done.status ?? done.signal, status, `${command}\n${done.stderr}`);
  return done;
}

/** Starts a program as the user, in a process group of its own. */
export const start = (words, options = {}) =>
  spawn(words[0], words.slice(1), { ...optionsFor(options), detached: true });

/** Resolves to a started program's status or signal, and what it printed from here on. */
export async function finish(child) {
  let stdout = "";
  child.stdout.on("data", (text) => (stdout += text));
  const [status, signal] = await once(child, "close");
  return { end: status ?? signal, stdout };
}

/** The JSON of the run that `hpcbrief run` reports for a command. */
export function diagnose(command, { cwd = workplace(), ...options } = {}) {
  sh(`hpcbrief run -o report.json ${command}`, { cwd, ...options });
  return JSON.parse(fs.readFileSync(path.join(cwd, "report.json"), "utf8")).runs[0];
}

export const finding = (run, rule) => run.findings.find((each) => each.rule === rule);

/**
 * Whether other work on this machine took so much of the job's cores that no test of its time is fair.
 * The shares are means, and a rule fires if one of two workers loses a tenth of its time.
 */
export const wasDisturbed = (run) =>
  run.tables.time.filter((part) => part.state.endsWith("_core")).reduce((sum, part) => sum + part.percent, 0) > 4;

/** The findings of a run, without notes on its loops and what only tells of this machine's load. */
export const faultsOf = (run) =>
  run.findings
    .filter((each) => !(each.severity === "note" && /vectorisation|compiler-flags/.test(each.rule)))
    .map((each) => each.rule)
    .filter(
      (rule) =>
        !(
          wasDisturbed(run) &&
          /busy-node|shared-cores|imbalance|communication|runtime-overhead|serial-part|startup/.test(rule)
        ),
    );

const trial = spawnSync("perf", ["record", "-e", "cpu-clock:u", "-o", "-", "true"], optionsFor({}));

/** For the tests that need samples. */
export const sampling = { skip: trial.status === 0 ? false : "perf cannot record here for an ordinary user" };
