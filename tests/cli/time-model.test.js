// Workers and helpers, the states of their time, and the findings that follow from those.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, folder, json, near, report } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { repeat, scheduled } from "../support/schedule.js";

const USER = { event: "cpu-clock:u" };
const PLAIN = { switches: false };
const FSYNC = "main;commit;fsync@libc.so.6";
const SEND = "main;exchange;PMPI_Send@libmpi.so.40;[unknown]@mca_btl_vader.so";

const reportOf = (threads, options) => report(file("app.script", scheduled(threads, options)));
const ranks = (each, options) =>
  folder(
    Object.fromEntries(
      each.map((thread, i) => [`app.rank${i}.script`, scheduled([thread], { ...options, pid: 500 + 100 * i })]),
    ),
  );
const inState = ({ tables }, state) =>
  tables.time.filter((row) => row.state === state).reduce((sum, row) => sum + row.seconds, 0);
const outline = ({ findings }) => findings.map(({ rule, parent }) => (parent ? `${parent} > ${rule}` : rule));
const working = (seconds, stack = "main;solve") => ({ steps: [["run", seconds, stack]] });

test("a main thread that waits, an idle pool thread and a launcher's daemon are no workers", () => {
  const threads = [
    { steps: [["run", 0.02, "main"], ["sleep", 4], ["run", 0.02, "main"]] },
    { ...working(4), start: 0.02 },
    { ...working(4), start: 0.02 },
    { steps: [["run", 0.1, "blas_thread_server@libopenblas.so.0;sched_yield@libc.so.6"], ["sleep", 3.9]] },
    { name: "orted", pid: 900, steps: [["run", 1, "main"], ["sleep", 3]] },
  ];
  for (const options of [{}, PLAIN]) {
    const input = file("app.script", scheduled(threads, options));
    const { metrics, findings, cause } = report(input);
    assert.deepEqual([metrics.threads, metrics.workers, findings, cause], [5, 2, [], undefined]);
    const rows = json(["export", "workers", input]);
    assert.deepEqual(JSON.stringify(rows).match(/"(worker|helper)"(?!:)/g).map((role) => role[1]), [..."hwwhh"]);
  }
});

test("a main thread that sets up and then waits has a serial part, and is no imbalance", () => {
  const main = { steps: [["run", 2, "main;read_mesh"], ["sleep", 2], ["run", 0.01, "main"]] };
  const found = reportOf([main, { ...working(2), start: 2 }, { ...working(2), start: 2 }]);
  assert.deepEqual([found.metrics.workers, outline(found), found.cause.at.function], [2, ["serial-part"], "read_mesh"]);
  near(found.cause.seconds, 1, 0.02);
});

test("threads that run other functions at the same time are not idle", () => {
  assert.deepEqual(outline(reportOf([working(4, "main;render"), working(4), working(4)], { cpus: 4 })), []);
});

test("programs that run one after another are one worker", () => {
  const found = reportOf([0, 1, 2].map((i) => ({ ...working(0.99), name: `step${i}`, pid: 600 + i, start: i })));
  assert.deepEqual([found.metrics.workers, outline(found)], [1, []]);
});

test("the ranks' files together show whether they share a core or other work takes it", () => {
  const steps = (first) =>
    repeat(
      100,
      first
        ? [
            ["run", 0.01, "solve"],
            ["ready", 0.01],
          ]
        : [
            ["ready", 0.01],
            ["run", 0.01, "solve"],
          ],
    );
  const on = (cpu) => report(ranks([{ cpu: 0, steps: steps(true) }, { cpu, steps: steps(false) }]));
  assert.match(on(0).verdict, /^2 ranks take turns on CPU 0\./);
  assert.match(on(0).cause.advice, /--bind-to core/);
  near(inState(on(0), "shared_core"), 1, 0.03);
  assert.deepEqual([outline(on(1)), inState(on(1), "shared_core")], [["busy-node"], 0]);
});

test("waiting in MPI for a rank that lost its core stands under that", () => {
  const disturbed = { cpu: 0, steps: repeat(200, [["run", 0.01, "main;solve"], ["ready", 0.01]]) };
  const polling = { cpu: 1, steps: repeat(200, [["run", 0.01, "main;solve"], ["run", 0.01, SEND]]) };
  const found = report(ranks([disturbed, polling]));
  assert.deepEqual([found.cause.rule, found.cause.at.rank], ["busy-node", 0]);
  assert.deepEqual(outline(found).filter((line) => !line.startsWith("busy-node")), []);
  near(found.cause.seconds, 2, 0.03);
});

test("more threads than cores cost nothing while all of them work", () => {
  const steps = (i) =>
    repeat(
      100,
      i % 2
        ? [
            ["ready", 0.01],
            ["run", 0.01, "solve"],
          ]
        : [
            ["run", 0.01, "solve"],
            ["ready", 0.01],
          ],
    );
  const found = reportOf([0, 1, 2, 3].map((i) => ({ cpu: i >> 1, steps: steps(i) })));
  assert.deepEqual([found.cause, outline(found), found.findings[0].severity], [undefined, ["shared-cores"], "note"]);
});

test("without switch records contention is inferred, at low confidence", () => {
  const steps = repeat(300, [["run", 0.004, "solve"], ["ready", 0.004]]);
  const alone = reportOf([{ steps }], PLAIN).cause;
  assert.deepEqual([alone.rule, alone.confidence], ["busy-node", "low"]);
  assert.equal(reportOf([{ steps }, { steps, start: 0.004 }], PLAIN).cause.rule, "shared-cores");
  assert.equal(reportOf([{ steps: [["run", 1, "a"], ["sleep", 2], ["run", 1, "b"]] }], PLAIN).cause.rule, "blocked");
});

test("sleeps beside fsync are I/O, and the finding names the call and its caller", () => {
  const steps = repeat(400, [
    ["run", 0.0003, "main;solve"],
    ["run", 0.0004, `${FSYNC};vfs_fsync@kernel`],
    ["sleep", 0.009],
  ]);
  for (const options of [{}, PLAIN]) {
    const { cause } = reportOf([{ steps }], options);
    assert.deepEqual([cause.rule, cause.at.call, cause.at.function], ["io-time", "fsync", "commit"]);
    near(cause.seconds, 3.75, 0.12);
  }
});

test("the sample next to one long sleep says nothing about it", () => {
  const { cause } = reportOf([{ steps: [["run", 0.5, FSYNC], ["sleep", 3], ["run", 0.5, FSYNC]] }]);
  assert.deepEqual([cause.rule, cause.at.function], ["blocked", undefined]);
});

test("time on a core without samples is the kernel's, by the way that its neighbours suggest", () => {
  const beside = (stack, options) =>
    reportOf([{ steps: repeat(900, [["run", 0.0013, stack], ["kernel", 0.0024]]) }], { ...USER, ...options }).cause;
  for (const options of [{}, PLAIN]) {
    assert.deepEqual(
      [beside("main;fill", options).rule, beside("main;fill", options).at.function],
      ["page-faults", "fill"],
    );
    near(beside("main;fill", options).seconds, 2.16, 0.05);
    assert.equal(beside("main;load;read@libc.so.6", options).rule, "io-time");
  }
});

test("kernel time goes by the way in, not by the hottest leaf", () => {
  const leaf = "_raw_spin_unlock_irqrestore@kernel";
  const causeOf = (entry) =>
    reportOf([
      {
        steps: [
          ["run", 1, "main;solve"],
          ["run", 1, `main;step;${entry};${leaf}`],
        ],
      },
    ]).cause;
  assert.equal(causeOf("asm_exc_page_fault@kernel").rule, "page-faults");
  assert.equal(causeOf("entry_SYSCALL_64@kernel;__x64_sys_munmap@kernel").rule, "page-faults");
  assert.equal(causeOf("entry_SYSCALL_64@kernel;ksys_write@kernel;asm_exc_page_fault@kernel").rule, "io-time");
  assert.match(causeOf("asm_sysvec_apic_timer_interrupt@kernel").title, /^Interrupts/);
});

test("a routine that exists to write costs all its time, in the program's own library too", () => {
  const dump = "main;run@libsim.so;dump@libsim.so";
  const found = reportOf([
    {
      steps: [
        ["run", 1, "main;run@libsim.so;solve@libsim.so"],
        ["run", 0.5, dump],
        ["run", 2.5, `${dump};fprintf@libc.so.6;malloc@libc.so.6`],
      ],
    },
  ]);
  assert.deepEqual([outline(found), found.cause.at.function], [["io-time"], "dump"]);
  near(found.cause.seconds, 3, 0.01);
  assert.equal(found.tables.functions.find(({ name }) => name === "solve").category, "Binary");
});

test("I/O that another thread's work hides is no finding", () => {
  assert.deepEqual(outline(reportOf([working(4), working(3.9, "reader;read@libc.so.6")])), []);
});

test("MPI calls are named from the stacks, with their time", () => {
  const { tables } = report(ranks([working(4), { steps: [["run", 1, "main;solve"], ["run", 3, SEND]] }]));
  assert.deepEqual(
    tables.mpi_calls.map(({ call, calls, max_rank }) => [call, calls, max_rank]),
    [["MPI_Send", undefined, 1]],
  );
  near(tables.mpi_calls[0].seconds, 3, 0.01);
});

test("a rank whose other thread works on is not held back by its main thread's MPI", () => {
  const main = { steps: [["run", 1, "solve"], ["run", 1, SEND]] };
  const rank = (pid) => scheduled([main, working(4, "solve")], { ...PLAIN, pid, cpus: 4 });
  const found = report(folder({ "app.rank0.script": rank(500), "app.rank1.script": rank(600) }));
  assert.deepEqual(outline(found), ["thread-imbalance"]);
  near(found.metrics.mpi_percent, 25, 0.1);
  near(found.metrics.communication_efficiency, 1);
});

test("a script gets no advice about compiler flags", () => {
  const python = "Py_RunMain@libpython3.12.so;_PyEval_EvalFrameDefault@libpython3.12.so";
  const found = reportOf([{ steps: [["run", 2, python], ["run", 2, `${python};__exp_fma@libm.so.6`]] }]);
  assert.deepEqual(outline(found), ["library-time", "library-time > library-time"]);
  assert.doesNotMatch(JSON.stringify([found.findings, found.verdict]), /-O3|compiler/);
});

test("more threads than cores are the cause of their waiting in OpenMP", () => {
  const region = "gomp_thread_start@libgomp.so.1";
  const steps = repeat(400, [["run", 0.0011, `${region};solve._omp_fn.0`], ["run", 0.0011, region], ["sleep", 0.0066]]);
  const found = reportOf(Array.from({ length: 8 }, (_, i) => ({ cpu: i % 2, start: 0.0022 * (i >> 1), steps })));
  assert.deepEqual(outline(found), ["shared-cores", "shared-cores > runtime-overhead"]);
  assert.match(found.verdict, /^8 threads compete for 2 cores/);
  near(found.cause.seconds, 1.76, 0.2);
});

test("the stages of a stripped program are no imbalance, but a thread that runs out of work is", () => {
  const code = "[unknown]@libcodec.so";
  const paced = { steps: repeat(200, [["run", 0.007, code], ["sleep", 0.013]]) };
  assert.deepEqual(outline(reportOf([working(4, code), paced])), []);
  assert.deepEqual(outline(reportOf([working(4, code), working(1.4, code)])), ["thread-imbalance"]);
});

test("page faults that are only a part of a serial set-up are not its cause", () => {
  const setup = [["run", 1, "main;build"], ["run", 1.2, "main;build;asm_exc_page_fault@kernel"]];
  const region = "GOMP_parallel@libgomp.so.1;solve._omp_fn.0";
  const found = reportOf([{ steps: [...setup, ["run", 1, region]] }, { ...working(1, region), start: 2.2 }]);
  assert.deepEqual([found.cause.rule, outline(found)[1]], ["serial-part", "serial-part > page-faults"]);
});

test("one sample in fsync explains thousands of sleeps", () => {
  const row = [["run", 0.001, "main;solve"], ["sleep", 0.003]];
  const { cause } = reportOf([{ steps: [...repeat(500, row), ["run", 0.005, FSYNC], ...repeat(500, row)] }], USER);
  assert.deepEqual([cause.rule, cause.at.call], ["io-time", "fsync"]);
  near(cause.seconds, 3, 0.02);
});

test("MPI over sockets is named", () => {
  const talking = (stack) => ({ steps: repeat(100, [["run", 0.01, "main;solve"], ["run", 0.02, stack]]) });
  const verdict = (stack) => report(ranks([talking(stack), { ...talking(stack), cpu: 1 }])).verdict;
  assert.match(verdict(`${SEND};writev@libc.so.6`), /^Communication over TCP/);
  assert.match(verdict(SEND), /^Communication takes/);
});

test("a rank that starts early and waits in MPI_Init is not the busiest", () => {
  const launched = (early) => {
    const task = (rank) => (rank ? { wall: 10, start: 1700000004 } : { wall: 14, start: 1700000004 - early });
    return report(file("job.xml", ipmLog(8, task)));
  };
  assert.ok(!outline(launched(4)).includes("rank-imbalance"));
  near(inState(launched(4), "mpi"), 6, 0.01);
  assert.equal(launched(0).cause.rule, "rank-imbalance");
});

test("a thread that spins in a task library's wait is waiting", () => {
  const busy = repeat(100, [["run", 0.02, "main;solve"]]);
  const idle = repeat(100, [["run", 0.005, "main;solve"], ["run", 0.015, "main;tMPI_Event_wait"]]);
  near(inState(reportOf([{ steps: busy }, { steps: idle, cpu: 1 }]), "threads"), 0.75, 0.02);
});

test("small requests are not ruled out where I/O itself cannot be", () => {
  const steps = [["run", 1, "main;solve"], ["sleep", 2], ["run", 1, "main;solve"]];
  const { passed, not_checkable } = reportOf([{ steps }]);
  assert.deepEqual(passed.filter((rule) => /^(io-time|small-io)$/.test(rule)), []);
  assert.ok(not_checkable.some(({ rule }) => rule === "small-io"));
});
