// Simulates runs, healthy or with one planted fault, and writes them as profiles.
import { ipmLog } from "./ipm.js";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const range = (count) => Array.from({ length: count }, (_, i) => i);

/** Call stacks by the kind of time, innermost first. */
const STACKS = {
  work: ["stencil (/opt/app)", "main._omp_fn.0 (/opt/app)", "GOMP_parallel (/lib/libgomp.so.1)"],
  flux: ["flux (/opt/app)", "main._omp_fn.0 (/opt/app)", "GOMP_parallel (/lib/libgomp.so.1)"],
  spin: ["gomp_barrier_wait_end (/lib/libgomp.so.1)", "GOMP_parallel (/lib/libgomp.so.1)"],
  setup: ["build_mesh (/opt/app)", "main (/opt/app)"],
  lock: ["pthread_mutex_lock (/lib/libc.so.6)", "tally (/opt/app)"],
  critical: ["GOMP_critical_start (/lib/libgomp.so.1)", "tally (/opt/app)"],
  hidden: ["[unknown] (/lib/libgomp.so.1)", "tally (/opt/app)"],
  meet: ["pthread_barrier_wait (/lib/libc.so.6)", "step (/opt/app)"],
  lost: ["_int_malloc (/lib/libc.so.6)"],
  malloc: ["_int_malloc (/lib/libc.so.6)", "grow_list (/opt/app)"],
  copy: ["__memmove_avx (/lib/libc.so.6)", "pack (/opt/app)"],
  libm: ["__exp_fma (/lib/libm.so.6)", "rates (/opt/app)"],
  blas: ["dgemm_kernel (/lib/libopenblas.so.0)", "factor (/opt/app)"],
  print: ["__vfprintf_internal (/lib/libc.so.6)", "dump (/opt/app)"],
  fault: ["clear_page_erms ([kernel.kallsyms])", "touch (/opt/app)"],
  syscall: ["__do_sys_getrusage ([kernel.kallsyms])", "getrusage (/lib/libc.so.6)", "watch (/opt/app)"],
  reference: ["dgemm_ (/lib/libblas.so.3)", "factor (/opt/app)"],
  accessor: ["std::vector<double, std::allocator<double> >::operator[] (/opt/app)", "stencil (/opt/app)"],
  mcount: ["__mcount_internal (/lib/libc.so.6)", "stencil (/opt/app)"],
  idle: ["intel_idle ([kernel.kallsyms])", "do_idle ([kernel.kallsyms])"],
  mpi: ["opal_progress (/lib/libmpi.so.40)", "exchange (/opt/app)"],
  unnamed: ["[unknown] (/opt/app)", "main (/opt/app)"],
  stripped: ["[unknown] (/lib/libc.so.6)", "main (/opt/app)"],
  python: ["_PyEval_EvalFrameDefault (/usr/bin/python3.12)", "Py_RunMain (/usr/bin/python3.12)"],
  alone: ["kernel (/opt/app)"],
};

/**
 * `perf script` of threads, each given as its seconds in the kinds of STACKS, or asleep.
 * With `next`, a source of chance, each sample is drawn; without it the counts are exact.
 * @param {Record<string, number>[]} threads
 */
export function sampled(threads, { hertz = 100, next = undefined, pid = 500 } = {}) {
  const lines = [];
  threads.forEach((times, thread) => {
    const whole = sum(Object.values(times));
    const count = Math.round(whole * hertz);
    for (let i = 0; i < count; i++) {
      let at = whole * (next ? next() : (i + 0.5) / count);
      const kind = Object.keys(times).find((key) => (at -= times[key]) < 0) ?? "asleep";
      if (kind === "asleep") continue;
      const frames = STACKS[kind].map((frame) => `\t400100 ${frame}\n`).join("");
      const head = `app ${pid}/${pid + thread} ${(9 + i / hertz).toFixed(6)}:`;
      lines.push(`${head} ${Math.round(1e9 / hertz)} cpu-clock:\n${frames}\n`);
    }
  });
  return lines.join("");
}

/** The helpers that a scenario draws its size, noise and fault from. */
function dice(next) {
  const between = (low, high) => low + (high - low) * next();
  const noise = between(0.002, 0.02);
  return {
    next,
    between,
    pick: (items) => items[Math.floor(next() * items.length)],
    jitter: (deviation = noise) => 1 + deviation * (next() + next() + next() - 1.5) * 2,
  };
}

/**
 * Ranks that compute, exchange halos and meet in a reduction, for 20 steps. The slowest rank of each
 * step sets its length, and the others wait in the reduction.
 */
function stepped(die, { ranks, perNode, load = () => 1, halo, reduce, sends, bytes, before }) {
  const [steps, seconds] = [20, die.between(15, 300)];
  const speeds = range(ranks).map((rank) => load(rank) * die.jitter());
  const waits = range(ranks).fill(0);
  let wall = 0;
  for (let step = 0; step < steps; step++) {
    const work = speeds.map((speed) => (speed * die.jitter() * seconds) / steps);
    const slowest = Math.max(...work);
    work.forEach((own, rank) => (waits[rank] += slowest - own));
    wall += slowest;
  }
  const haloSeconds = seconds * (halo ?? die.between(0.002, 0.04));
  const reduceSeconds = seconds * (reduce ?? die.between(0.001, 0.02));
  const preludes = range(ranks).map((rank) => before?.(rank, seconds) ?? { seconds: 0 });
  const prelude = Math.max(...preludes.map((part) => part.seconds));
  wall += haloSeconds + reduceSeconds + prelude;
  const count = Math.round(seconds * (sends ?? die.between(5, 200)));
  const size = bytes ?? die.pick([4096, 65536, 1 << 20]);
  return ipmLog(ranks, (rank) => {
    const own = preludes[rank];
    const peer = (rank + 1) % ranks;
    const calls = [
      { name: "MPI_Bcast", count: 1, bytes: 64, seconds: prelude - own.seconds + 1e-4 },
      { name: "MPI_Allreduce", count: 2000, bytes: 8, seconds: reduceSeconds + waits[rank] },
      { name: "MPI_Isend", count, bytes: size, peer, seconds: 0.1 * haloSeconds },
      { name: "MPI_Waitall", count: 2000, seconds: 0.9 * haloSeconds },
      ...(own.name && own.seconds ? [own] : []),
    ];
    return { wall, host: `node${Math.floor(rank / perNode)}`, calls };
  });
}

const jobSize = (die) => ({ ranks: die.pick([4, 8, 16, 32, 64, 128]), perNode: die.pick([4, 8, 16]) });
const log = (text) => ({ extension: "ipm.xml", text });

function onOneRank(die, rule, changes) {
  const size = jobSize(die);
  const rank = Math.floor(die.next() * size.ranks);
  return { rule, at: { rank }, ...log(stepped(die, { ...size, ...changes(rank) })) };
}

const onAllRanks = (die, rule, call, changes) => ({
  rule,
  at: { call },
  ...log(stepped(die, { ...jobSize(die), ...changes })),
});

/** A master that takes `cost` of the run to serve its workers, who want `demand` of their time. */
export function farm(ranks, { master = 0, cost = 0.95, demand = 0.5, jitter = () => 1 } = {}) {
  const wall = 100;
  const send = (peer) => ({ name: "MPI_Send", count: 500, bytes: 4096, peer, seconds: 0.001 });
  return ipmLog(ranks, (rank) => {
    const busy = rank === master ? cost : demand * jitter();
    const peers = rank === master ? range(ranks).filter((peer) => peer !== rank) : [master];
    const wait = { name: "MPI_Recv", count: 500, bytes: 4096, peer: peers[0], seconds: wall * (1 - busy) };
    return { wall, calls: [...peers.map(send), wait] };
  });
}

/** Threads that share two kernels, with a little of everything else, and meet at a barrier. */
function team(die, { load = () => 1, serial = 0, extra = {} }) {
  const count = die.pick([2, 4, 8]);
  const seconds = die.between(10, 60);
  const waitsIn = die.pick(["spin", "asleep"]);
  const usual = { malloc: die.between(0, 0.03), libm: die.between(0, 0.04), fault: die.between(0, 0.02) };
  const works = range(count).map((thread) => seconds * load(thread, count) * die.jitter());
  const setup = seconds * (serial || die.between(0, 0.02));
  const threads = works.map((work, thread) => ({
    setup: thread ? 0 : setup,
    work: 0.7 * work,
    flux: 0.3 * work,
    ...Object.fromEntries(Object.entries({ ...usual, ...extra }).map(([kind, share]) => [kind, share * seconds])),
    [waitsIn]: Math.max(...works) - work + (thread ? setup : 0),
  }));
  const hertz = die.between(250, 500) / seconds;
  return { extension: "script.txt", text: sampled(threads, { hertz, next: die.next }) };
}

const inLibrary = (rule, kind, caller) => (die) => ({
  rule,
  at: { function: caller },
  ...team(die, { extra: { [kind]: die.between(0.2, 1.5) } }),
});

/** Each gives a profile, the rule that should find its fault, and the culprit. */
export const FAULTS = {
  "one rank with more work": (die) => {
    const factor = die.between(1.2, 3);
    return onOneRank(die, "rank-imbalance", (slow) => ({ load: (rank) => (rank === slow ? factor : 1) }));
  },
  "set-up on one rank": (die) => {
    const share = die.between(0.6, 3);
    return onOneRank(die, "one-rank-works", (slow) => ({
      before: (rank, seconds) => ({ seconds: rank === slow ? share * seconds : 0 }),
    }));
  },
  "output on one rank": (die) => {
    const share = die.between(0.2, 2);
    return onOneRank(die, "io-time", (writer) => ({
      before: (rank, seconds) => ({
        name: "write",
        count: 90,
        bytes: 1 << 24,
        seconds: rank === writer ? share * seconds : 0,
      }),
    }));
  },
  "a slow node": (die) => {
    const [nodes, perNode, factor] = [die.pick([4, 6, 8, 16]), die.pick([2, 4, 8]), die.between(1.2, 2)];
    const slow = Math.floor(die.next() * nodes);
    const load = (rank) => (Math.floor(rank / perNode) === slow ? factor : 1);
    return {
      rule: "slow-node",
      at: { host: `node${slow}` },
      ...log(stepped(die, { ranks: nodes * perNode, perNode, load })),
    };
  },
  "a saturated master": (die) => {
    const ranks = die.pick([8, 16, 32, 64]);
    const master = die.pick([0, ranks - 1]);
    const shape = { master, cost: die.between(0.85, 0.99), demand: die.between(0.1, 0.7), jitter: die.jitter };
    return { rule: "master-worker", at: { rank: master }, ...log(farm(ranks, shape)) };
  },
  "costly reductions": (die) => onAllRanks(die, "collective-cost", "MPI_Allreduce", { reduce: die.between(0.2, 2) }),
  "slow halos": (die) => onAllRanks(die, "message-wait", "MPI_Waitall", { halo: die.between(0.25, 2) }),
  "tiny messages": (die) =>
    onAllRanks(die, "small-messages", "MPI_Isend", {
      halo: die.between(0.25, 2),
      sends: die.between(4000, 90000),
      bytes: die.pick([8, 64, 512]),
    }),
  "output on all ranks": (die) => {
    const share = die.between(0.2, 2);
    const before = (_, seconds) => ({
      name: "write",
      count: 90,
      bytes: 1 << 24,
      seconds: share * seconds * die.jitter(),
    });
    return onAllRanks(die, "io-time", "write", { before });
  },
  "a serial part": (die) => ({
    rule: "serial-part",
    at: { function: "build_mesh" },
    ...team(die, { serial: die.between(0.25, 2) }),
  }),
  "uneven threads": (die) => {
    const [slow, factor] = [die.pick([0, 1]), die.between(1.5, 4)];
    const load = (thread) => (thread === slow ? factor : 1);
    return { rule: "thread-imbalance", at: { thread: 500 + slow }, ...team(die, { load }) };
  },
  "a contended lock": inLibrary("runtime-overhead", "lock", "tally"),
  allocation: inLibrary("library-time", "malloc", "grow_list"),
  "formatted output": inLibrary("io-time", "print", "dump"),
  "page faults": inLibrary("page-faults", "fault", "touch"),
};

export const HEALTHY = {
  ranks: (die) => log(stepped(die, jobSize(die))),
  threads: (die) => team(die, { extra: { blas: die.pick([0, die.between(0, 2)]) } }),
};

/** `each` runs of every scenario, drawn from one source of chance. */
export const simulate = (scenarios, each, next) =>
  Object.entries(scenarios).flatMap(([kind, make]) => range(each).map(() => ({ kind, ...make(dice(next)) })));
