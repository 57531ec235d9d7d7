// `compare`: verdicts, what changed, and what cannot be compared.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { example, file, folder, json, near, run } from "../support/hpcbrief.js";
import { repeat, scheduled } from "../support/schedule.js";
import { halo, samples, side } from "../support/sides.js";

/** @param {...string} args */
const compare = (...args) => json(["compare", ...args]).comparison;

/** @type {(rows: any[], name: string) => any} */
const named = (rows, name) => rows.find((row) => row.name === name);

/** @param {{rule: string}[]} items */
const rules = (items) => items.map((item) => item.rule);

/** @type {(name: string, walls: number[]) => string} */
const timed = (name, walls) =>
  side(
    name,
    walls.map((wall, i) => halo({ compute: 5 + (i % 3) / 100, reduce: wall - 5 - (i % 3) / 100 })),
  );

const old = timed("old", [10.1, 9.8, 10.4, 10.0, 9.9]);
const tuned = timed("new", [7.9, 7.2, 8.1, 7.5, 7.7]);

test("five against five gives SciPy's interval, and names the call", () => {
  const { sides, tables } = compare(old, tuned);
  assert.deepEqual([sides[0].verdict, sides[1].verdict], ["base", "faster"]);
  assert.equal(sides[1].runs.length, 5);
  near(sides[1].ratio, 0.764462387347);
  near(sides[1].low, 0.722681786759);
  near(sides[1].high, 0.80865846127);
  assert.equal(sides[1].text, "new is 24 % faster than old (19 to 28 %), mostly in MPI_Allreduce.");
  near(named(tables.mpi_calls, "MPI_Allreduce").change, -2.36);
  assert.equal(named(tables.mpi_calls, "MPI_Allreduce").evidence, "significant");
  assert.equal(named(tables.categories, "Computation").evidence, "noise");
});

test("a slowdown is a finding, and the tolerance says what matters", () => {
  const { findings } = compare(tuned, old);
  assert.deepEqual(rules(findings), ["regression"]);
  assert.equal(findings[0].at.call, "MPI_Allreduce");
  assert.equal(compare(tuned, old, "--tolerance", "50%").sides[1].verdict, "same");
  assert.match(run(["compare", old, tuned, "--tolerance", "0.05"], { status: 2 }).stderr, /5%/);
});

test("one run a side is observed, not tested, and copies add nothing", () => {
  const { sides, caveats } = compare(
    side("a", Array(3).fill(halo({}))),
    side("b", Array(3).fill(halo({ reduce: 2.5 }))),
  );
  assert.equal(sides[1].verdict, "untested");
  assert.equal(sides[1].low, undefined);
  assert.match(sides[1].text, /5 % more time.*observed, not tested/);
  assert.equal(sides[1].runs_to_confirm, 17);
  assert.deepEqual(rules(caveats), ["repeated-run", "repeated-run"]);
});

test("an outlier leaves it open, and is named", () => {
  const { sides, caveats } = compare(old, timed("busy", [11, 11.1, 19, 10.9, 11.05]));
  assert.equal(sides[1].verdict, "inconclusive");
  assert.ok(sides[1].runs_needed > 100);
  assert.match(sides[1].text, /22 % slower than old, but may be anything from 10 % faster to 66 % slower/);
  assert.match(caveats.find((/** @type {any} */ c) => c.rule === "outlier").text, /run2/);
});

test("of several sides the closest rival is named, and what would settle it", () => {
  const sides = [timed("gcc", [10, 11, 9]), timed("icx", [10.2, 11, 9.1]), timed("llvm", [9, 10.5, 8.5])];
  const text = run(["compare", ...sides, "-f", "text"]).stdout.replace(/\s+/g, " ");
  assert.match(text, /llvm looks the fastest of 3, but is too close to gcc/);
  assert.match(text, /over 100 runs of each side[^]*About \d+ runs of each side/);
});

test("the culprits and the idle time add up, however much the runs vary", () => {
  /** Waits `idle` seconds for a core, in short turns. @type {(work: number, idle: number) => string} */
  const busy = (work, idle) =>
    scheduled([{ steps: repeat(20, [["run", work / 20_000, "main;step"], ["ready", idle / 20]]) }], { period: 0.001 });
  const before = side("before", [1, 1.1, 0.9, 1, 9].map((idle, i) => busy(500 + i, idle)));
  const after = side("after", [0.5, 0.51, 0.52, 0.53, 0.54].map((idle, i) => busy(100 + i, idle)));
  assert.match(compare(before, after).sides[1].text, /faster.*mostly in step/);
});

test("the set-up tells what was not recorded, and what only some repetitions share", () => {
  const [a, b] = [100, 200].map((count) => file("a.txt", samples({ step: count })));
  const text = run(["compare", a, b, "-f", "text"]).stdout.replace(/\s+/g, " ");
  assert.match(text, /may differ too: .*compiler and flags/);
  /** @type {(name: string, hosts: string[]) => string} */
  const on = (name, hosts) => side(name, hosts.map((host, i) => halo({ host, reduce: 2 + i })));
  const { setup } = compare(on("a", ["n2", "n1"]), on("b", ["n7", "n7"])).tables;
  assert.deepEqual(setup[0].values, { a: "n1 | n2", b: "n7" });
  assert.deepEqual(compare(on("a", ["n2", "n1"]), on("b", ["n1", "n2"])).tables.setup, []);
});

test("seconds are compared, across a renamed binary and clones", () => {
  const { tables, caveats, sides } = compare(
    file("a.txt", samples({ "spmv._omp_fn.0": 600, dot: 300, pack: 100 }, "gcc.x")),
    file("b.txt", samples({ "spmv.extracted": 200, "dot.isra.0": 300, fuse: 50 }, "icx.x")),
  );
  near(named(tables.functions, "spmv").change, -0.4);
  assert.equal(named(tables.functions, "dot").change, 0);
  assert.equal(named(tables.functions, "pack").presence, "vanished");
  assert.equal(named(tables.functions, "fuse").presence, "new");
  assert.equal(sides[1].culprits[0].name, "spmv");
  assert.deepEqual(caveats, []);
});

test("a change that is spread widely is called so, and the folded rest has no false sum", () => {
  const flat = (/** @type {number} */ each) =>
    file("flat.txt", samples(Object.fromEntries([...Array(30).keys()].map((n) => [`f${n}`, each]))));
  const { stdout } = run(["compare", flat(10), flat(20), "--format", "text"]);
  assert.match(stdout, /No single cause explains/);
  assert.doesNotMatch(stdout, /mostly/);
  assert.match(stdout, /^ +16 more *$/m);
});

test("a caller that only one side's stacks show is not drawn as slower", () => {
  const whole = samples({ step: 500 }).replaceAll("\n\n", "\n\t40 _start+0x1 (/opt/solver)\n\n");
  const headless = whole.replaceAll(/\t4001 main.*\n/g, "");
  const xml = run(["compare", file("a.txt", headless), file("b.txt", whole), "-f", "xml"]).stdout;
  const panel = xml.match(/<panel id="changed-stacks"[^]*?<\/panel>/)?.[0] ?? "";
  assert.match(panel, /Moved between stacks/);
  assert.doesNotMatch(panel, /Twice the time/);
});

test("loops are matched by their source line", () => {
  const experiment = example("maqao-like");
  const { loops } = compare(experiment, experiment).tables;
  assert.match(loops[0].name, /^[\w.]+:\d+$/);
  assert.ok(loops.every((/** @type {any} */ loop) => loop.before > 0 && loop.change === 0));
});

test("real perf runs: a binary is not slower than itself, and -O2 speeds up smooth()", () => {
  const [O0, O2, again] = ["O0", "O2", "O2-again"].map((name) => example(`compare/${name}`));
  assert.match(compare(O2, again).sides[1].verdict, /same|inconclusive/);
  const { sides, tables } = compare(O0, O2);
  assert.equal(sides[1].verdict, "faster");
  assert.match(sides[1].text, /mostly in smooth/);
  assert.equal(named(tables.functions, "shuffle").evidence, "noise");
});

test("a different set-up warns, unless it was meant to differ", () => {
  const [a, b] = ["./halo -n 1", "./halo -n 2"].map((command) => file("x.xml", halo({ command })));
  const { caveats, tables, sides } = compare(a, b);
  assert.deepEqual(rules(caveats), ["not-comparable"]);
  assert.deepEqual(Object.values(tables.setup[0].values), ["-n 1", "-n 2"]);
  assert.notEqual(sides[0].label, sides[1].label);
  assert.deepEqual(compare(a, b, "--varying", "input").caveats, []);
  run(["compare", a, b, "--strict"], { status: 1 });
  assert.match(run(["compare", a, b, "--varying", "colour"], { status: 2 }).stderr, /compiler/);
});

test("sides that cannot be compared get the reason, and no number", () => {
  const solver = file("a.txt", samples({ spmv: 50 }));
  /** @type {[string, string, RegExp][]} */
  const cases = [
    [old, side("mixed", [halo({}), halo({ ranks: 8 })]), /not repetitions.*ranks = 4.* 8/],
    [solver, file("b.folded", "main;spmv 10\nmain;dot 5\n"), /no time in seconds/],
    [solver, file("b.txt", samples({ deflate: 50 }, "gzip")), /different programs/],
  ];
  for (const [base, other, reason] of cases) {
    const cwd = folder();
    const { stdout, stderr } = run(["compare", base, other], { status: 1, cwd });
    assert.match(stderr, reason);
    assert.deepEqual([stdout, fs.readdirSync(cwd)], ["", []]);
  }
});

test("files of different tools stay on their own sides", () => {
  const sampled = file("halo.txt", samples({ step: 500 }, "halo"));
  const { sides, tables } = compare(file("halo.xml", halo({})), sampled);
  near(sides[1].ratio, 0.05, 0.001);
  assert.equal(tables.categories, undefined);
});

test("stored runs mix with files, and --redact hides the names of sides", () => {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, "--tag", "branch=secret", old]);
  const { sides } = compare("--db", db, "@branch=secret", tuned);
  assert.equal(sides[0].label, "branch=secret");
  near(sides[1].ratio, 0.764462387347);
  const page = run(["compare", "--db", db, "@branch=secret", tuned, "--redact", "-o", "-"]).stdout;
  assert.doesNotMatch(page, /secret/);
});

test("findings that came or went are listed", () => {
  const [healthy, skewed] = ["healthy", "imbalance"].map((name) => example(`ipm/${name}.ipm.xml`));
  assert.ok(rules(compare(healthy, skewed).sides[1].came).includes("rank-imbalance"));
  assert.ok(rules(compare(skewed, healthy).sides[1].went).includes("rank-imbalance"));
  assert.deepEqual(compare(skewed, skewed).sides[1].came, []);
});

test("where a joined table lacks room, columns of zeros make way for those that differ", () => {
  const runs = ["O0/run3", "O2/run2"].map((name) => example(`compare/${name}.txt.gz`));
  const { stdout } = run(["report", "--format", "xml", ...runs]);
  const headings = stdout.match(/<tree name="categorization".*?<row/s)[0];
  const shown = [...headings.matchAll(/<column[^>]*>([^<]*)/g)].map((match) => match[1]);
  assert.deepEqual(["Binary", "System", "IO"].filter((name) => !shown.includes(name)), []);
  assert.ok(!shown.includes("String"));
});

test("the Functions tab pairs a clone with its function, and Flang's names with GNU's", () => {
  /** The figures of each run in the table's rows. @param {Record<string, number>[]} runs */
  const rows = (...runs) => {
    const xml = run(["compare", ...runs.map((each) => file("app.txt", samples(each))), "-f", "xml"]).stdout;
    const tree = xml.match(/<panel id="function-tree"[^]*?<\/tree>/)?.[0] ?? "";
    const hottest = xml.match(/<panel id="top-functions"[^]*?<\/table>/)?.[0] ?? "";
    assert.equal(hottest.match(/<row/g)?.length, 2); // main only calls them
    return tree.match(/<row [^>]*>\s*<cell[^>]*>[^<]*/g)?.map((row) => row.replace(/[^]*>/, ""));
  };
  assert.deepEqual(rows({ "f._omp_fn.0": 90, g: 10 }, { f: 60, g: 20 }), ["f._omp_fn.0", "g", "main"]);
  assert.deepEqual(rows({ __m_MOD_f: 90, g_: 10 }, { "_QMmPf..omp_par": 60, _QPg: 20 }), ["m::f", "g_", "main"]);
  const clones = rows({ "f._omp_fn.0": 90, "f._omp_fn.1": 10 }, { "f._omp_fn.0": 10, "f._omp_fn.1": 50 });
  assert.deepEqual(clones, ["f._omp_fn.0", "f._omp_fn.1", "main"]);
});
