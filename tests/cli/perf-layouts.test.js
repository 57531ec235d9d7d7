// Optional fields, kinds of core, other tools' dialects, and samples that cannot be true.
import assert from "node:assert/strict";
import { test } from "node:test";
import { columns, file, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";
import { repeat, scheduled } from "../support/schedule.js";

const reportOf = (text) => report(file("app.txt", text));
const rules = ({ findings }) => findings.map(({ rule }) => rule);
const unchecked = ({ not_checkable }) => not_checkable.map(({ rule }) => rule);
const wide = (value) => String(value).padStart(16);

const header = (name, more = "") =>
  `# event : name = ${name}, , { sample_period, sample_freq } = 1000, ` +
  `sample_type = IP|TID|TIME|PERIOD, ${more}freq = 1, task = 1\n`;

/** A section of perf report. */
const section = (event, samples, count, heading, rows) =>
  `# Samples: ${samples}  of event '${event}'\n# Event count (approx.): ${count}\n` +
  `# ${heading}\n${rows.map((row) => `   ${row}\n`).join("")}\n\n`;
const FLAT = "Overhead  Command  Shared Object  Symbol";

const BEFORE = [
  "",
  `${wide("7f0010")} grid+0x10 (/opt/heat)`,
  `${wide("7ffd1000")}${wide("1e05080021")} |OP LOAD|LVL L2 hit|SNP None|TLB N/A|LCK No|BLK  N/A ${wide(31)}${wide(7)}`,
  " /user.slice/job_7",
];
const AFTER = [
  "",
  " ABI:2    AX:0x1f    BX:0x7ffd10 ",
  " 0x401200(/opt/heat)/0x401100(/opt/heat)/P/-/-/3  0x401180(/opt/heat)/0x7f1000(/lib/libm.so.6)/M/-/-/0 ",
  " 0x401200 (/opt/heat)/0x401100 (/opt/heat)/P/-/-/3/COND/- ",
  "main+0x10 (/opt/heat)/exp+0x0 (/lib/libm.so.6)/P/-/-/3/CALL/- ",
  " ilen: 3 insn: 48 89 e5",
  `${wide("1a2b3c4d0")} 4K 2M`,
  " \t IPC: 1.50 (300/200) ",
];

test("no optional field of perf script ends up in a name", () => {
  const start = "heat 7 20.000001: 50 cycles: ";
  const frame = `${wide("401240")} add (/opt/heat+0x1240)`;
  for (const [before, after] of [...BEFORE.map((text) => [text, ""]), ...AFTER.map((text) => [BEFORE[2], text])])
    for (const sample of [`${start}${before} ${frame}${after}\n`, `${start}${before}\n\t${frame}\n${after}\n`]) {
      const reported = reportOf(sample.repeat(2));
      assert.deepEqual(
        [columns(reported.tables.functions, "name module samples"), reported.warnings],
        [[["add", "heat", 2]], []],
        sample,
      );
    }
});

test("the time of day and source code are passed over, and a source line may have fields after it", () => {
  const sample = (tid) =>
    `heat ${tid} [001] 2026-01-31 12:00:00.000001 20.000001: 50 cycles: 401240 sweep (/opt/heat)\n` +
    `  heat.c:9${AFTER[1]}\n|9        t++;\n`;
  const input = file("app.txt", sample(7) + sample(8));
  const { app, metrics, warnings } = report(input);
  assert.deepEqual([app, metrics.threads, warnings], ["heat", 2, []]);
  assert.match(run(["export", "lines", input]).stdout, /heat\.c.*9.*100/);
});

test("without an object, the symbol ends where the next field begins", () => {
  for (const after of [AFTER[1], AFTER[5], " 0x401200/0x401100/P/-/-/3 ", wide("1a2b3c4d0")]) {
    const { tables } = reportOf(`heat 7 20.000001: 50 cycles: ${BEFORE[2]} ${wide("401240")} sweep${after}\n`);
    assert.equal(tables.functions[0].name, "sweep", after);
  }
});

test("Hotspot's samples weigh as much as their periods", () => {
  const sample = (period, name) => `heat\t7\t20.000000001:\t${period} cycles:u\n\t${wide("401240")} ${name} (heat)\n\n`;
  const text = sample(10, "setup") + sample(10, "setup") + sample(60, "sweep");
  for (const saved of [text, text.replaceAll("\t", "    ")]) {
    const { event, tables } = reportOf(saved);
    assert.deepEqual(
      [event, columns(tables.functions, "name self_percent")],
      [
        "cycles",
        [
          ["sweep", 75],
          ["setup", 25],
        ],
      ],
    );
  }
});

test("the cycles of every kind of core are one event, and stand for time", () => {
  for (const events of [
    ["armv8_pmuv3_0/cycles/P", "armv8_cortex_a76/cpu_cycles/P"],
    ["cpum_cf/cycles/P", "cpum_cf/CPU_CYCLES/"],
    ["cpum_sf/SF_CYCLES_BASIC/", "cpum_sf/SF_CYCLES_BASIC/"],
  ]) {
    const samples = perfScript(
      events.map((event) => ({ stack: "main;touch;asm_exc_page_fault@[kernel.kallsyms]", event, count: 200 })),
    );
    const reported = reportOf(events.map((event) => header(event)).join("") + samples);
    assert.deepEqual([reported.metrics.samples, rules(reported)], [400, ["page-faults"]], events[0]);
    near(reported.metrics.cpu_seconds, 0.4);
  }
});

test("a hybrid report adds its halves by their cycles, in either order", () => {
  const small = section("cpu_atom/cycles/P", 5, 1000, FLAT, ["100.00%  perf-exec  heat  [.] setup"]);
  const large = section("cpu_core/cycles/P", "40K", 9000, FLAT, ["100.00%  heat  heat  [.] sweep"]);
  for (const text of [small + large, large + small]) {
    const { app, metrics, tables } = reportOf(text);
    assert.deepEqual(
      [app, metrics.samples, columns(tables.functions, "name self_percent")],
      [
        "heat",
        undefined,
        [
          ["sweep", 90],
          ["setup", 10],
        ],
      ],
    );
  }
});

test("a report of branches names their sources, and is not taken for time", () => {
  const heading = "Overhead  Command  Source Shared Object  Source Symbol  Target Symbol  Basic Block Cycles";
  const rows = ["70.00%  heat  libc.so.6  [.] malloc  [.] sweep  4", "30.00%  heat  heat  [.] sweep  [.] malloc  -"];
  const reported = reportOf(section("cycles:P", 9000, 9000, heading, rows));
  assert.deepEqual(columns(reported.tables.functions, "name module"), [
    ["malloc", "libc.so.6"],
    ["sweep", "heat"],
  ]);
  assert.deepEqual([reported.event, reported.findings, reported.passed], ["taken-branches", [], []]);
});

test("the idle task is neither the program nor its time in the kernel", () => {
  const rows = ["70.00%  swapper  [kernel.kallsyms]  [k] vendor_nap", "30.00%  heat  heat  [.] sweep"];
  const flat = reportOf(section("cycles", 9000, 9000, FLAT, rows));
  assert.deepEqual([flat.app, flat.findings], ["heat", []]);
  assert.match(flat.verdict, /idle for at least 70/);
  for (const [root, app] of [
    ["swapper", "heat"],
    ["swapper/3", "heat"],
    ["swapper-0/0", "heat-7/7"],
  ])
    assert.deepEqual(
      reportOf(`${root};start_secondary;vendor_nap_[k] 7000\n${app};main;sweep 3000\n`).findings,
      [],
      root,
    );
  const waking = "heat;main;entry_SYSCALL_64;__x64_sys_kill;select_idle_sibling 7000\nheat;main;sweep 3000\n";
  assert.deepEqual(rules(reportOf(waking)), ["kernel-time"]);
});

test("py-spy's lines are parts of one function, and its threads are threads", () => {
  const root = 'process 40:"python run.py --mode a;b";thread (41): MainThread;<module> (run.py:9)';
  const input = file(
    "spy.txt",
    `${root};dot (lib/solver.py:3) 50\n${root};dot (lib/solver.py:4) 25\n${root};load (io.py) 25\n`,
  );
  const { metrics, tables } = report(input);
  assert.deepEqual(columns(tables.functions, "name module self_percent"), [
    ["dot", "solver.py", 75],
    ["load", "io.py", 25],
    ["<module>", "run.py", 0],
  ]);
  assert.equal(metrics.threads, 1);
  assert.match(run(["export", "lines", input]).stdout, /solver\.py.*3.*50/);
  assert.equal(
    reportOf("main;Grid::operator() (int) 5\nmain;b 1\n").tables.functions[0].name,
    "Grid::operator() (int)",
  );
});

test("off-CPU stacks are time asleep, in the scheduler's caller", () => {
  for (const border of [";-", ""]) {
    const asleep = (user, kernel) =>
      `heat;main;${user}${border};entry_SYSCALL_64;${kernel};` + `schedule;__schedule;finish_task_switch.isra.0`;
    const reported = reportOf(`${asleep("load;read", "io_schedule")} 900\n${asleep("nap", "do_nanosleep")} 100\n`);
    assert.deepEqual([reported.tables.functions[0].name, reported.findings, reported.passed], ["io_schedule", [], []]);
    assert.ok(!reported.tables.functions.some(({ name }) => name === "-"));
    assert.match(reported.verdict, /only time off the CPU.*90 % .*io_schedule/);
  }
  assert.equal(reportOf("heat;main;schedule 900\nheat;main;sweep 1\n").event, undefined);
});

/** Samples of cycles at 1,000 Hz on average, with those intervals in milliseconds between them. */
function cyclesAt(intervals) {
  let time = 0;
  const line = (interval) =>
    `heat 7/7 ${(20 + (time += interval) / 1000).toFixed(6)}: 900000 cycles: 401240 sweep (/opt/heat)\n`;
  return header("cycles") + intervals.map(line).join("");
}

test("cycles that come in bursts give no CPU time", () => {
  const { metrics, findings } = reportOf(cyclesAt(repeat(400, [0.4, 0.4, 0.4, 0.4, 3.4])));
  assert.deepEqual([metrics.cpu_seconds, metrics.profiled_seconds, findings], [undefined, undefined, []]);
  near(metrics.wall_seconds, 2, 0.01);
});

test("even cycles give an estimate, which clears no one of sleeping", () => {
  const input = file("app.txt", cyclesAt(repeat(2000, [1])));
  const reported = report(input);
  near(reported.metrics.cpu_seconds, 2);
  for (const rule of ["blocked", "busy-node", "shared-cores", "unseen-time"])
    assert.ok(unchecked(reported).includes(rule), rule);
  assert.match(run(["report", "-f", "xml", input]).stdout, /CPU cycles, not time.*Estimated Thread Time/s);
});

test("switch records give cycles their CPU time", () => {
  const steps = repeat(100, [
    ["run", 0.01, "main;sweep"],
    ["sleep", 0.03],
  ]);
  const reported = reportOf(header("cycles") + scheduled([{ steps }], { event: "cycles", period: 0.00025 }));
  near(reported.metrics.cpu_seconds, 1, 0.001);
  near(reported.findings.find(({ rule }) => rule === "blocked").seconds, 3, 0.01);
});

test("a profile that cannot see the kernel passes no check of it", () => {
  for (const [event, more] of [
    ["cycles:P", "exclude_kernel = 1, "],
    ["cycles:u", ""],
    ["cpu-clock", "exclude_callchain_kernel = 1, "],
  ]) {
    const reported = reportOf(header(event, more) + perfScript([{ stack: "main;sweep", event, count: 2000 }]));
    for (const rule of ["io-time", "kernel-time", "page-faults"])
      assert.ok(unchecked(reported).includes(rule), `${event} ${rule}`);
  }
});

test("a profile of the kernel alone gives no findings", () => {
  for (const [event, more] of [
    ["cycles:k", ""],
    ["cpu-clock", "exclude_user = 1, "],
  ]) {
    const reported = reportOf(
      header(event, more) + perfScript([{ stack: "do_syscall_64@[kernel.kallsyms]", event, count: 500 }]),
    );
    assert.deepEqual(
      [warningCodes(reported), reported.findings, reported.metrics.cpu_seconds],
      [["kernel-only"], [], undefined],
    );
  }
});

test("a period that no processor could count is left out, wherever it stands", () => {
  const [sane, wrapped] = [
    { stack: "main;sweep", event: "cycles", count: 300 },
    { stack: "nmi@[kernel.kallsyms]", event: "cycles", period: 2 ** 47 },
  ];
  for (const groups of [
    [wrapped, sane],
    [sane, wrapped],
  ]) {
    const reported = reportOf(perfScript(groups));
    assert.deepEqual(
      [warningCodes(reported), reported.metrics.samples, reported.tables.functions[0].self_percent],
      [["impossible-periods"], 300, 100],
    );
  }
});

test("no finding rests on one sample that outweighs all others, or on a share of 940 %", () => {
  const heavy = perfScript([
    { stack: "main;sweep", event: "cycles", count: 300 },
    { stack: "nmi@[kernel.kallsyms]", event: "cycles", period: 4e9 },
  ]);
  const rows = ["95.00%  1  [k] nmi", "5.00%  900  [.] sweep"];
  for (const [text, code] of [
    [heavy, "impossible-periods"],
    [section("cycles", 901, 9e9, "Overhead  Samples  Symbol", rows), "impossible-periods"],
    [section("cycles", 900, 9e9, "Overhead  Symbol", ["940.00%  [.] sweep", "100.00%  [k] nmi"]), "impossible-shares"],
  ]) {
    const reported = reportOf(text);
    assert.deepEqual([warningCodes(reported), reported.findings, reported.passed], [[code], [], []]);
  }
  const recursive = reportOf(section("cycles", 900, 9e9, "Children  Self  Symbol", ["940.00%  100.00%  [.] sweep"]));
  assert.deepEqual(
    [warningCodes(recursive), columns(recursive.tables.functions, "self_percent total_percent")],
    [["impossible-shares"], [[100, undefined]]],
  );
});

/** A sample at the given millisecond. Each frame is "ADDRESS SYMBOL (OBJECT)", the innermost first. */
const sampleOf = (at, frames) =>
  `heat 7/7 ${(1 + at / 1000).toFixed(6)}: 1000000 cpu-clock:\n${frames.map((frame) => `\t${frame}\n`).join("")}\n`;
const foldedOf = (text) => run(["export", "folded", file("app.txt", text)]).stdout.trim().split("\n").sort();
const MAIN = "401100 main+0x10 (/opt/heat)";

test("the outer frames that a failed unwinding leaves are dropped, and the kernel's own are kept", () => {
  const hidden = "ffffffff81000010 [unknown] ([unknown])";
  const stacks = [
    [MAIN, "ffffffffffffffff [unknown] ([unknown])"],
    [MAIN, "ffff8000deadbeef [unknown] ([unknown])", "10 [unknown] ([unknown])"],
    [hidden, MAIN],
    [hidden, hidden, "0 [unknown] ([unknown])"],
  ];
  assert.deepEqual(foldedOf(stacks.map((frames, at) => sampleOf(at, frames)).join("")), [
    "[[kernel]]_[k];[[kernel]]_[k] 1000000", "main 2000000", "main;[[kernel]]_[k] 1000000",
  ]);
});

test("a stack that recurs counts as it did the first time, and the lines after it keep their numbers", () => {
  const stacks = [
    ["401200 sweep+0x0 (/opt/heat)", MAIN],
    ["401204 sweep+0x4 (/opt/heat)", MAIN],
    ["401100 dot+0x10 (inlined)", MAIN],
    ["401300 dot+0x10 (inlined)", MAIN],
  ];
  const text = repeat(900, stacks).map((frames, at) => sampleOf(at, frames)).join("");
  for (const spelling of [text, text.replaceAll("\n", "\r\n")]) {
    assert.deepEqual(foldedOf(spelling), ["main;dot 900000000", "main;dot_[i] 900000000", "main;sweep 1800000000"]);
    assert.match(reportOf(`${spelling}step 3 done\n`).warnings[0].text, /app\.txt:14401: this line/);
  }
});
