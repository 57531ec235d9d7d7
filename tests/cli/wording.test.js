// Figures and advice are called what they are.
import assert from "node:assert/strict";
import { test } from "node:test";
import { sampled } from "../support/faults.js";
import { file, folder, near, report, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";
import { samples } from "../support/sides.js";

/** @param {...string} args */
const page = (...args) => run([...args, "-o", "-"]).stdout;

const faults = perfScript(
  Object.entries({ touch: 960, fill: 40 }).map(([stack, count]) => ({ stack, count, event: "page-faults", period: 10 })),
);

/** Four ranks that run for 0.97 of 3.9 seconds. */
const sleepers = folder(
  Object.fromEntries(
    [0, 1, 2, 3].map((rank) => [
      `app.rank${rank}.script`,
      sampled([{ work: 0.5, asleep: 2.93, mpi: 0.01, flux: 0.46 }], { hertz: 200, pid: 500 + rank }),
    ]),
  ),
);

test("samples of page faults are not called time, and pass no check", () => {
  const { verdict, passed } = report(file("app.txt", faults), "--event", "page-faults");
  assert.match(verdict, /^96\s% of the page-faults events are in touch\./);
  assert.deepEqual(passed, []);
  const both = report(folder({ "app.txt": faults, "app.xml": ipmLog(4, { wall: 100 }) }), "--one-run");
  assert.match(both.verdict, /compute for 98\s% of the time\.$/);
});

test("ranks that mostly slept are not too short a run, and their CPU time is no wall time", () => {
  const { verdict, tables } = report(sleepers);
  assert.match(verdict, /^No thread ran for more than 0\.97\ss of this run's 3\.9\ss/);
  assert.equal(tables.ranks[0].wall_seconds, undefined);
  near(tables.ranks[0].sampled_seconds, 0.97);
  const xml = page("report", sleepers, "-f", "xml");
  assert.match(xml, />Main thread</);
  assert.doesNotMatch(xml, /[">]Wall["<]/);
});

test("a phase in the kernel is named after its caller, if the stacks are sure of it", () => {
  const clear = "clear_page_erms@[kernel.kallsyms]";
  /** @param {string[]} stacks */
  const phases = (...stacks) =>
    report(file("app.txt", perfScript(stacks.map((stack) => ({ stack, count: 400 }))))).tables.phases.map(
      (/** @type {any} */ phase) => phase.name,
    );
  assert.deepEqual(phases(`touch;${clear}`, "solve"), ["touch > clear_page_erms", "solve"]);
  assert.equal(phases(`touch;${clear}`, "solve", `grow;${clear}`)[0], "clear_page_erms");
});

test("the glossary has each term once", () => {
  const log = ipmLog(4, { counters: { PAPI_FP_OPS: 1e10, PAPI_TOT_CYC: 3e10 } }).replaceAll('gflop="0"', 'gflop="1"');
  const counted = page("report", file("job.xml", log));
  assert.match(counted, /<dt>Total gflop\/s<\/dt>\s*<dd>[^<]*<\/dd>\s*<\/div>/);
  for (const html of [counted, page("report", sleepers)]) {
    const terms = html.match(/<dt>[^<]*/g) ?? [];
    assert.deepEqual(terms, [...new Set(terms)]);
  }
});

test("the MPI time that no call explains is no residue of rounding", () => {
  const calls = [0.1, 0.2, 0.7, 1.1].map((seconds, i) => ({ name: "MPI_Send", seconds, bytes: 8 << i }));
  const log = ipmLog(7, { calls }).replaceAll(/mtime="2\.1\d*"/g, 'mtime="2.100000000001"');
  assert.match(log, /2\.100000000001/);
  assert.equal(report(file("job.xml", log)).metrics.mpi_error_seconds, 0);
});

test("counters are asked for on every node, in files that make one run", () => {
  const text = page("report", file("job.xml", ipmLog(4, { wall: 100, command: "./app" })), "-f", "markdown");
  assert.ok(text.includes("mpirun -n 4 sh -c 'perf stat -dd -o rank${OMPI_COMM_WORLD_RANK:-$PMI_RANK}.stat.txt ./app'"));
  const counts = "1000,,cycles,1000,100.00,,\n2000,,instructions,1000,100.00,2.00,insn per cycle\n";
  assert.equal(report(folder({ "rank0.stat.txt": counts, "rank1.stat.txt": counts })).metrics.ranks, 2);
});

test("the Functions tab pairs a clone with its function, and Flang's names with GNU's", () => {
  /** The figures of each run in the table's rows. @param {Record<string, number>[]} runs */
  const rows = (...runs) => {
    const xml = page("compare", ...runs.map((each) => file("app.txt", samples(each))), "-f", "xml");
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

test("a rank whose number is assumed is named with its process and host", () => {
  const wait = "main;MPI_Barrier@/lib/libmpi.so.40";
  const step = [{ pid: 71, stack: "main;solve" }, { pid: 71, stack: wait, count: 3 }, { pid: 92, stack: "main;solve", count: 4 }];
  const script = perfScript(Array(400).fill(step).flat());
  const table = "Node,Process,Thread,Time (s),Binary (%),MPI (%)\nn1,71,71,20,25,75\nn7,92,92,20,99,1\n";
  for (const input of [file("app.txt", `# ========\n# hostname : n7\n# ========\n${script}`), file("t.csv", table)]) {
    const { verdict, findings } = report(input);
    assert.deepEqual([findings[0].at.rank, findings[0].at.pid, findings[0].at.host], [1, 92, "n7"]);
    for (const text of [verdict, findings[0].text]) assert.match(text, /ank\s1 \(process 92 on n7\)/);
  }
  const known = report(file("t.csv", table.replace("Process", "Rank")));
  assert.doesNotMatch(known.verdict + known.findings[0].text, /process/);
});
