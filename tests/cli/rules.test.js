// Every rule, where it fires and where it just does not.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { farm, sampled } from "../support/faults.js";
import { folder, near, report, root, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { repeat, scheduled } from "../support/schedule.js";
import { statText } from "../support/timeline.js";

const call = (name, seconds, more = {}) => ({ name, seconds, count: 100, bytes: 8, ...more });

/** A job of 100 s whose ranks compute for `work(rank)` and wait in a reduction for the rest. */
const working = (ranks, work, more = () => ({})) => ({
  "job.xml": ipmLog(ranks, (rank) => ({
    wall: 100,
    calls: [call("MPI_Allreduce", 100 - work(rank))],
    ...more(rank),
  })),
});

const calling = (ranks, calls, more = {}) =>
  working(ranks, () => 100, (rank) => ({ calls: calls(rank), ...(more.call ? more(rank) : more) }));

const threads = (...times) => ({ "app.script": sampled(times) });
const counted = (counts) => ({ "stat.txt": statText(counts, 20) });

/** Two threads that each run for half of 4 s, and are ready to for the rest. */
const turns = ({ cpus }) => ({
  "app.script": scheduled([
    { cpu: cpus[0], steps: repeat(200, [["run", 0.01, "solve"], ["ready", 0.01]]) },
    { cpu: cpus[1], steps: repeat(200, [["ready", 0.01], ["run", 0.01, "solve"]]) },
  ]),
});

const spawning = (count, seconds) => ({
  "app.script": scheduled(
    Array.from({ length: count }, (_, i) => ({
      pid: 600 + i,
      cpu: 0,
      start: 1.01 * i * seconds,
      steps: [["run", seconds, "main"]],
    })),
  ),
});

const napping = (asleep) => ({
  "app.script": scheduled([{ steps: repeat(50, [["run", 0.02, "solve"], ["sleep", asleep / 50]]) }]),
});

const slots = (retiring, bad, front, back) =>
  counted({
    slots: 1000,
    "topdown-retiring": retiring,
    "topdown-bad-spec": bad,
    "topdown-fe-bound": front,
    "topdown-be-bound": back,
  });

/** A run of 100 s with one loop that takes half of it. */
function looping(cells) {
  const loop = {
    "Loop ID": 7,
    Function: "sweep",
    Module: "app",
    Source: "sweep.c:10-20",
    Level: "Single",
    "Coverage (%)": 50,
    ...cells,
  };
  return {
    "threads.csv": "Thread,Time (s),Binary (%)\n0,100,100\n",
    "functions.csv": "Function,Module,Source,Coverage (%)\nsweep,app,sweep.c:1-30,100\n",
    "loops.csv": `${Object.keys(loop)}\n${Object.values(loop)}\n`,
  };
}

const vectors = (ratio, width, speedup) =>
  looping({ "Vectorization Ratio (%)": ratio, "Vector Length Use (%)": width, "Speedup if fully vectorized": speedup });

const strides = (unit, long) =>
  looping({
    "Speedup if fully vectorized": 2,
    "Stride 0": 0,
    "Stride 1": unit,
    "Stride n": long,
    "Stride unknown": 0,
    "Stride indirect": long,
  });

const built = (line) => looping({ "Speedup if fully vectorized": 2, Compiler: line });

const halos = (count, bytes, seconds, peer = (rank) => (rank + 1) % 8) =>
  calling(8, (rank) => [call("MPI_Isend", 0, { count, bytes, peer: peer(rank) }), call("MPI_Waitall", seconds)]);

const regional = (mpi) =>
  calling(4, () => [], { regions: [{ label: "solve", wall: 40, calls: [call("MPI_Waitall", mpi)] }] });

const clocked = (ghz) =>
  working(8, () => 99, (rank) => ({ counters: { PAPI_TOT_CYC: (rank < 4 ? 3 : ghz) * 1e11, PAPI_TOT_INS: 5e11 } }));

/** A concise mpiP report, which has only sums over its two ranks. */
const totals = (mpi) => ({
  "job.mpiP": `@ mpiP
@ Command : ./app
@--- Task Time Statistics (seconds) ---
          AppTime  MPITime  MPI%  App Task  MPI Task
Max       100      ${mpi}         0         0
Mean      100      ${mpi}
Min       100      ${mpi}         1         1
Aggregate 200      ${2 * mpi} ${mpi}
`,
});

/** Rule, files where it fires, files of a near miss, and what the finding must hold. */
const CASES = [
  [
    "rank-imbalance",
    working(4, (rank) => (rank === 2 ? 100 : 84)),
    working(4, (rank) => (rank === 2 ? 100 : 88)),
    { seconds: 12, rank: 2, host: "node0" },
  ],
  [
    "slow-node",
    working(16, (rank) => (rank >> 2 === 1 ? 100 : 80)),
    working(16, (rank) => (rank >> 2 === 1 ? 100 : 92)),
    { seconds: 15, host: "node1", parent: "rank-imbalance" },
  ],
  [
    "one-rank-works",
    working(4, (rank) => (rank ? 60 : 100)),
    working(4, (rank) => (rank ? 70 : 100)),
    { seconds: 30, rank: 0, parent: "rank-imbalance" },
  ],
  [
    "master-worker",
    { "job.xml": farm(8, { cost: 0.9 }) },
    { "job.xml": farm(8, { cost: 0.7 }) },
    { seconds: 50.001, rank: 0, text: /about 4 workers/ },
  ],
  [
    "memory-imbalance",
    working(
      4,
      () => 99,
      (rank) => ({ gbyte: rank === 3 ? 2 : 1 }),
    ),
    working(
      4,
      () => 99,
      (rank) => ({ gbyte: rank === 3 ? 1.7 : 1 }),
    ),
    { rank: 3 },
  ],
  ["communication", working(4, () => 84), working(4, () => 86), { seconds: 16, call: "MPI_Allreduce" }],
  ["communication", threads({ work: 16, mpi: 4 }), threads({ work: 18, mpi: 2 }), { seconds: 4, function: "exchange" }],
  ["communication", totals(16), totals(14), { seconds: 16 }],
  [
    "collective-wait",
    working(4, (rank) => (rank === 1 ? 100 : 92)),
    working(4, (rank) => (rank === 1 ? 100 : 94)),
    { seconds: 6, rank: 1, call: "MPI_Allreduce" },
  ],
  ["collective-cost", working(4, () => 89), working(4, () => 91), { seconds: 11, advice: /fuse/ }],
  ["small-messages", halos(110000, 8, 12), halos(90000, 8, 12), { seconds: 12, call: "MPI_Isend" }],
  ["small-messages", halos(110000, 1024, 12), halos(110000, 2048, 12), { confidence: "low" }],
  ["message-wait", halos(10, 8, 16), halos(10, 8, 14), { seconds: 16, call: "MPI_Waitall", parent: "communication" }],
  [
    "message-wait",
    calling(4, () => [call("MPI_Iprobe", 16)]),
    halos(10, 8, 14),
    { call: "MPI_Iprobe", advice: /post the receives/ },
  ],
  [
    "placement",
    halos(10, 8, 12, (rank) => rank ^ 4),
    halos(10, 8, 12, (rank) => rank ^ 1),
    { seconds: 12, text: /100 % .* 0 %/ },
  ],
  ["inefficient-region", regional(9), regional(7), { seconds: 9, region: "solve", call: "MPI_Waitall" }],
  [
    "io-time",
    calling(4, () => [call("write", 11)]),
    calling(4, () => [call("write", 9)]),
    { seconds: 11, call: "write" },
  ],
  [
    "io-time",
    calling(4, (rank) => (rank === 1 ? [call("write", 20)] : [call("MPI_Barrier", 20)])),
    calling(4, () => [call("write", 0.1)]),
    { seconds: 15, rank: 1, parent: "rank-imbalance" },
  ],
  [
    "io-time",
    threads({ work: 17, print: 3 }),
    threads({ work: 18.5, print: 1.5 }),
    { seconds: 3, function: "dump", advice: /binary/ },
  ],
  [
    "small-io",
    calling(4, () => [call("write", 20, { count: 300 })]),
    calling(4, () => [call("write", 20, { count: 200 })]),
    { seconds: 20, parent: "io-time" },
  ],
  [
    "small-io",
    calling(4, () => [call("read", 20, { count: 900 })]),
    calling(4, () => [call("fread", 20, { count: 900 })]),
    { call: "read" },
  ],
  [
    "serial-part",
    threads({ setup: 2, work: 18 }, { work: 18 }),
    threads({ setup: 0.8, work: 19.2 }, { work: 19.2 }),
    { seconds: 1, function: "build_mesh" },
  ],
  [
    "serial-part",
    threads({ setup: 2, work: 18 }, { spin: 2, work: 18 }),
    threads({ work: 20 }, { work: 14 }),
    { seconds: 1 },
  ],
  [
    "serial-part",
    threads({ fault: 10, work: 10 }, { asleep: 10, work: 10 }),
    threads({ fault: 4, work: 16 }, { fault: 2, work: 8 }),
    { seconds: 5, function: "touch", parent: "page-faults" },
  ],
  [
    "thread-imbalance",
    threads({ work: 15, spin: 5 }, { work: 20 }),
    threads({ work: 17, spin: 3 }, { work: 20 }),
    { seconds: 2.5, thread: 501, advice: /schedule/ },
  ],
  [
    "runtime-overhead",
    threads({ work: 18, spin: 2 }, { work: 18, spin: 2 }),
    threads({ work: 19.2, spin: 0.8 }, { work: 18, spin: 2 }),
    { seconds: 2 },
  ],
  [
    "runtime-overhead",
    threads({ work: 18, lock: 2 }, { work: 18, lock: 2 }),
    threads({ work: 18, lock: 2 }),
    { function: "tally", advice: /privately/ },
  ],
  [
    "unseen-time",
    { ...threads({ work: 14 }), ...counted({ "task-clock": 14e9 }) },
    { ...threads({ work: 17 }), ...counted({ "task-clock": 17e9 }) },
    { seconds: 6 },
  ],
  [
    "page-faults",
    threads({ work: 17, fault: 3 }),
    threads({ work: 18.5, fault: 1.5 }),
    { seconds: 3, function: "touch", advice: /huge pages/ },
  ],
  [
    "kernel-time",
    threads({ work: 17, syscall: 3 }),
    threads({ work: 10, idle: 10 }),
    { seconds: 3, function: "watch", text: /getrusage/, advice: /strace/ },
  ],
  [
    "slow-library",
    threads({ work: 10, reference: 10 }),
    threads({ work: 10, blas: 10 }),
    { seconds: 9, function: "dgemm_", text: /called from factor/, advice: /OpenBLAS/ },
  ],
  [
    "compiler-flags",
    threads({ work: 19, accessor: 1 }),
    threads({ work: 19.6, accessor: 0.4 }),
    { seconds: 15.99, confidence: "medium", advice: /-O3/ },
  ],
  [
    "shared-cores",
    turns({ cpus: [0, 0] }),
    turns({ cpus: [0, 1] }),
    { seconds: 2, text: /2 threads take turns on CPU 0/ },
  ],
  ["busy-node", turns({ cpus: [0, 1] }), turns({ cpus: [0, 0] }), { seconds: 2, host: "n1" }],
  ["short-processes", spawning(200, 0.006), spawning(40, 0.03), { seconds: 1.2, text: /^200 processes/ }],
  [
    "debug-build",
    threads({ work: 18, mcount: 2 }),
    threads({ work: 19.4, mcount: 0.6 }),
    { seconds: 2, advice: /-pg/ },
  ],
  ["blocked", napping(2), napping(0.15), { seconds: 2, text: /50 times/ }],
  [
    "library-time",
    threads({ work: 16.8, malloc: 3.2 }),
    threads({ work: 18.5, malloc: 1.5 }),
    { seconds: 3.2, function: "grow_list" },
  ],
  [
    "library-time",
    threads({ work: 16.8, copy: 3.2 }),
    threads({ work: 18.5, copy: 1.5 }),
    { function: "pack", advice: /in place/ },
  ],
  [
    "library-time",
    threads({ work: 10, libm: 10 }),
    threads({ work: 10, blas: 10 }),
    { seconds: 10, function: "rates" },
  ],
  [
    "library-time",
    threads({ work: 13, python: 7 }),
    threads({ work: 17, python: 3 }),
    { seconds: 7, title: /interpreter/ },
  ],
  [
    "vectorisation",
    vectors(0, 25, 2),
    vectors(0, 25, 1.03),
    { seconds: 25, loop: 7, function: "sweep", text: /sweep\.c:10-20/ },
  ],
  [
    "vectorisation",
    looping({ Source: "sweep.F90:10-20", "Speedup if fully vectorized": 2 }),
    vectors(90, 100, 2),
    { advice: /^check that .*!\$omp simd\.$/ },
  ],
  ["narrow-vectors", vectors(90, 50, 2), vectors(90, 60, 2), { seconds: 25, loop: 7 }],
  [
    "loop-overhead",
    looping({ "Speedup if no scalar integer": 1.25 }),
    looping({ "Speedup if no scalar integer": 1.03 }),
    { seconds: 10 },
  ],
  [
    "loop-overhead",
    looping({ "Speedup if no scalar integer": 1.25, "Speedup if fully vectorized": 2 }),
    vectors(0, 25, 2),
    { parent: "vectorisation" },
  ],
  ["access-pattern", strides(1, 2), strides(8, 1), { parent: "vectorisation", loop: 7 }],
  [
    "compiler-flags",
    built("GNU C17 12.2 -O3 -march=native -O1"),
    built("GNU C17 12.2 -O1 -march=skylake -O2"),
    { text: /-O1/, parent: "vectorisation" },
  ],
  [
    "compiler-flags",
    built("Intel(R) C 19.1 -g -O2"),
    built("Intel(R) C 19.1 -g -O2 -xCORE-AVX2"),
    { advice: /-xHost/ },
  ],
  ["back-end-bound", slots(600, 50, 50, 300), slots(710, 50, 50, 190), { seconds: 2, confidence: "low" }],
  [
    "back-end-bound",
    counted({ cycles: 2e9, instructions: 1e9, "L1-dcache-load-misses": 3e7 }),
    counted({ cycles: 2e9, instructions: 1e9, "L1-dcache-load-misses": 1e7 }),
    { text: /0\.5/ },
  ],
  ["instruction-supply", slots(600, 200, 100, 100), slots(660, 140, 100, 100), { seconds: 4, advice: /branches/ }],
  ["slow-clock", clocked(2.4), clocked(2.8), { seconds: 19.8, host: "node1" }],
];

const named = (list, rule) => list.find((item) => item.rule === rule);

function holds(finding, expected) {
  for (const [key, value] of Object.entries(expected)) {
    if (key === "seconds") near(finding.seconds, value, 0.011);
    else if (value instanceof RegExp) assert.match(finding[key], value);
    else assert.equal(finding[key] ?? finding.at[key], value, key);
  }
  for (const words of [finding.title, finding.text, finding.advice])
    assert.match(words, /^(?!.*( {2}| [.,]|\w\.(title|text|advice)\b)).{10,}$/, "a blank is empty");
}

for (const [rule, firing, missing, expected] of CASES)
  test(`${rule} fires, and nearly does`, () => {
    const { findings, verdict } = report(folder(firing));
    assert.ok(named(findings, rule), `only ${findings.map((finding) => finding.rule)}`);
    holds(named(findings, rule), expected);
    assert.match(verdict, /^\S.* .*\.$/);
    assert.equal(named(report(folder(missing)).findings, rule), undefined);
  });

test("the advice on a runtime follows what its threads wait for", () => {
  const advice = (times) => named(report(folder(threads(times, times))).findings, "runtime-overhead").advice;
  assert.match(advice({ work: 10, hidden: 8, critical: 2 }), /reduction/);
  assert.match(advice({ work: 10, hidden: 9.8, critical: 0.2 }), /merge small parallel regions/);
  assert.match(advice({ work: 10, meet: 10 }), /between two barriers/);
});

test("a caller is blamed only if the stacks trace enough to it", () => {
  const blamed = (malloc) => report(folder(threads({ work: 10, malloc, lost: 10 - malloc }))).findings[0].at.function;
  assert.deepEqual([blamed(1.2), blamed(0.8)], ["grow_list", "_int_malloc"]);
});

test("unoptimised code keeps a run from being called healthy, and comes before its scalar loops", () => {
  const Compiler = "GNU C17 12.2 -g";
  assert.match(report(folder(looping({ "Speedup if fully vectorized": 1, Compiler }))).verdict, /built at -O0/);
  const [flags, loops] = report(folder(built(Compiler))).findings;
  assert.deepEqual([flags.rule, flags.severity, loops.rule], ["compiler-flags", "critical", "vectorisation"]);
  assert.match(flags.advice, /-O3 and -march=native/);
});

test("a node that is nearly full keeps a run from being called healthy", () => {
  const limited = (mebibytes) =>
    report(
      folder({
        "job.xml": ipmLog(4, { wall: 100 }).replaceAll("<regions", `<env>SLURM_MEM_PER_NODE=${mebibytes}</env>\n$&`),
      }),
    );
  assert.match(limited(4400).verdict, /^Node node0 is nearly out of memory/);
  assert.ok(limited(4700).passed.includes("memory-imbalance"));
});

test("a rate of misses names its cache and its unit", () => {
  const { findings } = report(folder(counted({ cycles: 2e9, instructions: 1e9, "L1-dcache-load-misses": 3e7 })));
  assert.match(named(findings, "back-end-bound").text, /L1 data cache misses 30\S* times per 1,000 instructions/);
});

test("advice on indirect access covers arrays of row pointers", () => {
  const streams = { "Stride 0": 0, "Stride 1": 1, "Stride n": 0, "Stride unknown": 0, "Stride indirect": 2 };
  const job = folder(looping(streams));
  assert.match(named(report(job).findings, "access-pattern").advice, /row pointers.*need swapping/);
});

test("counters of a run that only started up are not judged", () => {
  const lasting = (seconds) =>
    report(folder({ "stat.txt": statText({ instructions: 1e6, "branch-misses": 2e4 }, seconds) }));
  assert.ok(named(lasting(0.2).findings, "instruction-supply"));
  assert.equal(named(lasting(0.05).not_checkable, "instruction-supply").needs, "longer-run");
});

test("cores that idle beside a serial part are its symptom", () => {
  const { findings } = report(folder(threads({ setup: 12, work: 8 }, { asleep: 12, work: 8 })), "--cores", "2");
  assert.deepEqual(
    findings.map(({ rule, parent }) => [rule, parent]),
    [
      ["serial-part", undefined],
      ["idle-cores", "serial-part"],
    ],
  );
});

test("idle-cores needs the cores, fires, and nearly does", () => {
  const job = folder(threads({ work: 20 }, { work: 20 }, { work: 20 }, { work: 20 }));
  assert.equal(named(report(job).not_checkable, "idle-cores").needs, "cores");
  near(named(report(job, "--cores", "8").findings, "idle-cores").seconds, 10, 0.02);
  assert.ok(report(job, "--cores", "5").passed.includes("idle-cores"));
  assert.match(named(report(job, "--cores", "2").findings, "idle-cores").title, /more threads/);
});

const losing = (count) => ({
  "app.script": `${sampled([{ work: 20 }])}app 500/500 29.0: PERF_RECORD_LOST lost ${count}\n`,
});
const multiplexed = (percent) => ({
  "stat.csv": `1000,,cycles,20000000000,${percent},,\n2000,,instructions,20000000000,100.00,,\n`,
});

const CAVEATS = [
  ["thin-data", { "job.xml": ipmLog(2, { wall: 0.9 }) }, { "job.xml": ipmLog(2, { wall: 1.1 }) }],
  ["thin-data", { "app.script": sampled([{ work: 20 }], { hertz: 10 }) }, threads({ work: 5 })],
  ["blind-stacks", threads({ work: 17, unnamed: 3 }), threads({ work: 19, unnamed: 1 })],
  ["blind-stacks", threads({ work: 8, alone: 12 }), threads({ work: 12, alone: 8 })],
  ["off-cpu", threads({ work: 8.7, asleep: 2.6, flux: 8.7 }), threads({ work: 7, asleep: 6, flux: 7 })],
  ["incomplete", { "job.xml": ipmLog(3, { ranks: 4, wall: 20 }) }, { "job.xml": ipmLog(4, { wall: 20 }) }],
  ["incomplete", losing(30), losing(15)],
  ["incomplete", multiplexed("45.00"), multiplexed("55.00")],
  [
    "sources-disagree",
    { ...threads({ work: 17 }), ...counted({ cycles: 1 }) },
    { ...threads({ work: 19 }), ...counted({ cycles: 1 }) },
  ],
];

for (const [rule, firing, missing] of CAVEATS)
  test(`the caveat ${rule} fires, and nearly does`, () => {
    assert.match(named(report(folder(firing)).caveats, rule).text, /^[A-Z].{30,}\.$/);
    assert.equal(named(report(folder(missing)).caveats, rule), undefined);
  });

test("every rule has its case here, or with the tool or the comparisons that it concerns", () => {
  const [, all] = run(["report", "-", "--ignore", "?"], { status: 2 }).stderr.match(/Choose from: ([^.]*)/);
  const tried = ["idle-cores", ...[...CASES, ...CAVEATS].map(([rule]) => rule)];
  const elsewhere = ["gpu-findings", "darshan-findings", "comparison-rules", "gprof", "likwid", "sacct", "tau"]
    .map((name) => fs.readFileSync(`${root}/tests/cli/${name}.test.js`))
    .join("");
  assert.deepEqual(all.split(/,\s+/).filter((rule) => !tried.includes(rule) && !elsewhere.includes(`"${rule}"`)), []);
});

test("the docs list every threshold with its value", () => {
  const docs = fs.readFileSync(`${root}/docs/rules.md`, "utf8");
  const table = fs.readFileSync(`${root}/analysis/findings/thresholds.tsv`, "utf8");
  const units = { "%": 0.01, MiB: 2 ** 20, GiB: 2 ** 30, µs: 1e-6, ns: 1e-9 };
  for (const [, rule, name, value] of table.matchAll(/^([\w-]+)\.(\w+)\t(\S+)/gm)) {
    // The value is the last number before the name, as in "15 % of the run (`share`)".
    const row = `^\\| \`${rule}\` .*? (\\d[\\d,.]*) (%|\\p{L}*)[^\\d|]*\\(\`${name}\`\\)`;
    const [, digits, unit] = docs.match(new RegExp(row, "mu")) ?? assert.fail(`${rule}.${name} is not listed`);
    const listed = Number(digits.replaceAll(",", "")) * (units[unit] ?? 1);
    assert.ok(Math.abs(listed / value - 1) < 1e-9, `${rule}.${name} is ${value}, but is listed as ${listed}`);
  }
});
