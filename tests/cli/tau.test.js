// TAU's profiles, as a folder of threads and as merged XML.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { columns, file, fixture, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

/** One thread's file. A timer is [name, calls, exclusive seconds, inclusive seconds, group]. */
function thread(timers, { metric = "TIME", started = 1.7e9, events = [] } = {}) {
  const scale = metric === "TIME" ? 1e6 : 1;
  const facts = {
    Hostname: "cn1",
    Executable: "/home/dara/heat",
    "Starting Timestamp": started * 1e6,
    "TAU Version": "2.33",
  };
  return [
    `${timers.length} templated_functions_MULTI_${metric}`,
    `# Name Calls Subrs Excl Incl ProfileCalls # <metadata>${Object.entries(facts)
      .map(([name, value]) => `<attribute><name>${name}</name><value>${value}</value></attribute>`)
      .join("")}</metadata>`,
    ...timers.map(
      ([name, calls, own, whole = own, group = "TAU_USER"]) =>
        `"${name}" ${calls} 0 ${own * scale} ${whole * scale} 0 GROUP="${group}" `,
    ),
    "0 aggregates",
    `${events.length} userevents`,
    ...events,
    "",
  ].join("\n");
}

const ROOT = ".TAU application",
  SOLVE = "void solve(double *, int) C [{/home/dara/heat.c} {10,1}-{30,1}]  ";
const rank = (work, options) =>
  thread(
    [
      [ROOT, 1, 1, 10],
      [SOLVE, 5, work],
      ["MPI_Allreduce()  ", 5, 9 - work, 9 - work, "MPI"],
    ],
    options,
  );
const ranks = (...files) => folder(Object.fromEntries(files.map((content, i) => [`profile.${i}.0.0`, content])));
const text = (input) => run(["report", input, "-f", "text", "-o", "-"]).stdout.replace(/\s+/g, " ");
const folded = (input) => run(["export", "folded", input]).stdout.trim().split("\n").sort();

test("a folder is one run, and so are its files when they are named", () => {
  const events = ['"Message size for all-reduce" 5 64 8 16 0'];
  const input = ranks(rank(8, { events }), rank(2, { events }));
  const { app, started, metrics, tables, cause } = report(input);
  assert.deepEqual([app, started, metrics.ranks, metrics.wall_seconds], ["heat", "2023-11-14T22:13:20Z", 2, 10]);
  assert.deepEqual(columns([tables.functions[0]], "name source self_seconds visits"), [
    ["solve", "/home/dara/heat.c:10-30", 10, 10],
  ]);
  assert.deepEqual(columns(tables.mpi_calls, "call calls seconds bytes"), [["MPI_Allreduce", 10, 8, 160]]);
  assert.deepEqual([cause.rule, cause.seconds], ["rank-imbalance", 3]);
  assert.deepEqual(report(...fs.readdirSync(input).map((name) => path.join(input, name))).tables, tables);
});

test("the top-down tree has the visits of each call path", () => {
  const timers = [["main", 1, 1, 10], ["a", 2, 2, 6], ["b", 7321, 7],
    ["main => a", 2, 2, 6], ["main => a => b", 7000, 4], ["main => b", 321, 3]];
  const input = ranks(thread(timers), thread(timers));
  assert.deepEqual(columns(json(["export", "top_down", input]), "depth name visits"),
    [[0, "main", 2], [1, "a", 4], [2, "b", 14000], [1, "b", 642]]);
  assert.match(run(["report", input, "-o", "-"]).stdout, /id="calls-down".*>14(\.0)?.k</s);
});

test("call paths repeat no time, and get back the callers that are certain", () => {
  const input = ranks(
    thread([
      ["main", 1, 1, 10],
      ["a", 1, 2, 6],
      ["b", 2, 4, 7],
      ["c", 2, 3],
      ["main => a", 1, 2, 6],
      ["a  => b", 1, 3, 4],
      ["main => b", 1, 1, 3],
      ["b => c", 2, 3],
      ["c [ <n> = <4> ]", 2, 3, 3, "TAU_PARAM"],
    ]),
  );
  assert.deepEqual(folded(input), [
    "b;c 3000000",
    "main 1000000",
    "main;a 2000000",
    "main;a;b 3000000",
    "main;b 1000000",
  ]);
  const reported = report(input);
  assert.deepEqual(columns(reported.tables.functions, "name self_percent total_percent"), [
    ["b", 40, 70],
    ["c", 30, 30],
    ["a", 20, 60],
    ["main", 10, 100],
  ]);
  assert.deepEqual(warningCodes(reported), ["short-call-paths"]);
});

test("samples give the functions, and timers the calls", () => {
  const sample = "[SAMPLE] stencil [{heat.c} {12}]";
  const { tables, metrics } = report(
    ranks(
      thread([
        [ROOT, 1, 8, 10],
        ["MPI_Init()", 1, 2, 2, "MPI"],
        [`[CONTEXT] ${ROOT}`, 700, 0, 7],
        [sample, 700, 7],
        [`${ROOT} => [CONTEXT] ${ROOT} => ${sample}`, 700, 7],
        ["[SUMMARY] stencil [{heat.c}]", 700, 7],
      ]),
    ),
  );
  assert.deepEqual(columns(tables.functions.slice(0, 1), "name self_percent self_seconds samples"), [
    ["stencil", 100, 7, 700],
  ]);
  assert.deepEqual([metrics.mpi_percent, metrics.wall_seconds], [20, 10]);
});

test("a program that was not instrumented is no hot spot", () => {
  const words = text(
    ranks(
      thread([
        [ROOT, 1, 9.9, 10],
        ["MPI_Init()", 1, 0.1, 0.1, "MPI"],
      ]),
    ),
  );
  assert.match(words, /Unmeasured code.* tau_exec -ebs/);
  const { verdict, caveats } = report(ranks(thread([[ROOT, 1, 10]])));
  assert.doesNotMatch(verdict, /TAU application/);
  assert.deepEqual(
    caveats.map(({ rule }) => rule),
    ["uninstrumented"],
  );
});

test("an OpenMP worker idles in its root timer", () => {
  const loop = ["for (loop body) [OpenMP location: file:/home/dara/heat.c <5, 9>]", 1, 4, 4, "OpenMP"];
  const input = folder({
    "profile.0.0.0": thread([[ROOT, 1, 0, 10], ["load", 1, 6], loop]),
    "profile.0.0.1": thread([[ROOT, 1, 6, 10], loop]),
  });
  const { cause, tables } = report(input);
  assert.deepEqual(
    [cause.rule, cause.seconds, tables.functions[0].name],
    ["serial-part", 3, "for (loop body) @heat.c:5"],
  );
  assert.doesNotMatch(run(["report", input, "--redact", "-o", "-"]).stdout, /dara/);
});

test("each metric has a folder", () => {
  const { metrics, tables } = report(
    folder({
      "MULTI__PAPI_FP_OPS/profile.0.0.0": thread(
        [
          ["main", 1, 100, 4e9],
          ["solve", 1, 4e9 - 100],
        ],
        { metric: "PAPI_FP_OPS" },
      ),
      "MULTI__TIME/profile.0.0.0": thread([
        ["main", 1, 1, 2],
        ["solve", 1, 1],
      ]),
    }),
  );
  assert.deepEqual([metrics.wall_seconds, tables.counters[0].value], [2, 4e9]);
  const uneven = folder({
    "MULTI__PAPI_FP_OPS/profile.0.0.0": thread([["main", 1, 100]], { metric: "PAPI_FP_OPS" }),
    "MULTI__TIME/profile.0.0.0": rank(5),
    "MULTI__TIME/profile.1.0.0": rank(5),
  });
  assert.match(report(uneven).warnings[0].text, /lacks PAPI_FP_OPS for thread 0 of rank 1/);
  const lone = ranks(thread([["main", 1, 5]], { metric: "PAPI_FP_OPS" }));
  assert.match(run(["report", lone], { status: 1 }).stderr, /has counters but no time/);
});

test("files of an earlier run are left out, and missing or cut ones are noticed", () => {
  const stale = report(ranks(rank(5), rank(5), rank(1, { started: 1.7e9 - 60 })));
  assert.deepEqual([stale.metrics.ranks, warningCodes(stale)], [2, ["earlier-run"]]);
  const gap = report(folder({ "profile.0.0.0": rank(5), "profile.3.0.0": rank(4) }));
  assert.deepEqual(
    [gap.metrics.ranks, gap.metrics.ranks_declared, columns(gap.tables.ranks, "rank mpi_seconds")],
    [
      2,
      4,
      [
        [0, 4],
        [3, 5],
      ],
    ],
  );
  const cut = report(ranks(rank(5), rank(5).split('"MPI_')[0]));
  assert.match(cut.warnings[0].text, /profile\.1\.0\.0:4: the file ends after 2 of its 3 timers/);
  assert.match(run(["report", ranks("")], { status: 1 }).stderr, /no timers could be read/);
});

test("merged XML has its last snapshots, and none of its derived profiles", () => {
  const whole = fs.readFileSync(fixture("tau/tauprofile.xml"), "utf8");
  const { metrics, tables, warnings } = report(
    file("tauprofile.xml", whole.replaceAll("</profile_xml>\n", "</profile_xml>\n\0\0")),
  );
  assert.deepEqual([metrics.ranks, metrics.wall_seconds, warnings], [2, 4, []]);
  assert.deepEqual(columns(tables.functions.slice(0, 2), "name self_seconds"), [
    ["Grid<double>::relax(int)", 4.5],
    [ROOT, 2],
  ]);
  near(metrics.mpi_percent, 18.75);
  const [cut] = json(["report", file("tauprofile.xml", whole.slice(0, whole.lastIndexOf("<thread")))]).runs;
  assert.ok(warningCodes(cut).includes("truncated"));
});

test("MPI-IO inside another MPI call is I/O, in the bar as in the ranks", () => {
  const one = thread([
    [ROOT, 1, 2, 10],
    ["MPI_Finalize()", 1, 1, 8, "MPI"],
    ["MPI_File_open()", 1, 7, 7, "MPI"],
    ["MPI_Finalize() => MPI_File_open()", 1, 7, 7, "MPI"],
  ]);
  const { tables } = report(ranks(one, one));
  assert.deepEqual(
    tables.time.map(({ part, percent }) => [part, Math.round(percent)]),
    [
      ["computation", 20],
      ["io", 70],
      ["mpi_startup", 10],
    ],
  );
});

test("a loop that polls MPI does not hide uneven work", () => {
  const polling = (work) =>
    thread([
      [ROOT, 1, 0, 10],
      [SOLVE, 5, work],
      ["poll", 5, 0.9 * (10 - work)],
      ["MPI_Testany()  ", 5, 0.1 * (10 - work), 0.1 * (10 - work), "MPI"],
    ]);
  const uneven = text(ranks(...[9, 4, 4, 4].map(polling)));
  assert.match(uneven, /solve.* takes 9.0 s on rank 0, and 4.0 s on average/);
  assert.doesNotMatch(uneven, /Checks that passed:[^.]*balance/);
  assert.match(text(ranks(...[6, 6, 6, 6].map(polling))), /Checks that passed:[^.]*balance/);
});

test("a long source path is shortened beside its function, and kept for the CSV", () => {
  const source = "/home/dara/projects/heat-2026/src/solvers/heat.c";
  const input = file("profile.0.0.0", thread([[ROOT, 1, 1, 10], [SOLVE.replace("/home/dara/heat.c", source), 5, 9]]));
  assert.match(run(["report", input, "-o", "-"]).stdout,
    new RegExp(`data-note-exact="${source}:10-30".{0,400}<small>…/src/solvers/heat.c:10-30</small>`, "s"));
});

test("compare takes the files of two jobs as two sides, and names its page after them", () => {
  const job = (name, work) => [0, 1, 2].map((number) => [`${name}/profile.${number}.0.0`, rank(work)]);
  const files = Object.fromEntries([...job("before", 8), ...job("after", 6)]);
  const cwd = folder(files);
  const { runs } = json(["compare", ...Object.keys(files)], { cwd });
  assert.deepEqual(runs.map(({ label, metrics }) => [label, metrics.ranks]), [["before", 3], ["after", 3]]);
  run(["compare", ...Object.keys(files)], { cwd });
  assert.ok(fs.existsSync(path.join(cwd, "before-vs-after.html")));
});

test("a slow MPI_Init is start-up, and is not blamed on the messages", () => {
  const slowStart = thread([
    [ROOT, 1, 0, 10], [SOLVE, 5, 5.9], ["MPI_Init()  ", 1, 4, 4, "MPI"], ["MPI_Allreduce()  ", 5, 0.1, 0.1, "MPI"],
  ]);
  const { tables, findings, verdict } = report(ranks(slowStart, slowStart));
  assert.deepEqual(tables.time.map(({ part, seconds }) => [part, Number(seconds.toFixed(6))]),
    [["computation", 5.9], ["mpi_startup", 4], ["communication", 0.1]]);
  assert.deepEqual(findings, []);
  assert.match(verdict, /Starting and ending MPI takes 4(\.0)?.s/);
});

test("threads that idle during MPI_Init count as start-up too", () => {
  const region = "OpenMP_PARALLEL_REGION: solve [{heat.c} {12, 0}]";
  const input = folder({
    "profile.0.0.0": thread([[ROOT, 1, 0, 10], [region, 5, 1], ["MPI_Init()  ", 1, 9, 9, "MPI"]]),
    "profile.0.0.1": thread([[ROOT, 1, 9, 10], [region, 5, 1]]),
  });
  const { tables, verdict } = report(input);
  assert.deepEqual(tables.time.map(({ part, seconds }) => [part, Number(seconds.toFixed(6))]),
    [["computation", 1], ["mpi_startup", 9]]);
  assert.match(verdict, /Starting and ending MPI takes 9(\.0)?.s/);
});
