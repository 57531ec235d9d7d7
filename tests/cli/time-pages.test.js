// The pages show the model of time: real seconds, hotspots, and each worker's states.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, folder, json, near, report, run } from "../support/hpcbrief.js";
import { repeat, scheduled } from "../support/schedule.js";

const FAULT = "main;fill;asm_exc_page_fault@kernel;handle_mm_fault@kernel";
const UNLOCK = "_raw_spin_unlock_irqrestore@kernel";
const SEND = "main;PMPI_Send@libmpi.so.40";

const profile = (threads, options) => file("app.script", scheduled(threads, options));
const ranks = (each) =>
  folder(Object.fromEntries(each.map((it, i) => [`app.rank${i}.script`, scheduled([it], { pid: 500 + 100 * i })])));
const xml = (...inputs) => run(["report", ...inputs, "--format", "xml", "-o", "-"]).stdout;
const panel = (text, id) => text.match(new RegExp(`<panel id="${id}".*?</panel>`, "s"))[0];
const found = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const series = (text) => found(text, /<series name="([^"]*)"/g);

/** The name and the first time of each row. */
const rows = (text) =>
  text
    .split("<row")
    .slice(1)
    .map((row) => [row.match(/<cell[^>]*>([^<]*)/)[1], Number(Number(row.match(/exact="([^"]*)"/)?.[1]).toFixed(1))]);

test("a serial function leads a parallel one that has more samples but less of the run", () => {
  const team = { steps: [["run", 1, "main;solve"]], start: 3 };
  const input = profile(
    [
      {
        steps: [
          ["run", 3, "main;set_up"],
          ["run", 1, "main;solve"],
        ],
      },
      ...repeat(7, [team]),
    ],
    { cpus: 8 },
  );
  const text = xml(input);
  for (const id of ["top-functions", "function-times"])
    assert.deepEqual(rows(panel(text, id)), [["set_up", 3], ["solve", 1]]);
  assert.match(panel(text, "function-tree"), />ONE View time</);
  const [first] = report(input).tables.functions;
  assert.equal(first.name, "solve");
  near(first.self_seconds, (4 * 8) / 11, 0.01);
});

test("attainable speedups count a loop's seconds in its busiest thread", () => {
  const input = folder({
    "threads.csv": `Thread,Time (s),Binary (%)\n0,10,100\n${[1, 2, 3, 4, 5].map((i) => `${i},2,100\n`).join("")}`,
    "loops.csv":
      "Loop ID,Function,Level,Coverage (%),Max Time Over Threads (s),Speedup if fully vectorized\n" +
        "1,solve,Single,60,2,2\n",
  });
  const { metrics } = report(input);
  near(metrics.speedup_fully_vectorised, 1 / 0.7);
  near(metrics.attainable_fully_vectorised, 10 / 9);
  near(metrics.attainable_perfect_balance, 3);
  const text = xml(input);
  assert.match(panel(text, "potential-speedups"), /key="attainable_fully_vectorised"/);
  assert.doesNotMatch(panel(text, "potential-speedups"), /key="attainable_perfect_balance"/);
  assert.deepEqual(rows(panel(text, "loop-index"))[0], ["Loop 1", 2]);
});

test("a kernel function is divided among the ways into the kernel, and MPI's among the calls", () => {
  const steps = [
    ["run", 2, `${FAULT};${UNLOCK}`],
    ["run", 0.5, `main;write@libc.so.6;__x64_sys_write@kernel;${UNLOCK}`],
    ["run", 1, `${SEND};[unknown]@mca_btl_vader.so`],
    ["run", 0.5, `${SEND};event_base_loop@libevent.so.2;poll@libc.so.6`],
  ];
  const input = profile([{ steps }]);
  const hotspots = json(["export", "hotspots", input]).filter((row) => row.seconds > 0);
  assert.deepEqual(
    hotspots.filter((row) => !row.group).map((row) => [row.name, Number(row.seconds.toFixed(1))]),
    [["page faults", 2], ["MPI_Send", 1.5], ["I/O in the kernel", 0.5]],
  );
  const unlocking = hotspots.filter((row) => row.name === "_raw_spin_unlock_irqrestore");
  assert.deepEqual(
    unlocking.map((row) => [row.group, row.samples]),
    [
      ["page faults", 400],
      ["I/O in the kernel", 100],
    ],
  );
  assert.deepEqual(report(input).tables.mpi_calls.map((row) => row.call), ["MPI_Send"]);
});

test("the least time in a sampled call is that of a rank which never made it", () => {
  const input = ranks([
    { steps: [["run", 2, "main;solve"]] },
    {
      cpu: 1,
      steps: [
        ["run", 1, "main;solve"],
        ["run", 1, SEND],
      ],
    },
  ]);
  const [call] = report(input).tables.mpi_calls;
  assert.deepEqual([call.min_seconds, call.min_rank, call.max_rank], [0, 0, 1]);
});

test("time without a core shows by rank and by worker, and beside the efficiencies", () => {
  const steps = repeat(100, [["run", 0.015, "main;solve"], ["run", 0.005, SEND], ["ready", 0.02]]);
  const text = xml(ranks([{ steps, cpu: 0 }, { steps, cpu: 1 }]));
  for (const id of ["time-by-rank", "workers"])
    assert.deepEqual(series(panel(text, id)), ["Computation", "In MPI", "Core taken by other work"]);
  assert.deepEqual(found(panel(text, "time-by-rank"), />(\d+)\s%</g).slice(0, 2), ["38", "75"]);
  assert.match(panel(text, "activity"), /the 50\s% of the workers' time that has no samples/);
});

test("helpers are listed apart, and thousands of workers make a small panel", () => {
  const workers = repeat(2000, [{ steps: [["run", 0.05, "main;solve"]] }]);
  const helper = { name: "orted", pid: 9000, steps: [["run", 0.01, "main"]] };
  const text = panel(xml(profile([...workers, helper], { switches: false, cpus: 2048 })), "workers");
  assert.match(text, /1 helper thread.*>orted</s);
  assert.equal(rows(text).length, 17);
  assert.ok(text.length < 20_000, `${text.length} bytes`);
});

test("under a verdict on one thread's time, the bar says that it shows means", () => {
  const solve = ["run", 5, "main;solve"];
  const main = { steps: [solve, ["run", 5, "main;write_output;fprintf@libc.so.6"]] };
  const other = { steps: [solve, ["run", 5, "main;solve;gomp_team_barrier_wait_end@libgomp.so.1"]] };
  const verdict = (threads) => panel(xml(profile(threads, { period: 0.02 })), "verdict");
  assert.match(verdict([main, other]), /on the main thread.*mean of all threads/s);
  assert.doesNotMatch(verdict([main, main]), /mean of all threads/);
});

test("the legend of a bar in seconds has no milliseconds", () => {
  const input = profile([{ steps: [["run", 2, "main;solve"], ["run", 0.008, FAULT]] }], { period: 0.002 });
  assert.deepEqual(found(panel(xml(input), "verdict"), /<part [^>]*value="([^"]*).s"/g), ["2.0", "0.008"]);
});
