// Each rule of a comparison, where it fires and in a near miss.
import assert from "node:assert/strict";
import test from "node:test";
import { json, near, run } from "../support/hpcbrief.js";
import { halo, side } from "../support/sides.js";

/** Three runs that hardly vary. @type {(name: string, job?: Parameters<typeof halo>[0]) => string} */
const runs = (name, { compute = 98, ...job } = {}) =>
  side(name, [-0.01, 0, 0.01].map((noise) => halo({ compute: compute + noise, ...job })));

/** @param {number} ghz @param {number} [system] the seconds of 100 that are the kernel's */
const clocked = (ghz, system = 0) => ({ user: 100 - system, system, counters: { PAPI_TOT_CYC: ghz * 1e11 } });

/** One rank that takes 100 s, and two. @type {(compute: number, reduce: number) => string[]} */
const doubled = (compute, reduce) => [
  "report",
  side("sizes", [halo({ ranks: 1, compute: 100, reduce: 0 }), halo({ ranks: 2, compute, reduce })]),
  "--scaling=strong",
];

/** @type {(before: object, after: object, ...options: string[]) => string[]} */
const versus = (before, after, ...options) => ["compare", runs("a", before), runs("b", after), ...options];

/**
 * Rule, arguments where it fires, its seconds there, and near misses.
 * @type {[string, string[], number | null, ...string[][]][]}
 */
const CASES = [
  [
    "regression",
    versus({}, { compute: 102 }),
    4,
    versus({}, { compute: 100 }),
    versus({}, { compute: 102, command: "./halo -n 2" }),
  ],
  [
    "not-comparable",
    versus({ command: "./halo 1" }, { command: "./halo 2" }),
    null,
    versus({ host: "n1" }, { host: "n2" }),
  ],
  ["stops-scaling", doubled(63, 0), 13, doubled(62, 0)],
  ["fails-to-scale", doubled(50, 2.8), 2.8, doubled(50, 2.5)],
  [
    "slow-clock",
    versus(clocked(3), clocked(2.4)),
    19.6,
    versus(clocked(3), clocked(2.75)),
    versus(clocked(3), clocked(2.4, 20)),
    versus(clocked(2.4), clocked(3)),
  ],
];

/** @type {(rule: string, args: string[]) => any} */
function found(rule, args) {
  const { findings, caveats } = json(args).comparison;
  return [...findings, ...caveats].find((each) => each.rule === rule);
}

for (const [rule, fires, seconds, ...misses] of CASES)
  test(`${rule} fires, and spares a near miss`, () => {
    const finding = found(rule, fires);
    assert.ok(finding);
    if (seconds !== null) near(finding.seconds, seconds, 0.001);
    for (const miss of misses) assert.equal(found(rule, miss), undefined);
    assert.equal(found(rule, [...fires, "--ignore", rule]), undefined);
  });

test("a lower clock is told beside the times", () => {
  const { stdout } = run([...versus(clocked(3), clocked(2.4)), "-f", "markdown"]);
  assert.match(stdout, /b ran at a lower clock[^]*2\.40? GHz, and those of a at 3(\.00?)? GHz/);
});
