// The samples of perf: script, report, folded stacks and perf.data.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { example, file, fixture, folder, json, near, program, report, run, warningCodes } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";

/** @typedef {{ tables: Record<string, Record<string, any>[]> }} Reported */

/** @param {Reported} reported @param {string} name */
const functionNamed = (reported, name) => reported.tables.functions.find((row) => row.name === name) ?? {};

/** @param {Reported} reported @param {string} name */
const share = (reported, name) => reported.tables.categories.find((row) => row.category === name)?.percent;

/** @param {string} text @param {...string} options */
const reportOf = (text, ...options) => report(file("app.txt", text), ...options);

const TWO = perfScript([{ stack: "main;solve", count: 3 }, { stack: "main;setup" }]);

test("every layout of perf script gives its samples", () => {
  /** @type {[string, number, number, string, number][]} samples, threads, the hottest and its share */
  const layouts = [
    ["comm-digits", 4, 4, "sweep", 75],
    ["comm-spaces", 3, 2, "pack_face", 200 / 3],
    ["header-comments", 1, 1, "sweep", 100],
    ["no-callchain", 4, 2, "sweep", 75],
    ["no-timestamp", 3, 2, "sweep", 200 / 3],
    ["period-weight", 4, 1, "sweep", 99],
    ["srcline", 3, 1, "sweep", 200 / 3],
    ["symbol-offsets", 3, 1, "Vec::operator+", 200 / 3],
    ["tracepoint-payload", 3, 1, "[unknown]", 100],
    ["two-events", 2, 1, "sweep", 75],
  ];
  for (const [name, samples, threads, symbol, percent] of layouts) {
    const { metrics, tables } = report(fixture(`perf-script/${name}.txt`));
    assert.deepEqual([metrics.samples, metrics.threads, tables.functions[0].symbol], [samples, threads, symbol], name);
    near(tables.functions[0].self_percent, percent);
    assert.equal(metrics.unread_lines, undefined, name);
  }
});

test("perf report may be verbose, or start with its samples or periods", () => {
  for (const [heading, first, second] of [
    ["Samples  Overhead  Symbol", "30  75.00%  [.] sweep", "10  25.00%  [.] main"],
    ["Period  Command  Symbol", "3000  heat  [.] sweep", "1000  heat  [.] main"],
    [
      "Overhead  Shared Object  Symbol",
      "75.00%  /opt/heat  0x1166      B [.] sweep",
      "25.00%  /opt/heat  0x12 d [.] main",
    ],
  ]) {
    const title = "# Samples: 40  of event 'cycles'\n# Event count (approx.): 4000\n";
    const reported = reportOf(`${title}# ${heading}\n   ${first}\n   ${second}\n`);
    assert.deepEqual([functionNamed(reported, "sweep").self_percent, warningCodes(reported)], [75, []], heading);
  }
});

test("a perf report of three samples has no findings", () => {
  const rows = "# Overhead  Symbol\n   66.67%  [.] main\n   33.33%  [k] clear_page_erms\n";
  const rules = (/** @type {number} */ samples) =>
    reportOf(`# Samples: ${samples}  of event 'cycles'\n${rows}`).findings.map(({ rule }) => rule);
  assert.deepEqual([rules(3), rules(900)], [[], ["page-faults"]]);
});

test("a perf report that is cut or filtered is not called healthy", () => {
  const upTo = (/** @type {string} */ percent) => reportOf(`# Overhead  Symbol\n   ${percent}%  [.] main\n`);
  assert.deepEqual([warningCodes(upTo("4.26")), upTo("4.26").passed], [["missing-rows", "truncated"], []]);
  assert.deepEqual(warningCodes(reportOf("# Overhead  Symbol\n   4.26%  [.] main\n\n\n")), ["missing-rows"]);
  assert.match(upTo("4.26").verdict, /only a part of the run/);
  assert.deepEqual(warningCodes(upTo("95.00")), []);
});

test("threads that come and go are not taken for idle", () => {
  const steps = Array.from({ length: 8 }, (_, step) =>
    Array.from({ length: 100 }, (_, i) => {
      const [tid, name] = i < 20 ? [100, "clear_page_erms ([kernel.kallsyms])"] : [101 + step, "work (/opt/app)"];
      return `app 100/${tid} ${(50 + step + i / 100).toFixed(6)}: 30000000 cycles: 400100 ${name}\n`;
    }).join(""),
  );
  const { findings, not_checkable } = reportOf(steps.join(""));
  assert.deepEqual(findings.map(({ rule }) => rule), ["page-faults"]);
  near(findings[0].evidence.part, 0.2);
  assert.equal(not_checkable.find(({ rule }) => rule === "serial-part").needs, "threads");
});

test("fields may be left out or added", () => {
  const frame = "55d0c0a01200 sweep+0x10 (/opt/my app (v2)/heat (deleted))";
  for (const [line, weight] of /** @type {[string, number][]} */ ([
    [`heat 7/7 [001] U 20.000000001: 50 cycles:u: ${frame}`, 50],
    [`heat 7 20.000001: ${frame}`, 1],
    [`heat 7 20.000001: 50 ${frame}`, 50],
    [`heat     7         50 cycles: ${frame}`, 50],
    [`worker 1     7 cycles: ${frame}`, 1],
    [`heat 7 20.000001: 50 page-faults: 7f0000001000 ${frame}`, 50],
    [`heat 7 [001] 20.000001: block:issue: 8,0 R () 57622160 + 8 [heat] ${frame}`, 1],
    [`heat\t7 [001] 20.000001:\t\t50 task-clock:u:\n    b3cea6c4\t${frame.slice(13)}`, 50],
  ])) {
    const { metrics, tables } = reportOf(`${line}\n`);
    assert.deepEqual(
      [metrics.sample_weight, tables.functions[0].name, tables.functions[0].module],
      [weight, "sweep", "heat"],
      line,
    );
  }
});

test("a file as people save it gives the same functions", () => {
  const expected = reportOf(TWO).tables.functions;
  for (const text of [
    `\ufeff${TWO.replaceAll("\n", "\r\n")}`,
    TWO.replaceAll("\t", "    "),
    TWO.replaceAll("\n\n", "\n"),
    TWO.trimEnd(),
  ]) {
    const reported = reportOf(text);
    assert.deepEqual([reported.tables.functions, reported.warnings], [expected, []]);
  }
  assert.deepEqual(json(["report", "-"], { input: gzipSync(TWO) }).runs[0].tables.functions, expected);
});

test("stray lines and lost samples are counted, and side records are no samples", () => {
  const side = "app 100/100 50.1: PERF_RECORD_LOST lost 7\napp 100/100 50.1: PERF_RECORD_COMM: app:100/100\n";
  const reported = reportOf(`$ perf script\n${TWO}step 3 0.25: done\n${side}`);
  assert.deepEqual([reported.metrics.samples, reported.metrics.lost_samples, reported.metrics.unread_lines], [4, 7, 2]);
  assert.deepEqual(warningCodes(reported), ["lost-samples", "unread-lines"]);
  assert.match(reported.warnings[1].text, /app\.txt:1: /);
});

test("half a last line makes no function", () => {
  const reported = reportOf(TWO.slice(0, TWO.lastIndexOf("setup") + 3));
  assert.deepEqual(warningCodes(reported), ["truncated"]);
  assert.deepEqual(functionNamed(reported, "set"), {});
});

test("a file without samples is refused with the command that works", () => {
  for (const text of [
    "# ========\n# perf version : 6.1\n# ========\n",
    "\n\t            1240 sweep\n\t            1150 main\n",
  ])
    assert.match(
      run(["report", file("a.txt", text)], { status: 1 }).stderr,
      /a\.txt holds no samples.*perf script --header/s,
    );
});

test("events are never added, and the clock or cycles is the main one", () => {
  const text = perfScript([
    { stack: "main;touch", event: "page-faults:u", period: 5, count: 2 },
    { stack: "main;solve", event: "cpu_core/cycles/P", period: 30 },
    { stack: "main;setup", event: "cpu_atom/cycles/P", period: 10 },
  ]);
  const cycles = reportOf(text);
  assert.deepEqual([cycles.event, cycles.metrics.sample_weight, cycles.metrics.cpu_seconds], ["cycles", 40, undefined]);
  assert.deepEqual(cycles.tables.functions.map((/** @type {any} */ row) => row.name), ["solve", "setup", "main"]);
  assert.deepEqual(cycles.tables.sampled_events[1], { event: "page-faults", samples: 2, weight: 10 });
  assert.equal(reportOf(text, "--event", "page-faults").tables.functions[0].name, "touch");
  assert.match(
    run(["report", file("a.txt", text), "--event", "x"], { status: 1 }).stderr,
    /Choose from: page-faults, cycles/,
  );
});

test("seconds come from a clock's periods, else from the frequency", () => {
  /** @param {string} event @param {string} fields @param {number} period */
  const seconds = (event, fields, period) => {
    const header = `# event : name = ${event}, , { sample_period, sample_freq } = 20000, ` +
      `sample_type = ${fields}, freq = 1, task = 1\n`;
    return reportOf(header + perfScript([{ stack: "main", event, period, count: 4 }])).metrics.cpu_seconds;
  };
  near(seconds("cpu-clock", "IP|PERIOD", 1e6), 0.004);
  near(seconds("cpu-clock", "IP|TID", 20000), 0.0002);
  near(seconds("cycles:u", "IP|PERIOD", 123456), 0.0002);
  assert.equal(seconds("cache-misses", "IP|PERIOD", 99), undefined);
});

test("the header describes the run", () => {
  const reported = report(example("perf/spmv-before.script.txt.gz"));
  assert.deepEqual([reported.app, reported.command, reported.metrics.hosts], ["spmv", "./spmv rows 300", 1]);
  near(reported.metrics.wall_seconds, 0.825982, 1e-6);
});

test("inlined code counts for its host, and keeps its source line", () => {
  const input = fixture("perf-script/srcline.txt");
  const axpy = functionNamed(report(input), "axpy");
  assert.deepEqual([axpy.self_percent, axpy.module], [0, "heat"]);
  const lines = json(["export", "lines", input]).map(
    (/** @type {any} */ row) => `${row.function} ${row.file}:${row.line}`,
  );
  assert.deepEqual(lines, ["sweep blas.h:7", "sweep heat.c:42"]);
});

test("the output is the same with any number of threads", () => {
  const input = file(
    "big.txt",
    perfScript(Array.from({ length: 3000 }, (_, i) => ({ stack: `main;f${i % 7};g${i % 11}`, tid: 100 + (i % 3) }))),
  );
  const [one, four] = ["1", "4"].map((jobs) => run(["report", input, "--jobs", jobs, "--format", "xml"]).stdout);
  assert.equal(one, four);
  assert.equal(report(input).metrics.samples, 3000);
});

/** @param {number} work @param {number} wait */
const rank = (work, wait) =>
  perfScript([
    { stack: "main;solve", count: work },
    { stack: "main;[unknown]@/lib/libmpi.so.40", count: wait },
  ]);

test("a file for each rank makes one run, with its balance", () => {
  const reported = report(folder({ "job-rank0.txt": rank(9, 1), "job-rank1.txt": rank(3, 7) }));
  assert.deepEqual([reported.label, reported.metrics.ranks], ["job", 2]);
  near(reported.metrics.load_balance, 6 / 9);
  near(reported.metrics.communication_efficiency, 0.9);
  near(reported.tables.ranks[1].mpi_seconds, 0.7 * reported.metrics.wall_seconds);
});

test("only a marker, a pattern or --one-run makes a number a rank", () => {
  const plain = folder({ "pagerank1.txt": rank(9, 1), "pagerank2.txt": rank(3, 7) });
  assert.equal(json(["report", plain]).runs.length, 2);
  assert.equal(report(plain, "--one-run").metrics.ranks, 2);
  const hosts = folder({ "job.n01.t0.txt": rank(9, 1), "job.n02.t2.txt": rank(3, 7) });
  const reported = report(hosts, "--rank-pattern", "n[0-9]+\\.t([0-9]+)");
  assert.deepEqual(reported.tables.ranks.map((/** @type {any} */ row) => row.rank), [0, 2]);
  assert.deepEqual(warningCodes(reported), ["missing-ranks"]);
  assert.match(run(["report", hosts, "--rank-pattern", "t[0-9]"], { status: 2 }).stderr, /no group/);
  const folders = folder({ "rank0/perf.txt": rank(9, 1), "rank1/perf.txt": rank(3, 7) });
  assert.equal(report(`${folders}/rank0/perf.txt`, `${folders}/rank1/perf.txt`).metrics.ranks, 2);
  const twice = folder({ "a-rank0.txt": rank(1, 1), "a-rank1.txt": rank(2, 1), "a-rank01.txt": rank(3, 1) });
  assert.match(
    run(["report", `${twice}/a-rank0.txt`, `${twice}/a-rank1.txt`, `${twice}/a-rank01.txt`], { status: 1 }).stderr,
    /both rank 1/,
  );
});

test("perf report agrees with the samples that it came from", () => {
  const samples = report(example("perf/spmv-before.script.txt.gz"));
  for (const name of ["flat", "graph", "separator"]) {
    const reported = report(fixture(`perf-report/${name}.txt`));
    assert.deepEqual(
      [reported.metrics.samples, reported.metrics.threads, reported.warnings],
      [792, undefined, []],
      name,
    );
    near(reported.metrics.cpu_seconds, samples.metrics.cpu_seconds);
    for (const { name: hot, self_percent: percent } of samples.tables.functions.slice(0, 3))
      near(functionNamed(reported, hot).self_percent, percent, 0.05);
  }
  const threads = report(fixture("perf-report/threads.txt"));
  assert.deepEqual([threads.metrics.threads, threads.warnings], [2, []]);
  near(share(threads, "OMP"), share(samples, "OMP"), 0.5);
});

test("a report of several events gives one of them", () => {
  const shares = report(fixture("perf-report/group-shares.txt"), "--event", "page-faults");
  near(functionNamed(shares, "sparse::build").self_percent, 47.03);
  assert.deepEqual([shares.metrics.samples, shares.metrics.sample_weight], [undefined, undefined]);
  const periods = report(fixture("perf-report/group-periods.txt"));
  assert.deepEqual([periods.metrics.samples, periods.metrics.sample_weight], [42, 424400782]);
  assert.equal(report(fixture("perf-report/two-events.txt")).metrics.samples, 416);
});

test("rows copied from the interactive view are read", () => {
  const reported = reportOf(
    "+   90.00%    10,00%  my app  a.out  [.] f(int, char)\n-   80.00%    80.00%  my app  a.out  [.] g\n",
  );
  assert.deepEqual(
    [functionNamed(reported, "f(int, char)").total_percent, functionNamed(reported, "g").self_percent],
    [90, 80],
  );
});

test("two reports pasted together are noticed", () => {
  assert.deepEqual(warningCodes(reportOf("  90.00%  a.out  [.] f\n".repeat(2))), ["overlapping-rows"]);
});

test("the idle task is neither the program nor its longest thread", () => {
  const text = perfScript([{ stack: "idle@[kernel.kallsyms]", tid: 0, count: 5 }, { stack: "main", count: 2 }]);
  const { app, metrics } = reportOf(text.replaceAll("app 100/0", "swapper 0").replaceAll("100/", ""));
  assert.deepEqual([app, metrics.samples, metrics.profiled_seconds], ["app", 7, 0.002]);
});

test("the flame graph of the rank with most work is that of the rank with the busiest thread", () => {
  const threads = (rank) => (rank === 3 ? [60, 20] : rank === 7 ? [45, 45] : [30 + rank, 30]);
  const script = (rank) =>
    perfScript(threads(rank).map((count, i) => ({ stack: "main;solve", count, tid: 100 + i })));
  const job = folder(Object.fromEntries(Array.from({ length: 10 }, (_, i) => [`job-rank${i}.txt`, script(i)])));
  assert.match(run(["report", "--format", "xml", "-o", "-", job]).stdout, /"Rank 3 \(most work\)"/);
});

test("many threads get few flame graphs, and --thread adds one", () => {
  const input = file(
    "a.txt",
    perfScript(Array.from({ length: 30 }, (_, i) => ({ stack: "main;solve", tid: 100 + i, count: 10 + i }))),
  );
  const { stdout } = run(["report", input, "--thread", "107", "--thread", "5", "--format", "xml"]);
  const titles = [...stdout.matchAll(/<flame title="([^"]*)"/g)].map((match) => match[1]);
  assert.deepEqual(titles, [
    "Whole run",
    "Main thread 100: app",
    "Thread 114: app",
    "Thread 129: app",
    "Thread 107: app",
  ]);
  assert.match(stdout, /has no samples of thread 5\./);
});

test("folded stacks keep threads, kernel and inlined frames", () => {
  const reported = report(fixture("folded/threads.folded"));
  assert.deepEqual(
    [reported.metrics.sample_weight, reported.metrics.threads, reported.metrics.samples],
    [10, 2, undefined],
  );
  assert.deepEqual(["Binary", "IO", "OMP"].map((name) => Math.round(share(reported, name))), [70, 20, 10]);
  assert.equal(functionNamed(reported, "sweep").self_percent, 70);
  const { runs } = json(["report", file("diff.folded", "a;b 1 4\na;c 2 0\n")]);
  assert.deepEqual(runs.map((/** @type {any} */ one) => one.metrics.sample_weight), [3, 4]);
});

test("an absurd count is left out, and an absurd depth is cut", () => {
  const reported = reportOf(`a;b 1e308\na;b 1e308\n${"f;".repeat(2000)}leaf 3\na;c 1\n`);
  assert.deepEqual([reported.metrics.sample_weight, reported.tables.functions[0].name], [4, "leaf"]);
  assert.deepEqual(warningCodes(reported), ["deep-stacks", "unread-lines"]);
});

test("export folded gives every stack, and can be read back", () => {
  assert.equal(run(["export", "folded", file("a.txt", TWO)]).stdout, "main;solve 3000000\nmain;setup 1000000\n");
  const input = example("perf/waves.script.txt.gz");
  const [direct, back] = [report(input), reportOf(run(["export", "folded", input]).stdout)];
  assert.equal(back.metrics.sample_weight, direct.metrics.sample_weight);
  for (const { name, total_percent: total } of direct.tables.functions.slice(0, 4))
    near(functionNamed(back, name).total_percent, total);
});

test("a missing or failing perf is reported with the way round it", () => {
  const data = file("it's; a.data", "PERFILE2 and so on");
  const missing = run(["report", data], { status: 1, env: { PATH: folder() } });
  assert.match(missing.stderr, /perf cannot be run.*perf script --header/s);
  const env = withPerf('for last; do :; done; echo "bad $last $LC_ALL" >&2; exit 255');
  assert.match(run(["report", data], { status: 1, env }).stderr, /bad --input=\/dev\/fd\/\d+ C/);
});

/** An environment whose perf is that shell script. */
function withPerf(script) {
  const tools = folder({ perf: `#!/bin/sh\n${script}\n` });
  fs.chmodSync(path.join(tools, "perf"), 0o755);
  return { PATH: `${tools}:${process.env.PATH}` };
}

test("another user's perf.data gets its own remedy", () => {
  const env = withPerf("echo 'File a.data not owned by current user or root (use -f to override)' >&2; exit 255");
  assert.match(
    run(["report", file("a.data", "PERFILE2")], { status: 1, env }).stderr,
    /belongs to another user.*name a copy/,
  );
});

test("perf is given no debuginfod server, and its status is seen whatever was inherited", () => {
  const perf = withPerf('echo "app 1/1 1.0: 1 cpu-clock: 10 main$DEBUGINFOD_URLS (/bin/app)"');
  const args = ["--ignore-signal=CHLD", program, "report", file("a.data", "PERFILE2"), "--format", "json"];
  const { stdout } = spawnSync("env", args, {
    encoding: "utf8",
    env: { ...process.env, ...perf, DEBUGINFOD_URLS: "_set" },
  });
  const [reported] = JSON.parse(stdout).runs;
  assert.deepEqual(reported.warnings, []);
  assert.equal(reported.tables.functions[0].name, "main");
});

test("a real recording agrees with perf report", (t) => {
  const cwd = folder();
  /** @param {string} command */
  const execute = (command) =>
    spawnSync("sh", ["-c", command, fixture("perf/work.c")], {
      cwd,
      encoding: "utf8",
      env: { ...process.env, HOME: cwd, LC_ALL: "C" },
    });
  assert.equal(execute('cc -O0 -g "$0" -o work').status, 0);
  const recorded = execute("perf record -e cpu-clock:u -F 999 -g -o work.data ./work");
  if (recorded.status !== 0)
    return t.skip(`perf may not record here: ${recorded.stderr.trim().split("\n").slice(0, 2).join(" ")}`);

  const data = path.join(cwd, "work.data");
  const reported = report(data);
  const rows = execute("perf report --stdio --children -g none -n --sort sym -i work.data").stdout;
  for (const name of ["heavy", "light", "main"]) {
    const [, total, self, samples] = (
      rows.match(new RegExp(`([\\d.]+)% +([\\d.]+)% +(\\d+) +\\[\\.\\] ${name}\\b`)) ?? []
    ).map(Number);
    near(functionNamed(reported, name).total_percent, total, 0.006);
    near(functionNamed(reported, name).self_percent, self, 0.006);
    assert.equal(functionNamed(reported, name).samples, samples);
  }
  const packed = gzipSync(fs.readFileSync(data));
  assert.deepEqual(json(["report", "-"], { input: packed }).runs[0].tables.functions, reported.tables.functions);
  assert.match(json(["export", "lines", data, "--source-lines"])[0].file, /work\.c$/);
  assert.match(
    run(["report", file("cut.data", gunzipSync(packed).subarray(0, 200))], { status: 1 }).stderr,
    /perf cannot read .*cut\.data: "/,
  );
});

/** @param {string} text */
const pageOf = (text) => run(["report", file("app.txt", text), "--format", "xml"]).stdout;

test("System is missing, not zero, where the kernel was not sampled", () => {
  /** @param {...string} events */
  const sampledWith = (...events) => perfScript(events.map((event) => ({ stack: "main;solve", event })));
  for (const event of ["cycles:u", "cpu-clock:uhH", "cpu_core/cycles:Pu/", "cpu_core/cycles/u"]) {
    const reported = reportOf(sampledWith(event));
    assert.deepEqual([share(reported, "System"), share(reported, "IO")], [undefined, 0], event);
  }
  for (const events of [
    ["cycles"],
    ["cycles:uk"],
    ["cycles:u", "cycles:k"],
    ["cpu_core/cycles/"],
    ["cpu/event=0x3c,name=u/"],
  ]) {
    assert.equal(share(reportOf(sampledWith(...events)), "System"), 0, events.join());
  }
  assert.match(pageOf(sampledWith("cycles:u")), /Time in the kernel is not measured/);
  assert.doesNotMatch(pageOf(sampledWith("cycles")), /Time in the kernel is not measured/);
  assert.equal(share(reportOf(perfScript([{ stack: "_dl_start@/lib/ld-2.28.so", event: "cycles:u" }])), "System"), 100);
});

test("folded stacks show the kernel by its entry points, marked or not", () => {
  const reported = reportOf(
    "app;main;solve 6\napp;main;solve;asm_exc_page_fault;clear_page 3\napp;main;page_fault_test 1\n",
  );
  assert.deepEqual([share(reported, "Binary"), share(reported, "System")], [70, 30]);
  assert.equal(share(reportOf("app;main;solve 6\napp;main 1\n"), "System"), undefined);
});

test("a report that lists a part of its samples claims no zero for the rest", () => {
  const text =
    "# Samples: 100 of event 'cycles'\n# Event count (approx.): 1000\n# Overhead  Command  Shared Object  Symbol\n" +
      "    60.00%  app  app  [.] solve\n    10.00%  app  libm.so.6  [.] exp\n";
  assert.deepEqual(
    reportOf(text).tables.categories.map((row) => [row.category, row.percent]),
    [
      ["Binary", 60],
      ["Math", 10],
    ],
  );
  assert.match(pageOf(text), /lists only .*70/);
});

test("the MPI processes of one recording are ranks, if they ran at once", () => {
  const wait = "main;MPI_Barrier@/lib/libmpi.so.40";
  const step = [
    { pid: 7, stack: "main;solve", count: 4 },
    { pid: 9, stack: "main;solve", count: 2 },
    { pid: 9, stack: wait, count: 2 },
  ];
  const reported = reportOf(perfScript([...step, ...step, ...step]));
  assert.deepEqual([reported.metrics.ranks, warningCodes(reported)], [2, ["guessed-ranks"]]);
  near(reported.metrics.load_balance, 0.75);
  const withoutMpi = step.slice(0, 2);
  for (const groups of [step, [...withoutMpi, ...withoutMpi, ...withoutMpi]]) {
    const other = reportOf(perfScript(groups));
    assert.deepEqual([other.metrics.ranks, other.warnings], [undefined, []]);
  }
});

test("a rank that sampled another event is named as missing", () => {
  const events = ["page-faults", "cycles", "cpu-clock", "cycles"];
  const files = events.map((event, rank) => [`rank${rank}.txt`, perfScript([{ stack: "main", event }])]);
  const { metrics, warnings } = report(folder(Object.fromEntries(files)));
  assert.equal(metrics.ranks, 2);
  assert.match(JSON.stringify(warnings), /rank0.txt holds no samples of cycles.*rank2.txt holds no samples of cycles/);
});

test("times since the last sample give no elapsed time", () => {
  const lines = Array.from(
    { length: 40 },
    (_, i) => `app 7 0.00${i % 2 ? 1000 : 1010}: 1000000 cpu-clock: 400100 solve (/opt/app)\n`,
  );
  const reported = reportOf(lines.join(""));
  assert.deepEqual([reported.metrics.wall_seconds, warningCodes(reported)], [undefined, ["unordered-times"]]);
  near(reported.metrics.cpu_seconds, 0.04);
});

test("samples with and without the kernel are not comparable", () => {
  const sides = ["cpu-clock", "cpu-clock:u"].map((event) =>
    file("app.txt", perfScript([{ stack: "main", count: 9, event }])),
  );
  const { comparison } = json(["compare", ...sides]);
  assert.equal(comparison.caveats[0].rule, "not-comparable");
  assert.match(JSON.stringify(comparison.tables), /cpu-clock, without the kernel/);
});
