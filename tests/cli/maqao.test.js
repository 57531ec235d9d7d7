import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { example, file, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { experiment, FLAGS, layouts, SOLVE } from "../support/maqao.js";

/** @type {(rows: any[], ...keys: string[]) => any[][]} */
const pick = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));

/** @type {(reported: any, key: string) => string | undefined} */
const property = (reported, key) =>
  reported.tables.properties.find((/** @type {any} */ row) => row.key === key)?.value;

/** @type {(table: string, input: string) => any[]} */
const exported = (table, input) => json(["export", table, input]);

/** @param {Record<string, string>} files */
const runsOf = (files) => json(["report", folder(files)]).runs;

for (const version of Object.keys(layouts))
  test(`an experiment of ${version} gives every figure from its tables`, () => {
    const path = experiment(version);
    const reported = report(path);
    const expected = {
      wall_seconds: 11,
      profiled_seconds: 10,
      threads: 2,
      loops_percent: 68,
      innermost_loops_percent: 64,
      user_code_percent: 75,
      array_access_efficiency: 50, // the mean of the paths' 100 and 0, not the 75 of the AVG row
      speedup_no_scalar_integer: 1 / (1 - 0.08),
      speedup_fp_vectorised: 1 / (1 - 0.2),
      speedup_fully_vectorised: 1 / (1 - 0.3 - 0.08),
      speedup_only_fp: 1 / (1 - 0.2),
      loops80_fully_vectorised: 2,
      loops80_fp_vectorised: 1,
      speedup_perfect_flow: 1 / (1 - 0.08),
      speedup_perfect_runtime: 10 / 9,
      speedup_perfect_balance: 10 / 7.5,
    };
    for (const [key, value] of Object.entries(expected)) near(reported.metrics[key], value);
    assert.deepEqual([reported.label, reported.app, reported.command], ["exp", "my_app", "/opt/my_app -n 3"]);
    assert.deepEqual(warningCodes(reported), []);
    assert.equal(property(reported, "Maximal Frequency"), "2.4 GHz");
    assert.deepEqual(pick(reported.tables.functions, "symbol", "source", "category", "self_percent"), [
      [SOLVE, "solve.c:10-60", "Binary", 60],
      ["unknown_function", undefined, "OMP", 25],
      ["setup", "setup.c:5-9", "Binary", 15],
    ]);
    assert.deepEqual(pick(reported.tables.loops, "id", "parent", "self_percent", "total_percent", "cycles"), [
      [3, 1, 40, 40, 8],
      [4, 1, 16, 16, 4],
      [7, undefined, 8, 8, undefined],
      [1, undefined, 4, 60, undefined],
    ]);
    assert.deepEqual(pick(exported("thread_functions", path), "tid", "self_percent"), [[101, 55]]);
  });

test("loops are counted by coverage, with an edge in the smaller bucket, and by paths", () => {
  const { tables } = report(experiment("2.16"));
  assert.deepEqual(pick(tables.loop_profile, "innermost_percent", "outermost_percent").slice(0, 3), [
    [56, 0],
    [8, 0],
    [0, 4],
  ]);
  assert.deepEqual(
    pick(tables.path_profile, "bucket", "percent").filter(([, percent]) => percent),
    [["2", 40], ["5 to 8", 16], ["unknown", 8]],
  );
  assert.equal(tables.iteration_profile, undefined);
});

test("a curve names its loops by falling gain", () => {
  const points = exported("speedup_curves", experiment("2.16")).filter((row) => row.change === "no_scalar_integer");
  assert.deepEqual(pick(points, "loops", "id"), [[1, 4], [2, 3]]);
});

test("compiler issues are read by file, by module, or as MAQAO's own score", () => {
  const issues = "-march=(target) is missing. -funroll-loops is missing.";
  const byFile = report(experiment("2.16"));
  near(byFile.metrics.compiler_score, (60 * 50 + 15 * 100) / 75);
  assert.deepEqual(pick(byFile.tables.objects, "file", "self_percent", "issues", "compiler")[0], [
    "solve.c",
    60,
    issues,
    FLAGS,
  ]);
  const byModule = report(experiment("2.12"));
  assert.equal(byModule.metrics.compiler_score, undefined);
  assert.deepEqual(pick(byModule.tables.objects, "module", "self_percent", "issues"), [["my_app", 75, issues]]);
  const own = report(experiment("2026"));
  assert.equal(own.metrics.compiler_score, 25);
  assert.equal(property(own, "Experiment Type"), "MPI + OpenMP");
});

test("the run's variables are kept, but no secret", () => {
  const reported = report(experiment("2.16"));
  assert.equal(property(reported, "OMP_NUM_THREADS"), "2");
  assert.doesNotMatch(JSON.stringify(reported), /hush/);
});

test("runs come in the order of their numbers, under their names", () => {
  const times = (/** @type {number} */ seconds) => `time;profiled_time;\n${seconds};${seconds};\n`;
  const path = experiment("2.16", {
    "shared/run_10/expert_run.csv": times(3),
    "shared/run_2/expert_run.csv": times(5),
  });
  const { runs } = json(["report", path]);
  assert.deepEqual(pick(runs, "label").flat(), ["exp small", "exp run_2", "exp run_10"]);
  assert.deepEqual(runs.map((/** @type {any} */ one) => one.metrics.wall_seconds), [11, 5, 3]);
});

test("any one file of an experiment may be missing", () => {
  for (const name of Object.keys(layouts["2.16"])) {
    const path = experiment("2.16");
    fs.rmSync(`${path}/${name}`);
    assert.match(run(["report", path, "--format", "xml"]).stdout, /id="global"/, name);
  }
});

test("a table of no loops gives 0 % in loops and no speedup", () => {
  const { metrics } = report(
    experiment("2.16", { "shared/lprof_npsu_run_0/lprof_loops.csv": "loop_id;level;time_p;\n" }),
  );
  assert.equal(metrics.loops_percent, 0);
  assert.equal(metrics.speedup_fully_vectorised, undefined);
});

test("a damaged table of an experiment warns, and keeps its sound rows", () => {
  const name = "shared/lprof_npsu_run_0/lprof_loops.csv";
  const reported = report(experiment("2.16", { [name]: layouts["2.16"][name].replace("Single;8", "Single;x") }));
  assert.match(reported.warnings[0].text, /lprof_loops\.csv:5: column 7 \(time_p\)/);
  assert.equal(reported.tables.loops.length, 3);
});

test("the example's three tables make one run", () => {
  const { metrics, tables } = report(example("maqao-like"));
  near(metrics.loops_percent, 65.2);
  near(metrics.speedup_perfect_balance, 1.25);
  assert.deepEqual(pick(tables.functions, "name", "self_seconds")[5], ["write_field(char const*, int)", 1]);
  assert.deepEqual(pick(tables.iteration_profile, "bucket", "percent")[0], ["1 to 10", 7.5]);
});

test("a table gives the same result however it was saved", () => {
  const forms = [
    "Function,Time (s),Coverage (%)\nsolve,1234.5,75\nsetup,411.5,25\n",
    "\uFEFFMy run;;\r\n\r\nCOVERAGE (%);time(s);function\r\n25,0 %;411,5;setup\r\n;;\r\n75 %;1.234,5;solve\r\n" +
      "100;1646;Total\r\n",
    'function_name\ttime_s\n "solve" \t"1,234.5"\nsetup\t 411.5',
    "Function; Time\nsolve; 1234.5\nsetup; 411.5\ntotal; 1646\n",
    "Function,Time\nsolve,1234.5 s\nsetup,411.5s\nMeasured on Monday\n",
  ];
  for (const form of forms)
    assert.deepEqual(pick(report(file("f.csv", form)).tables.functions, "name", "self_seconds", "self_percent"), [
      ["solve", 1234.5, 75],
      ["setup", 411.5, 25],
    ]);
});

test("a faulty table is refused with its line and column", () => {
  /** @type {[string, RegExp][]} */
  const faults = [
    ["Function;Time (s)\na;1\nb;fast\n", /f\.csv:3: column 2 \(Time \(s\)\): "fast" is not a number/],
    ["Function;Coverage\na;140\n", /f\.csv:2: column 2 .* more than 100/],
    ["Function;Time\na;-1\n", /f\.csv:2: column 2 .* negative/],
    ["Function,Time\nf(a, b),1\n", /f\.csv:2: this row has 3 cells/],
    ["Loop;Level;Coverage\n1;deep;5\n", /f\.csv:2: column 2 .* no level/],
    ["Thread;Time;Binary (%)\n1;2;100\n1;2;100\n", /f\.csv:3: an earlier row/],
    ["Thread;Time;Binary;MPI\n1;900;500;400\n", /f\.csv:2: the categories add up to 900/],
    ["Function;Time\n", /has no row/],
  ];
  for (const [text, message] of faults)
    assert.match(run(["report", file("f.csv", text), "--format", "json"], { status: 1 }).stderr, message);
});

test("categories come by thread, as a page shows them, in seconds, or for the whole run", () => {
  const forms = [
    "Thread;Time (s);Binary (%);OpenMP (%)\n0;30;100;0\n1;10;20;80\n",
    "ID\tTime(s)\tBinary(%)\tOMP(%)\nNode a\t30\t80\t20\nProcess 7\t30\t80\t20\nThread 7\t30\t100\t0\n" +
      "Thread 8\t10\t20\t80\n",
    "Thread;Time (s);Binary (%);OMP (%)\n0;30;100;0\n1;10;20;80\nTotal;40;120;80\n",
    "Rank,Binary (s),OMP (s)\n0,30,0\n1,2,8\n",
    "Category,Time (s)\nBinary,24\nomp,6\n",
  ];
  for (const form of forms) {
    const { metrics, tables } = report(file("c.csv", form));
    assert.equal(metrics.profiled_seconds, 30);
    near(tables.categories[0].percent, 80);
    near(tables.categories[2].seconds, 6);
  }
});

test("a missing cell changes no other figure", () => {
  const threads = report(file("c.csv", "Thread,Time,Binary (%),OMP (%)\n0,30,100,0\n1,NA,20,80\n"));
  near(threads.metrics.user_code_percent, 60);
  const { tables } = report(file("f.csv", "Function,Coverage,Time Max (s)\na,60,7\ntotal,,3\n"));
  assert.deepEqual(pick(tables.functions, "name", "self_percent"), [["a", 60], ["total", undefined]]);
});

test("rows by thread are summed into functions", () => {
  const { metrics, tables } = report(file("f.csv", "Thread,Function,Time\n0,a,6\n0,b,4\n1,a,10\n"));
  assert.equal(metrics.threads, 2);
  assert.deepEqual(pick(tables.functions, "name", "self_percent", "self_seconds", "threads", "min_seconds"), [
    ["a", 80, 8, 2, 6],
    ["b", 20, 2, 1, 4],
  ]);
});

test("stand-alone LProf and CQA tables are joined by the loop's id", () => {
  const cqa =
    "Function name;Source file;Source lines;ID;Path ID;[L1] Nb cycles: max;[L1] Nb cycles if fully vectorized: max;\n" +
    "f;/src/f.c;3-5;12;1;8;2;\ncold;/src/f.c;9-9;13;1;1;1;\n";
  const alone = report(file("model.csv", cqa));
  assert.deepEqual(pick(alone.tables.loops, "source", "self_percent", "speedup_fully_vectorised")[0], [
    "f.c:3-5",
    undefined,
    4,
  ]);
  assert.equal(alone.metrics.speedup_fully_vectorised, undefined);
  const [joined] = runsOf({
    "a_cqa.csv": cqa,
    "lprof_loops_summary_xp_a.csv":
      "Loop ID;Module;Function Name;Level;Time Average (%);Time Max(s) [TID];\n12;app;f;Single;40;2.5 [77];\n",
  });
  assert.deepEqual(pick(joined.tables.loops, "id", "max_seconds"), [[12, 2.5]]);
  near(joined.metrics.speedup_fully_vectorised, 1 / 0.7);
});

test("expert_loops.csv is enough for the speedups, and a range gives its first figure", () => {
  const text = "ID;Level;Coverage (% app. time);CQA cycles;CQA cycles if FP only\nLoop 5;Single;50;8;4.00 - 2.00";
  near(report(file("expert_loops.csv", text)).metrics.speedup_only_fp, 1 / 0.75);
});

test("loose tables pair off by their names", () => {
  const functions = (/** @type {number} */ n) => `Function,Time\nf,${n}\n`;
  const loops = (/** @type {number} */ n) => `Loop,Function,Coverage\n1,f,${n}\n`;
  const runs = runsOf({
    "functions_a.csv": functions(1),
    "functions_b.csv": functions(2),
    "loops_a.csv": loops(10),
    "loops_b.csv": loops(20),
  });
  assert.deepEqual(
    runs.map((/** @type {any} */ one) => [one.label, one.tables.functions[0].self_seconds, one.metrics.loops_percent]),
    [["a", 1, 10], ["b", 2, 20]],
  );
});

/** The rows of a joined table, indented by depth, as "name: each run's coverage". */
function joinedRows(/** @type {string} */ name, /** @type {string[]} */ ...loops) {
  const runs = loops.map((rows) =>
    folder({
      "functions.csv": "Function,Coverage\nf,100\n",
      "loops.csv": `Loop,Parent,Function,Source,Coverage\n${rows}`,
    }),
  );
  const xml = run(["report", ...runs, "--format", "xml"]).stdout;
  const tree = xml.slice(xml.indexOf(`<tree name="${name}"`)).split("</tree>")[0];
  return tree.split("<row").slice(1).map((row, i, all) => {
    const depth = i - all.slice(0, i).join("").split("</row>").length + 1;
    const cells = [...row.matchAll(/<cell([^>]*?)(?:\/>|>(.*?)<\/cell>)/gs)];
    const texts = cells
      .filter(([, marks], n) => !n || marks.includes("main="))
      .map(([, , text = "-"]) => text.replace(/<.*?>/g, "").trim());
    return " ".repeat(depth) + texts.join(" ");
  });
}

test("inner loops meet their matches, even if one run lacks their outer loop", () => {
  const nest = "2,1,f,f.c:3-8,10\n3,2,f,f.c:4-5,40\n";
  assert.deepEqual(joinedRows("functions", `1,,f,f.c:1-9,5\n${nest}`, nest), [
    "f 100.00 100.00",
    " Loop 1 55.00 -",
    "  Loop 2 50.00 50.00",
    "   Loop 3 40.00 40.00",
  ]);
});

test("copies of a loop pair off by number in one build, and by time across builds", () => {
  const first = "1,,f,f.c:3-8,50\n2,,f,f.c:3-8,20\n";
  assert.deepEqual(joinedRows("loops", first, "1,,f,f.c:3-8,10\n2,,f,f.c:3-8,30\n"), [
    "Loop 1 50.00 10.00",
    "Loop 2 20.00 30.00",
  ]);
  assert.deepEqual(joinedRows("loops", first, "7,,f,f.c:3-8,30\n"), ["Loop 1 50.00 30.00", "Loop 2 20.00 -"]);
});

test("loops with times alone show them, and say what is missing", () => {
  const xml = run(["report", file("l.csv", "Loop,Time (s)\n1,6.25\n"), "--format", "xml"]).stdout;
  assert.match(xml, /6\.25[^]*share of the run is not known/);
});

test("loops that name each other as parent stay apart", () => {
  const { tables } = report(file("l.csv", "Loop,Parent,Coverage\n1,2,10\n2,1,5\n"));
  assert.deepEqual(pick(tables.loops, "parent", "total_percent"), [[undefined, 10], [undefined, 5]]);
});
