// Score-P's and Scalasca's profiles.
import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { cubex, path } from "../support/cube.js";
import { columns, file, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

/** Four ranks for 20 s. Rank 2 is slow in `sweep`, but only where `solve` calls it. */
const UNEVEN = [
  path(
    "heat|measurement|artificial",
    0,
    path(
      "main",
      1,
      path("setup", { time: 1, PAPI_TOT_INS: 100, PAPI_TOT_CYC: 200 }, path("sweep", 2), path("MPI_File_read", 0.5)),
      path(
        "step",
        0.5,
        path("solve", 1, path("sweep", { time: [4, 4, 12, 4], visits: 50, PAPI_TOT_INS: 3000, PAPI_TOT_CYC: 1000 })),
        path("MPI_Send", { time: 0.5, visits: 10, bytes_sent: 80_000 }),
        path("MPI_Allreduce", { time: [9.5, 9.5, 1.5, 9.5], visits: 50, bytes_sent: 1600 }),
      ),
    ),
  ),
];

const profile = (roots, options) => file("profile.cubex", cubex(roots, options));
const uneven = (options) => profile(UNEVEN, { ranks: 4, ...options });
const named = (rows, name) => rows.find((row) => row.name === name);
const text = (input, ...more) => run(["report", input, "-f", "text", "-o", "-", ...more]).stdout.replace(/\s+/g, " ");
const table = (name, input) => json(["export", name, input]);

test("a profile gives ranks, functions, calls and counters", () => {
  const { app, metrics, tables, sources } = report(uneven());
  assert.deepEqual([app, sources[0].tool], ["heat", "Score-P 8.4"]);
  assert.deepEqual(columns([metrics], "wall_seconds ranks threads hosts ipc"), [[20, 4, 4, 2, 3100 / 1200]]);
  near(metrics.mpi_percent, 40);
  assert.deepEqual(columns([tables.functions[0]], "name self_seconds self_percent visits min_seconds max_seconds"), [
    ["sweep", 32, 40, 204, 6, 14],
  ]);
  assert.deepEqual(columns(tables.mpi_calls, "call calls seconds bytes"), [
    ["MPI_Allreduce", 200, 30, undefined],
    ["MPI_Send", 40, 2, 320_000],
  ]);
  assert.equal(tables.time.find(({ part }) => part === "io").seconds, 0.5);
  assert.deepEqual(columns(table("function_counters", uneven()).slice(0, 1), "function event value"), [
    ["sweep", "PAPI_TOT_INS", 12_000],
  ]);
  for (const key of ["samples", "sample_weight", "cpu_seconds"]) assert.equal(metrics[key], undefined, key);
});

test("the byte order, packing and way in change no figure", () => {
  const figures = ({ metrics, tables }) => ({ metrics, tables });
  const plain = figures(report(uneven()));
  assert.deepEqual(figures(report(uneven({ bigEndian: true }))), plain);
  assert.deepEqual(figures(report(uneven({ packed: true, bigEndian: true }))), plain);
  assert.deepEqual(figures(report(file("p.cubex.gz", gzipSync(cubex(UNEVEN, { ranks: 4 }))))), plain);
  assert.deepEqual(figures(json(["report", "-"], { input: cubex(UNEVEN, { ranks: 4 }) }).runs[0]), plain);
});

test("imbalance is blamed on the call path where it arises", () => {
  const { cause } = report(uneven());
  assert.deepEqual([cause.rule, cause.seconds], ["rank-imbalance", 6]);
  assert.match(text(uneven()), /Rank 2 .* extra time is in `?sweep`?, called from `?solve`? in `?step/);
});

test("an excess that is spread over small functions is blamed on their caller", () => {
  const parts = ["a", "b", "c", "d"].map((name) => path(name, [1, 3, 1, 1]));
  const roots = [path("main", 1, path("chemistry", 0, ...parts), path("MPI_Barrier", [8, 0, 8, 8]))];
  assert.match(text(profile(roots, { ranks: 4 })), /extra time is in `?chemistry/);
});

test("measured times are never worded as samples", () => {
  const page = run(["report", uneven(), "-o", "-"]).stdout.replace(/<(script|style)\b.*?<\/\1>/gs, "");
  const words = page.replace(/<[^>]*?(?: title="([^"]*)"[^>]*)?>/g, " $1 ");
  assert.deepEqual(words.match(/.{0,60}\bsampl(?!e-cpu).{0,40}/gi), null);
});

test("a worker's time outside parallel regions is waiting for the main thread", () => {
  const team = path(
    "!$omp parallel @main.c:9|openmp|parallel",
    0,
    path("!$omp for @main.c:10|openmp|loop", 3.9),
    path("!$omp implicit barrier @main.c:20|openmp|implicit barrier", 0.1),
  );
  const roots = [path("main", 0, path("read_mesh", [6, 0, 0, 0]), team)];
  const { metrics, cause, tables } = report(profile(roots, { threads: 4 }));
  assert.deepEqual([metrics.workers, metrics.ranks, cause.rule], [4, undefined, "serial-part"]);
  near(cause.seconds, 4.5);
  near(tables.time.find(({ part }) => part === "threads").seconds, 4.6);
});

test("tiny functions that distort the run are named", () => {
  const roots = (visits) => [
    path(
      "main",
      4,
      path("index", { time: 3, visits }),
      path("norm", { time: 2, visits: visits / 2 }),
      path("solve", { time: 11, visits: 200_000 }),
    ),
  ];
  const distorted = profile(roots(4e7));
  assert.deepEqual(columns(report(distorted).tables.tiny_functions, "name visits"), [
    ["index", 4e7],
    ["norm", 2e7],
  ]);
  assert.match(text(distorted), /distorted the run.* Leave out `?index`? and `?norm`?, with Score-P/);
  assert.doesNotMatch(text(profile(roots(4e5))), /distorted/);
});

test("a GPU's streams and Scalasca's idle threads are not counted as work", () => {
  const gpu = report(profile([path("main", [5, 0], path("kernel", [0, 50]))], { streams: 1 }));
  assert.deepEqual([gpu.metrics.wall_seconds, gpu.metrics.threads, warningCodes(gpu)], [5, 1, ["other-locations"]]);
  const idle = report(profile([path("main", { time: 5, omp_idle_threads: [0, 5] }, path("loop", 5))], { threads: 2 }));
  near(named(idle.tables.functions, "main").self_seconds, 5);
});

test("past the budget of cells, every thread's states and every function's extremes stay true", () => {
  const ranks = 512,
    each = (make) => Array.from({ length: ranks }, (_, rank) => make(rank));
  const kernels = Array.from({ length: 400 }, (_, k) =>
    path(
      `k${k}`,
      each((rank) => (1 + k + (rank === k ? 7 : 0)) / 1024),
    ),
  );
  const input = profile(
    [
      path(
        "main",
        0,
        ...kernels,
        path(
          "MPI_Wait",
          each((rank) => (rank + 1) / 2 ** 20),
        ),
      ),
    ],
    { ranks },
  );
  const smallest = named(table("functions", input), "k3");
  assert.deepEqual(columns([smallest], "threads min_seconds max_seconds"), [[ranks, 4 / 1024, 11 / 1024]]);
  for (const { rank, working_seconds } of table("workers", input))
    near(working_seconds, (80_200 + (rank < 400 ? 7 : 0)) / 1024);
  assert.ok(table("thread_functions", input).length <= 150_000);
});

test("--redact hides hosts and folders", () => {
  assert.doesNotMatch(run(["report", uneven(), "--redact", "--embed-data", "-o", "-"]).stdout, /dara|\bcn[01]\b/);
});

test("a cut or damaged file is refused with its reason", () => {
  const refusal = (bytes) => run(["report", file("profile.cubex", bytes), "-o", "-"], { status: 1 }).stderr;
  const edited = (name, change, options) =>
    cubex(UNEVEN, {
      ranks: 4,
      ...options,
      edit: (members) => members.map(([own, bytes]) => [own, own === name ? change(bytes) : bytes]),
    });
  const whole = cubex(UNEVEN, { ranks: 4 });
  assert.match(refusal(whole.subarray(0, 2048)), /profile\.cubex is cut or damaged: anchor\.xml is missing\. Copy/);
  assert.match(refusal(whole.subarray(0, -2000)), /anchor\.xml ends early/);
  assert.match(refusal(edited("1.data", (bytes) => bytes.subarray(0, -8))), /1\.data ends early/);
  assert.match(
    refusal(edited("1.data", (bytes) => bytes.fill(7, bytes.length - 9), { packed: true })),
    /1\.data has a row that does not unpack/,
  );
  assert.match(refusal(edited("1.index", (bytes) => bytes.fill(255, 18, 22))), /1\.index has more rows than/);
  const replacing = (from, to) => edited("anchor.xml", (bytes) => Buffer.from(String(bytes).replace(from, to)));
  assert.match(refusal(replacing('calleeId="1"', 'calleeId="99"')), /anchor\.xml makes no sense at line \d+/);
  assert.match(refusal(replacing("<cube ", '<!DOCTYPE cube [<!ENTITY a "b">]><cube ')), /makes no sense at line 2/);
  assert.match(refusal(replacing("<rank>3<", "<rank>4000000000<")), /more ranks or threads than the limit of 1000000/);
  assert.match(
    refusal(cubex(UNEVEN, { edit: () => [["notes.txt", Buffer.from("hello")]] })),
    /is an archive\. Unpack it/,
  );
});

/** Four ranks for 10 s. Those with less `work` go round a loop that polls for the rest. */
function pollingRanks(work) {
  const part = (share) => ({ time: work.map((own) => share * (10 - own)), visits: 2e6 });
  const loop = path("exchange", { ...part(0.2), visits: 5 },
    path("ready", part(0.3), path("MPI_Testany", part(0.25))), path("remaining", part(0.25)));
  return profile([path("main", 0, path("solve", work), loop)], { ranks: 4 });
}

test("the program's own loop around a polling call is waiting", () => {
  const { metrics, tables, cause } = report(pollingRanks([10, 4, 4, 4]));
  near(tables.time.find(({ part }) => part === "computation").seconds, 5.5);
  near(tables.time.find(({ part }) => part === "imbalance").seconds, 4.5);
  near(tables.ranks[1].polling_seconds, 4.5);
  near(metrics.load_balance, 0.55);
  near(metrics.mpi_percent, 11.25);
  assert.equal(cause.rule, "rank-imbalance");
  near(cause.seconds, 4.5);
  const summary = text(pollingRanks([10, 4, 4, 4]));
  assert.match(summary, /Of the waiting, 3.4.s is in the program's own loops.*extra time is in solve/);
});

test("a polling loop in which every rank spends as long stays work", () => {
  const { metrics, tables } = report(pollingRanks([1, 1, 1, 1]));
  near(tables.time.find(({ part }) => part === "computation").seconds, 1 + 0.75 * 9);
  near(metrics.load_balance, 1);
});

test("I/O inside another MPI call is named by its own call", () => {
  const roots = [path("main", 4, path("MPI_Finalize", 1, path("MPI_File_open", 5)))];
  assert.equal(report(profile(roots, { ranks: 2 })).cause.at.call, "MPI_File_open");
});

test("each hot function with counts is a point of the roofline, at the rate of all its threads", () => {
  const counted = (time, flops, misses) => ({ time, PAPI_DP_OPS: flops, PAPI_L3_TCM: misses });
  const roots = [path("main", 0, path("stream", counted(8, 8e9, 1e9)), path("dense", counted(2, 64e9, 1e8)))];
  assert.deepEqual(columns(table("roofline", profile(roots, { ranks: 2 })), "region seconds gflops_per_second"),
    [["Whole run", 10, 14.4], ["stream", 8, 2], ["dense", 2, 64]]);
});
