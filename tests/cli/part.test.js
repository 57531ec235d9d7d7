// --time and --focus: a part of a recording.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { columns, example, file, folder, json, near, program, report, run, warningCodes } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";
import { repeat, scheduled } from "../support/schedule.js";

const inState = ({ tables }, state) =>
  tables.time.filter((row) => row.state === state).reduce((sum, row) => sum + row.seconds, 0);
const rules = ({ findings }) => findings.map(({ rule }) => rule);
const hot = ({ tables }) => tables.functions.filter((row) => row.self_percent > 0).map(({ name }) => name);
const refusal = (status, ...args) => run(["report", "-f", "json", ...args], { status }).stderr.replace(/\s+/g, " ");

// Two seconds of reading, three asleep, and five of solving.
const STEPS = [
  ["run", 2, "main;load;fread@libc.so.6"],
  ["sleep", 3],
  ["run", 4, "main;solve;sweep"],
  ["run", 1, "main;solve"],
];
const recording = (options) => file("app.txt", scheduled([{ steps: STEPS }], options));

test("a stretch has its own length, shares and findings", () => {
  const input = recording();
  assert.deepEqual(rules(report(input)).sort(), ["blocked", "io-time"]);
  for (const time of ["5..", "5s..10", "5000ms..1min"]) {
    const part = report(input, "--time", time);
    assert.deepEqual(
      [hot(part), part.findings, part.metrics.samples, part.tables.functions[0].self_percent],
      [["sweep", "solve"], [], 1000, 80],
    );
    assert.deepEqual(
      [part.metrics.wall_seconds, part.part.from_seconds, part.part.to_seconds, part.part.recording_seconds],
      [5, 5, 10, 10],
    );
    near(part.part.percent, 500 / 7);
  }
});

test("a sleep that crosses an end of the stretch counts as far as it is inside", () => {
  for (const switches of [true, false])
    for (const [time, asleep, length] of [
      ["4..7", 1, 3],
      ["1..4", 2, 3],
      ["1..6", 3, 5],
    ]) {
      const part = report(recording({ switches }), "--time", time);
      near(part.metrics.wall_seconds, length);
      near(inState(part, "asleep"), asleep, 0.02);
      near(inState(part, "unseen"), 0, 0.02);
    }
});

test("a team's sleep and its waits for a core are cut too", () => {
  const team = file("app.txt", scheduled([{ steps: STEPS }, { steps: STEPS }]));
  near(inState(report(team, "--time", "3..7"), "asleep"), 2, 0.02);
  const crowded = [
    ["run", 4, "main;solve"],
    ...repeat(20, [
      ["ready", 0.1],
      ["run", 0.1, "main;solve"],
    ]),
  ];
  const input = file("app.txt", scheduled([{ steps: crowded }]));
  assert.deepEqual(rules(report(input, "--time", "..4")), []);
  const late = report(input, "--time", "4.05..7.05");
  assert.deepEqual(rules(late), ["busy-node"]);
  near(inState(late, "taken_core"), 1.5, 0.01);
});

test("a thread that ended before the stretch is no part of it", () => {
  const input = file("app.txt", scheduled([{ steps: [["run", 6, "main;solve"]] }, { steps: [["run", 1, "warm_up"]] }]));
  const part = report(input, "--time", "2..");
  assert.deepEqual([part.metrics.threads, part.findings], [1, []]);
});

test("each rank is cut by its own clock, and one without samples there is named", () => {
  const rank = (seconds, pid) => scheduled([{ steps: [["run", seconds, "main;solve"]], start: pid }], { pid });
  const job = folder({ "app.rank0.txt": rank(6, 100), "app.rank1.txt": rank(6, 200), "app.rank2.txt": rank(1, 300) });
  const part = report(job, "--time", "2..4");
  assert.deepEqual([part.metrics.ranks, part.metrics.samples, warningCodes(part)], [2, 800, ["idle-ranks"]]);
});

test("a focus has only the stacks through its functions, and blames nothing outside them", () => {
  for (const switches of [true, false])
    for (const pattern of ["solve", "^sol.e$", "nothing|solve"]) {
      const part = report(recording({ switches }), "--focus", pattern);
      assert.deepEqual(
        [hot(part), part.findings, part.metrics.wall_seconds, part.part.focus],
        [["sweep", "solve"], [], undefined, pattern],
      );
      near(inState(part, "working"), 5, 1e-6);
      assert.ok(!part.passed.includes("blocked"));
    }
  const both = report(recording(), "--focus", "sweep", "--time", "8..");
  assert.deepEqual([hot(both), both.metrics.samples], [["sweep"], 200]);
});

test("a focus takes a name as the page shows it, in folded stacks too", () => {
  const input = file("app.folded", "main;Grid::operator[](int);load 30\nmain;__flow_MOD_step 10\nmain;other 60\n");
  assert.deepEqual(columns(report(input, "--focus", "operator[](int)").tables.functions, "name self_percent")[0], [
    "load",
    100,
  ]);
  assert.equal(report(input, "--focus", "flow::step").part.percent, 10);
});

test("off-CPU samples have stacks but no times", () => {
  const asleep = (stack, period) =>
    perfScript([{ stack, event: "offcpu-time", period }]).replace("50.000000", "18446744069.414584");
  const running = perfScript([
    { stack: "main;load", count: 1000 },
    { stack: "main;solve", count: 1000 },
  ]);
  const input = file("app.txt", running + asleep("main;load;read@/lib/libc.so.6", 3e9) + asleep("main;nap", 9e9));
  const focus = report(input, "--focus", "load");
  near(inState(focus, "io"), 3, 0.01);
  near(focus.metrics.wall_seconds, 4, 0.01);
  const stretch = report(input, "--time", "1..");
  assert.deepEqual([warningCodes(stretch), inState(stretch, "io")], [["untimed-sleeps"], 0]);
});

test("samples that were lost outside the stretch do not count against it", () => {
  const input = file(
    "app.txt",
    perfScript([{ stack: "main", count: 2000 }]).replace(
      "app 100/100 50.500",
      "app 100/100 50.500: PERF_RECORD_LOST lost 900\n$&",
    ),
  );
  assert.deepEqual(
    [report(input, "--time", "..1").metrics.lost_samples, report(input, "--time", "1..").warnings],
    [900, []],
  );
});

test("what cannot be cut is refused, with the reason", () => {
  const input = recording();
  for (const time of ["5", "2-5", "1...5", "a..b", "-1..2", "10%..", "1,5..2"])
    assert.match(refusal(2, input, `--time=${time}`), /--time takes FROM\.\.TO/);
  assert.match(refusal(2, input, "--time", "5..2"), /does not end after it begins/);
  assert.match(refusal(1, input, "--time", "20.."), /no samples in --time 20\.\.\. The recording lasts 10\.000 s/);
  assert.match(refusal(1, input, "--focus", "Solve"), /no call stack through a function that matches 'Solve'/);
  assert.match(refusal(1, file("a.txt", "app 7 cycles: 401240 sweep (/opt/app)\n"), "--time", "1.."), /no time stamps/);
  assert.match(refusal(1, file("a.folded", "main;solve 3\n"), "--time", "1.."), /cannot be cut by --time.*folded/);
  assert.match(refusal(1, example("mpip"), "--focus", "solve"), /cannot be cut by --focus|could be read/);
  const database = path.join(folder(), "runs.db");
  run(["ingest", "--db", database, input]);
  assert.match(refusal(2, "--db", database, "@latest", "--time", "1.."), /is a stored run/);
  assert.match(run(["ingest", "--db", database, "--time", "1..", input], { status: 2 }).stderr, /no option --time/);
  assert.match(run(["compare", "--time", "1..2", input, input], { status: 2 }).stderr, /equally long/);
});

test("every format says that it shows a part, whatever its title", () => {
  const [input, cwd] = [recording(), folder()];
  for (const format of ["html", "text", "markdown", "xml"]) {
    const { stdout } = run(["report", input, "--time", "5..", "--label", "x", "--redact", "-f", format, "-o", "-"]);
    assert.match(stdout.replace(/\s+/g, " "), /shows only a part of the recording/, format);
  }
  assert.match(run(["report", input, "--time", "5.."], { cwd }).stdout, /shows only a part/);
  assert.ok(!fs.existsSync(path.join(cwd, "app.html")), "it does not replace the page of the whole run");
  assert.match(run(["export", "functions", input, "--focus", "solve"]).stderr, /only a part/);
  assert.equal(report(input).part, undefined);
});

test("a part that travels in a page is a run of its own, and is not compared with a whole", () => {
  const [input, cwd] = [recording(), folder()];
  run(["report", input, "--time", "5..", "--embed-data", "-o", "part.html"], { cwd });
  for (const source of ["part.html", input]) run(["ingest", "--db", "runs.db", source], { cwd });
  const { runs } = json(["report", "--db", "runs.db", "@app=app"], { cwd });
  assert.deepEqual(runs.map(({ metrics, part }) => [metrics.wall_seconds, part?.from_seconds]).sort(), [
    [10, undefined],
    [5, 5],
  ]);
  assert.match(
    run(["compare", input, "part.html", "-f", "text"], { cwd }).stdout.replace(/\s+/g, " "),
    /different parts/,
  );
});

test("each phase offers a command that reports it, also from within a part", () => {
  const rank = (pid) => scheduled([{ steps: STEPS }], { pid });
  const cwd = folder({ "it's $(x) rank0.txt": rank(100), "it's $(x) rank1.txt": rank(200) });
  const env = { ...process.env, PATH: `${path.dirname(program)}:${process.env.PATH}` };
  for (const options of [[], ["--time", "1..9.5"], ["--focus", "load|solve"]]) {
    const { phases } = report(cwd, ...options).tables;
    assert.ok(phases.length >= 4);
    for (const { command, samples, seconds, kind } of phases) {
      assert.equal(command !== undefined, kind > 0);
      if (!command) continue;
      const { metrics } = JSON.parse(
        spawnSync("sh", ["-c", `${command} -f json`], { cwd, env, encoding: "utf8" }).stdout,
      ).runs[0];
      near(metrics.samples, samples, 2);
      near(metrics.wall_seconds ?? seconds, seconds, 1e-6);
    }
  }
});

test("a part with little data does not blame the whole run", () => {
  const app = file("app.txt", perfScript([{ stack: "main;solve", count: 5000 }, { stack: "main;pack", count: 40 }]));
  const text = run(["report", app, "--focus", "pack", "-f", "markdown"]).stdout;
  assert.match(text, /Little data\.\W+The part that you chose lasted only .* Choose a larger part/);
});
