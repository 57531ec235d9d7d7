// Figures and advice are called what they are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sampled } from "../support/faults.js";
import { file, folder, near, report, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";

/** @param {...string} args */
const page = (...args) => run([...args, "-o", "-"]).stdout;

const faults = perfScript(
  Object.entries({ touch: 960, fill: 40 }).map(([stack, count]) => ({
    stack,
    count,
    event: "page-faults",
    period: 10,
  })),
);

/** Four ranks that run for 0.97 of 3.9 seconds. */
const sleepers = folder(
  Object.fromEntries(
    [0, 1, 2, 3].map((rank) => [
      `app.rank${rank}.script`,
      sampled([{ work: 0.5, asleep: 2.93, mpi: 0.01, flux: 0.46 }], { hertz: 200, pid: 500 + rank }),
    ]),
  ),
);

test("samples of page faults are not called time, and pass no check", () => {
  const { verdict, passed } = report(file("app.txt", faults), "--event", "page-faults");
  assert.match(verdict, /^96\s% of the page-faults events are in touch\./);
  assert.deepEqual(passed, []);
  const both = report(folder({ "app.txt": faults, "app.xml": ipmLog(4, { wall: 100 }) }), "--one-run");
  assert.match(both.verdict, /compute for 98\s% of the time, so/);
});

test("ranks that mostly slept are not too short a run, and their CPU time is no wall time", () => {
  const { verdict, tables } = report(sleepers);
  assert.match(verdict, /^Rank 0 is asleep for 2\.9 of 3\.9 seconds/);
  assert.equal(tables.ranks[0].wall_seconds, undefined);
  near(tables.ranks[0].sampled_seconds, 0.97);
  const xml = page("report", sleepers, "-f", "xml");
  assert.match(xml, />Main thread</);
  assert.doesNotMatch(xml, /[">]Wall["<]/);
});

test("a phase in the kernel is named after its caller, if the stacks are sure of it", () => {
  const clear = "clear_page_erms@[kernel.kallsyms]";
  /** @param {string[]} stacks */
  const phases = (...stacks) =>
    report(file("app.txt", perfScript(stacks.map((stack) => ({ stack, count: 400 }))))).tables.phases.map(
      (/** @type {any} */ phase) => phase.name,
    );
  assert.deepEqual(phases(`touch;${clear}`, "solve"), ["touch > clear_page_erms", "solve"]);
  assert.equal(phases(`touch;${clear}`, "solve", `grow;${clear}`)[0], "clear_page_erms");
});

test("a sentence traces a compiler's symbol back to the source, and a table keeps it", () => {
  for (const [symbol, said] of [
    ["solve._omp_fn.0", "the parallel region in solve."],
    ["solve(int) [clone ._omp_fn.2]", "the parallel region in solve."],
    ["solve.omp_outlined", "the parallel region in solve."],
    ["L_solve_31__par_loop0_2_0", "the parallel region in solve."],
    ["solve.constprop.0", "solve."],
    [".omp_outlined..3", ".omp_outlined..3."],
    ["org.heat.part.Solver.step", "org.heat.part.Solver.step."],
  ]) {
    const { verdict, tables } = report(file("app.txt", perfScript([{ stack: `main;${symbol}`, count: 3000 }])));
    assert.ok(verdict.includes(`goes to ${said}`), verdict);
    assert.equal(tables.functions[0].symbol, symbol);
  }
});

test("the glossary has each term once", () => {
  const log = ipmLog(4, { counters: { PAPI_FP_OPS: 1e10, PAPI_TOT_CYC: 3e10 } }).replaceAll('gflop="0"', 'gflop="1"');
  const counted = page("report", file("job.xml", log));
  assert.match(counted, /<dt>Total gflop\/s<\/dt>\s*<dd>[^<]*<\/dd>\s*<\/div>/);
  for (const html of [counted, page("report", sleepers)]) {
    const terms = html.match(/<dt>[^<]*/g) ?? [];
    assert.deepEqual(terms, [...new Set(terms)]);
  }
});

test("the glossary explains one meaning once", () => {
  const profile = perfScript([{ stack: "main;a", count: 900 }, { stack: "main;b", count: 300 }]);
  const html = page("report", file("app.txt", profile));
  const meanings = (term) => html.match(new RegExp(`<dt>${term}</dt>(.*?)</div>`, "s"))[1].match(/<dd>[^<]*/g);
  assert.equal(meanings("With callees").length, 1);
  assert.equal(meanings("Coverage").filter((text) => /all threads|whole run|its functions/.test(text)).length, 1);
});
