// Tables as people make them in a spreadsheet or a script.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, json, near, report, run } from "../support/hpcbrief.js";

/** @type {(text: string) => any} */
const read = (text) => report(file("t.csv", text));

/** @type {(text: string) => any[][]} */
const functions = (text) => read(text).tables.functions.map((/** @type {any} */ f) => [f.name, f.self_seconds]);

test("a time has the unit of its cell, or else of its heading", () => {
  const forms = [
    "Function,Time (ms)\na,2000\nb,500\n",
    "Function,Time [µs]\na,2e6\nb,5e5\n",
    "Function,self_time_ms\na,2000\nb,500\n",
    "Function,Time (sec)\ra,2\rb,0.5\r",
    'Function,"Time\n(ms)"\na,2 s\nb,500\n',
    "| Function | Time |\n|---|--:|\n| a | 2s |\n| b | 500 ms |\n",
  ];
  for (const form of forms) assert.deepEqual(functions(form), [["a", 2], ["b", 0.5]], form);
  const { metrics } = read("Rank,Compute (ms),MPI (ms)\nRank 0,3000,1000\nRank 1,3000,1000\n");
  assert.deepEqual([metrics.profiled_seconds, metrics.mpi_percent], [4, 25]);
});

test("totals and means are no functions, loops or threads", () => {
  const rows = "a,app,80\nb,app,20\n";
  const bodies = [
    `${rows}Sum,,100\n`,
    `${rows}Total,all,100\nAverage,,50\nMax,,80\n`,
    `${rows}Mean,,50\nTotal:,,100\n`,
    `${rows},,100\n`,
    `Grand Total,,100\n${rows}`,
  ];
  for (const body of bodies) assert.deepEqual(functions(`Function,Module,Time\n${body}`), [["a", 80], ["b", 20]], body);
  assert.equal(read("Loop,Coverage\n1,6\n2,40\nSum,46\n,46\n").metrics.loops_percent, 46);
  const threads = "Node,Thread,Time,Binary (%),OMP (%)\nmax,0,4,98,2\nmax,1,4,76,24\nMax,1,4,98,24\n";
  assert.equal(read(threads).metrics.threads, 2);
});

test("a function may be called sum, or have no name", () => {
  assert.deepEqual(functions("Function,Time\na,8\nsum,8\n,5\nmax,1\n"), [
    ["a", 8],
    ["sum", 8],
    ["unknown_function", 5],
    ["max", 1],
  ]);
});

test("a merged cell holds for the rows below it", () => {
  const tables = [
    "Node,Rank,Thread,Time,Binary (%)\nn1,0,0,9,100\n,,1,9,100\nn2,1,0,9,100\n,,1,9,100\n",
    "Node,Rank,Thread,Function,Time\nn1,0,0,a,9\n,,1,a,9\nn2,1,0,a,9\n,,1,a,9\nn2,1,_ALL,a,9\n",
  ];
  for (const table of tables) {
    const { metrics } = read(table);
    assert.deepEqual([metrics.hosts, metrics.ranks, metrics.processes, metrics.threads], [2, 2, 2, 4]);
  }
  assert.deepEqual(functions(tables[1]), [["a", 9]]);
});

test("parents give the levels, and a category may be spelt freely", () => {
  const { metrics, tables } = read("Loop,Parent,Coverage\n1,,1\n2,1,2\n3,2,40\n4,,8\n");
  assert.deepEqual(
    tables.loops.map((/** @type {any} */ loop) => loop.level),
    ["Innermost", "Single", "InBetween", "Outermost"],
  );
  near(metrics.innermost_loops_percent, 48);
  assert.equal(read("Function,Category,Time\na,openmp,1\n").tables.functions[0].category, "OMP");
  near(read("thread,time_s,binary_percent,omp_percent\n0,4,90,10\n").tables.categories[2].percent, 10);
});

test("a table that could be misread is refused with the reason", () => {
  /** @type {[string, RegExp][]} */
  const faults = [
    ["Function,Coverage\nmain,100\nsolve,80\n", /t\.csv: the functions add up to 180 %.* without its callees/],
    ["Loop,Coverage\n1,90\n2,88\n", /t\.csv: the loops add up to 178 %/],
    ["Thread,Binary,OMP\n0,0.98,0.02\n", /t\.csv:2: the categories add up to 1, as fractions/],
    ["Function,Coverage\na,0.8\nb,0.2\n", /t\.csv: the functions add up to only 1 %, as fractions/],
    ["Rank,Binary (%),Efficiency (%)\n0,90,85\n", /t\.csv:2: .* 175 % \(Binary, Efficiency\)/],
    ["Function,Time\na,80%\n", /t\.csv:2: column 2 .* a share and not a time/],
    ["Function,Time,Time\na,8,4\n", /t\.csv:1: column 3 .* column 2 has this heading too/],
    ["Run,Function,Time\nold,a,8\nnew,a,4\n", /t\.csv:3: column 1 .* another run/],
    ["Rank,Function,Time\n1,a,8\n2,b,4\n", /column 1 \(Rank\): this column seems to number the rows/],
    ["Thread,Function,Time\n0,a,6\n,b,4\n", /t\.csv:3: column 1 .* empty, unlike the one above/],
    ["Level,Function,Coverage\nSingle,a,6\n", /t\.csv:2: this loop has no Loop ID/],
    ["Function,Duration\na,6\n", /t\.csv is a table without the columns/],
  ];
  for (const [text, message] of faults)
    assert.match(run(["report", file("t.csv", text), "--format", "json"], { status: 1 }).stderr, message);
});

test("processes that spend time in MPI are ranks, in the order of their nodes and ids", () => {
  const table = (/** @type {string} */ runtime) =>
    `Node,Process,Thread,Time,Binary (%),${runtime} (%)\n` +
    "n10,7,7,10,40,60\nn2,100,100,10,100,0\nn2,99,99,10,40,60\nn10,8,8,10,40,60\n";
  const { metrics, findings, tables } = read(table("MPI"));
  near(metrics.load_balance, 0.55);
  assert.deepEqual([findings[0].rule, findings[0].at.rank, findings[0].at.host], ["rank-imbalance", 1, "n2"]);
  assert.match(JSON.stringify(tables.properties), /Rank Numbers.*Not recorded/);
  assert.equal(read(table("OMP")).metrics.ranks, undefined);
});

test("functions alone give the run's time, so two such tables can be compared", () => {
  assert.equal(read("Function,Time,Coverage\na,6,30\nb,4,20\n").metrics.profiled_seconds, 20);
  const sides = [10, 4].map((seconds) => file(`${seconds}.csv`, `Function,Time\na,${seconds}\nb,5\n`));
  near(json(["compare", ...sides]).comparison.sides[1].ratio, 9 / 15);
});

test("each library of the user's own has a colour, and the room of the empty categories", () => {
  const path = file("t.csv", "Thread,Time,Binary (%),liba.so (%),libb.so (%)\n0,4,50,30,20\n");
  const xml = run(["report", path, "--format", "xml"]).stdout;
  const colours = new Set(
    [...xml.matchAll(/<part [^>]*colour="([^"]*)"[^>]*>(lib.\.so)/g)].map(([, colour, name]) => `${name} ${colour}`),
  );
  assert.deepEqual([...colours], ["liba.so library-1", "libb.so library-2"]);
  const headings = xml.split('<tree name="categorization"')[1].split("<row")[0];
  assert.match(headings, /Binary[^]*libb\.so/);
  assert.doesNotMatch(headings, /Pthread/);
});

test("a row of units below the heading is a part of it", () => {
  const forms = [
    "Function,Time\n,ms\na,2000\nb,500\n",
    "My run\r\nFunction;Self;Coverage;Calls\r\n-;[s];[%];count\r\na;2;80;1\r\nb;0,5;20;1\r\n",
    "Function,Time (ms),Coverage (%)\nunit,(msec),%\na,2000,80\nb,500,20\n",
    "Function,time_s\n,seconds\na,2\nb,0.5\n",
  ];
  for (const form of forms) assert.deepEqual(functions(form), [["a", 2], ["b", 0.5]], form);
  assert.equal(read("Function,Time\n,%\na,80\nb,20\n").tables.functions[0].self_seconds, undefined);
  assert.equal(read("Rank,Compute,MPI\n,ms,ms\n0,3000,1000\n1,3000,1000\n").metrics.profiled_seconds, 4);
  for (const heading of ["Time (s)", "time_s"])
    assert.match(
      run(["report", file("t.csv", `Function,${heading}\n,ms\na,2\n`)], { status: 1 }).stderr,
      /t\.csv:2: column 2/,
    );
});

test("loops may have names for ids", () => {
  const table = "Loop ID,Parent,Function,Coverage (%)\nL7,outer,f,40\nM7,outer,f,30\nouter,none,f,20\n";
  const loops = read(table).tables.loops.map((/** @type {any} */ loop) => [
    loop.id,
    loop.source,
    loop.level,
    loop.self_percent,
  ]);
  assert.deepEqual(loops, [[7, "L7", "Innermost", 40], [2, "M7", "Innermost", 30], [1, "outer", "Outermost", 20]]);
  assert.match(run(["report", file("t.csv", `${table}7,,g,5\n`)], { status: 1 }).stderr, /t\.csv:5: .*all loops names/);
});
