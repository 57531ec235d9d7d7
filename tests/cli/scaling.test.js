// One program at several sizes.
import assert from "node:assert/strict";
import test from "node:test";
import { file, json, near } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";
import { halo, side } from "../support/sides.js";

/** @type {(profiles: string[], ...options: string[]) => any} */
const scale = (profiles, ...options) =>
  json(["report", side("sizes", profiles), ...options]).comparison;

const amdahl = [8, 1, 4, 2].map((ranks) => halo({ ranks, compute: 90 / ranks, reduce: 10 }));

test("a fixed serial part gives a level Karp-Flatt figure, and Amdahl's law", () => {
  const { scaling, scaling_model: model, caveats } = scale(amdahl, "--scaling", "strong");
  assert.deepEqual(
    scaling.map((/** @type {any} */ size) => size.workers),
    [1, 2, 4, 8],
  );
  for (const size of scaling.slice(1)) {
    near(size.speedup, 100 / (10 + 90 / size.workers));
    near(size.serial_fraction, 0.1);
    near(size.global_efficiency / scaling[0].global_efficiency, size.efficiency);
    near(size.core_hours, (size.seconds * size.workers) / 3600);
  }
  near(model.serial_seconds, 10);
  near(model.doubled_seconds, 10 + 90 / 16);
  assert.deepEqual([model.advised_workers, model.guessed, caveats], [2, false, []]);
});

test("the fit is that of SciPy's nnls on relative errors", () => {
  const runs = [100, 56, 33, 22.5].map((wall, i) => halo({ ranks: 2 ** i, compute: wall - 2 }));
  const { scaling_model: model } = scale(runs);
  near(model.serial_seconds, 11.274895204297495);
  near(model.parallel_seconds, 88.67392112046204);
});

test("it names where scaling stops, and the call that fails to scale", () => {
  const [stops, fails] = scale(amdahl).findings;
  assert.deepEqual([stops.rule, fails.rule], ["stops-scaling", "fails-to-scale"]);
  assert.equal(fails.at.call, "MPI_Allreduce");
  near(fails.seconds, 10 - 10 / 8);
  const perfect = [1, 2, 4].map((ranks) => halo({ ranks, compute: 90 / ranks, reduce: 0.01 }));
  assert.deepEqual(scale(perfect).findings, []);
});

test("more workers that take longer are critical", () => {
  const runs = [halo({ ranks: 2 }), halo({ ranks: 4, compute: 4, reduce: 8 })];
  assert.equal(scale(runs).findings[0].severity, "critical");
});

test("weak scaling is guessed, the guess is called one, and equal sizes are pooled", () => {
  const runs = [halo({ ranks: 2 }), halo({ ranks: 8, reduce: 1 }), halo({ ranks: 8, reduce: 8 })];
  const { scaling, scaling_model: model } = scale(runs);
  assert.deepEqual([model.kind, model.guessed, scaling.length], ["weak", true, 2]);
  assert.match(model.text, /guessing weak scaling/);
  assert.doesNotMatch(scale(runs, "--scaling", "weak").scaling_model.text, /guess/);
  near(scaling[1].efficiency, 10 / 12);
  assert.equal(scale(amdahl).scaling_model.kind, "strong");
});

test("one size, or two programs, have no scaling", () => {
  const flat = scale([halo({}), halo({ reduce: 3 })], "--scaling", "strong");
  assert.deepEqual([flat.scaling, flat.caveats[0].rule], [undefined, "no-scaling"]);
  assert.equal(scale([halo({}), halo({ ranks: 8, command: "./lu" })]).scaling, undefined);
});

test("a thread that never left the CPU was off it for 0 s, and not for a rounding error", () => {
  const one = perfScript([
    { stack: "main;solve", count: 699, period: 2e6 },
    { stack: "main;setup", period: 2e6 },
  ]);
  const two = perfScript([...Array(700).keys()].map((i) => ({ stack: "main;solve", tid: 100 + (i % 2) })));
  const { comparison } = json(["report", file("one.txt", one), file("two.txt", two), "--scaling", "strong"]);
  assert.match(comparison.findings[1].text, /under ideal scaling it would take 0\ss\./);
});
