// The reports of examples/ are what tests/golden/ says. scripts/renew-golden rewrites those files.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { jsonOutline, xmlOutline } from "../support/golden.js";
import { example, root, run } from "../support/hpcbrief.js";

/** The arguments of each case, with paths below examples/. */
const CASES = {
  "compare-faster": "compare compare/O0 compare/O2",
  "compare-same": "compare compare/O2 compare/O2-again",
  counters: "report counters",
  "ipm-healthy": "report ipm/healthy.ipm.xml",
  "ipm-imbalance": "report ipm/imbalance.ipm.xml",
  "ipm-regions-and-io": "report ipm/regions-and-io.ipm.xml",
  "ipm-scaling": "report ipm/scaling",
  "ipm-tiny-messages": "report ipm/tiny-messages.ipm.xml",
  "maqao-like": "report maqao-like",
  mpip: "report mpip/ring.mpiP",
  nsys: "report nsys",
  "perf-churn": "report perf/churn.script.txt.gz",
  "perf-halo": "report perf/halo",
  "perf-spmv": "report perf/spmv-before.script.txt.gz",
  "perf-spmv-sides": "report perf/spmv-before.script.txt.gz perf/spmv-after.script.txt.gz",
  "perf-waves": "report perf/waves.script.txt.gz",
  "record-allocation": "report record/allocation",
  "record-healthy": "report record/healthy",
  "record-one-core": "report record/one-core",
  "record-uneven": "report record/uneven",
};

for (const [name, args] of Object.entries(CASES)) {
  for (const [format, outline] of Object.entries({ json: jsonOutline, xml: xmlOutline })) {
    test(`the ${format} of ${name} is as in tests/golden/`, () => {
      const golden = path.join(root, "tests/golden", `${name}.${format}.txt`);
      const actual = outline(run([...args.split(" "), "--format", format], { cwd: example("") }).stdout);
      if (process.env.RENEW_GOLDEN) fs.writeFileSync(golden, actual);
      const [lines, expected] = [actual, fs.readFileSync(golden, "utf8")].map((text) => text.split("\n"));
      const first = lines.findIndex((line, i) => line !== expected[i]);
      const where = `Line ${first + 1} differs. Run scripts/renew-golden, and read git diff.`;
      assert.equal(lines[first], expected[first], `${where}\n- ${expected[first]}\n+ ${lines[first]}`);
      assert.equal(lines.length, expected.length);
    });
  }
}

test("every profile in examples/ is in a golden case", () => {
  const inputs = Object.values(CASES).flatMap((args) => args.split(" ").slice(1));
  const isCovered = (name) => inputs.some((input) => name === input || name.startsWith(`${input}/`));
  const profiles = fs.readdirSync(example(""), { recursive: true }).filter((name) => /\.(xml|gz|csv|mpiP)$/.test(name));
  assert.deepEqual(profiles.filter((name) => !isCovered(name)), []);
});
