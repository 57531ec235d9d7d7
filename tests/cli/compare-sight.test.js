// What one side of a comparison cannot see is not shown as zero.
import assert from "node:assert/strict";
import test from "node:test";
import { file, fixture, json, near, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";
import { halo, samples } from "../support/sides.js";

/** @param {string[]} profiles @param {string} [name] */
function compare(profiles, name = "app.txt") {
  const files = profiles.map((text) => file(name, text));
  const { tables, sides } = json(["compare", ...files]).comparison;
  return { tables, verdict: sides[1].text, xml: run(["compare", ...files, "-f", "xml"]).stdout };
}

/** The presence of the rows that have one, by name. @param {any[]} rows */
const oneSided = (rows = []) =>
  Object.fromEntries(rows.filter((row) => row.presence).map((row) => [row.name, row.presence]));

test("the kernel does not vanish from a side that was sampled without it", () => {
  const user = [{ stack: "main;touch", count: 400 }];
  const kernel = [
    { stack: "main;touch;clear_page@[kernel.kallsyms]", count: 300 },
    { stack: "main;write@/lib/libc.so.6;vfs_write@[kernel.kallsyms]", count: 300 },
  ];
  const whole = perfScript([...user, ...kernel, ...user]);
  const blind = whole
    .replaceAll("cpu-clock:", "cpu-clock:u:")
    .split(/(?<=\n\n)/)
    .filter((one) => !one.includes("kallsyms"));
  const { tables, xml } = compare([whole, blind.join("")]);
  assert.deepEqual([oneSided(tables.categories), oneSided(tables.functions)], [{}, {}]);
  const idle = tables.categories.find((/** @type {any} */ row) => row.name === "Idle");
  near(idle.before, 0.6, 0.002);
  near(idle.after, 0.6, 0.002);
  assert.equal(idle.detail, "or in the kernel");
  assert.match(xml, /could not have shown them: I\/O in the kernel, page faults\./);
  assert.doesNotMatch(xml.match(/<panel id="changed-stacks"[^]*?<\/panel>/)?.[0] ?? "clear_page", /clear_page/);
  assert.match(
    compare([whole, perfScript([...user, ...user]).replaceAll("cpu-clock:", "cpu-clock:u:")]).xml,
    /most of the difference: (I\/O|Page faults) \(-0.30\ss\), (I\/O|Page faults) \(-0.30\ss\)/,
  );
  assert.equal(oneSided(compare([whole, perfScript(user)]).tables.categories).System, "vanished");
});

test("a function may be among those that a side does not list, or cannot name", () => {
  const table = (/** @type {string} */ rows) => `Function,Time (s),Coverage (%)\n${rows}`;
  const gone = (/** @type {string} */ rows) =>
    oneSided(compare([table("a,7,70\nb,3,30\n"), table(rows)], "t.csv").tables.functions);
  assert.deepEqual([gone("a,7,70\n"), gone("a,7,95\n")], [{}, { b: "vanished" }]);
  const stripped = compare([samples({ step: 300 }), samples({ step: 300 }).replaceAll("step+0x1", "[unknown]")]);
  assert.equal(oneSided(stripped.tables.functions).step, undefined);
});

test("I/O that a side did not watch counts as computation on both", () => {
  const calls = [{ name: "MPI_Allreduce", seconds: 2 }, { name: "fwrite", seconds: 3 }];
  const { categories } = compare([ipmLog(4, { calls }), halo({})]).tables;
  const rows = categories.map((/** @type {any} */ row) => [row.name, row.detail, row.change]);
  assert.deepEqual(rows, [["Computation", "with I/O", 0], ["MPI", undefined, 0]]);
});

test("a call vanishes only from a tool that would have seen it", () => {
  const log = (/** @type {string[]} */ ...names) =>
    ipmLog(4, { command: "./ring", calls: names.map((name) => ({ name, seconds: 1 })) });
  const before = log("MPI_Allreduce", "MPI_Init", "MPI_File_write", "fwrite");
  const { tables } = compare([before, log("MPI_Allreduce", "MPI_File_write")]);
  assert.deepEqual([oneSided(tables.mpi_calls), oneSided(tables.io_calls)], [{ MPI_Init: "vanished" }, {}]);
  const mixed = json(["compare", file("ring.xml", before), fixture("mpip/concise.mpiP")]).comparison.tables;
  assert.deepEqual([mixed.mpi_calls.length, oneSided(mixed.mpi_calls)], [1, {}]);
});

test("a counter that one side did not count is named", () => {
  const sides = [{ PAPI_TOT_INS: 9e9, PAPI_L2_DCM: 5e6 }, { PAPI_TOT_INS: 9e9 }].map((counters) =>
    ipmLog(4, { counters }),
  );
  const { tables, xml } = compare(sides);
  assert.equal(tables.counters.length, 1);
  assert.match(xml, /could not have shown it: PAPI_L2_DCM\./);
});

test("idle time does not vanish from a side without an elapsed time", () => {
  const slept = samples({ step: 500 }).replace("100.499000", "103.000000");
  const { tables, xml } = compare([slept, samples({ step: 500 }).replaceAll(/ 100\.\d+:/g, "")]);
  assert.deepEqual(tables.categories.map((/** @type {any} */ row) => row.name), ["Binary"]);
  assert.match(xml, /could not have shown it: Idle\./);
});
