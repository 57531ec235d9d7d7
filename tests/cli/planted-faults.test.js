// How often the first finding is the planted one, and how often a healthy run is warned.
// docs/accuracy.md has the figures. SEED=N tries other runs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FAULTS, HEALTHY, simulate } from "../support/faults.js";
import { folder, json, random } from "../support/hpcbrief.js";

const seed = Number(process.env.SEED ?? 1);

function diagnose(runs) {
  const files = Object.fromEntries(runs.map((run, i) => [`run${i}.${run.extension}`, run.text]));
  const reported = json(["report", "--each", folder(files)]).runs;
  assert.equal(reported.length, runs.length);
  return runs.map((run, i) => ({ ...run, findings: reported[i].findings }));
}

/** The first finding and its children. */
function leaders(findings) {
  const next = findings.findIndex((finding, i) => i && !finding.parent);
  return next < 0 ? findings : findings.slice(0, next);
}

const isFound = ({ rule, at, findings }) =>
  leaders(findings).some(
    (found) => found.rule === rule && Object.keys(at).every((key) => found.at[key] === at[key]),
  );

const describe = ({ kind, findings }) => `${kind}: ${findings.map((found) => `${found.rule} ${found.where}`)}`;

test("the planted cause and its culprit lead the report", (context) => {
  const runs = diagnose(simulate(FAULTS, 14, random(seed)));
  const missed = runs.filter((run) => !isFound(run));
  context.diagnostic(`${runs.length - missed.length} of ${runs.length} found`);
  missed.forEach((run) => context.diagnostic(describe(run)));
  assert.ok(runs.length >= 200 && missed.length <= 0.05 * runs.length);
});

test("no healthy run gets a warning", () => {
  const runs = diagnose(simulate(HEALTHY, 50, random(seed)));
  const warned = runs.filter((run) => run.findings.some((found) => found.severity !== "note"));
  assert.deepEqual(warned.map(describe), []);
});
