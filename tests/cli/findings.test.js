// How findings are ranked, worded, tuned and written.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { test } from "node:test";
import { farm, sampled } from "../support/faults.js";
import { example, file, folder, near, report, root, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";

const uneven = example("ipm/imbalance.ipm.xml");
const rules = (list) => list.map((item) => item.rule);
const written = (format, ...args) => run(["report", "--format", format, ...args]).stdout;

test("a symptom stands under its cause, and never exceeds it", () => {
  const { verdict, findings } = report(uneven);
  assert.equal(verdict, "Seven ranks wait for rank 5. Balancing the work would save up to 8.7 of 16.4 seconds.");
  assert.deepEqual(rules(findings), ["rank-imbalance", "collective-wait", "inefficient-region"]);
  assert.equal(findings[0].where, "rank 5 on node01, region solve");
  for (const child of findings.slice(1)) {
    assert.equal(child.parent, "rank-imbalance");
    assert.ok(child.seconds <= findings[0].seconds);
  }
});

test("a known cause comes first, and its advice replaces the general one", () => {
  const tiny = example("ipm/tiny-messages.ipm.xml");
  const [whole, cause] = report(tiny).findings;
  assert.deepEqual([cause.rule, whole.advice], ["small-messages", cause.advice]);
  const advice = written("text", tiny).match(/Try: .*/g);
  assert.match(advice[0], /pack what goes/);
  assert.equal(new Set(advice).size, advice.length);
  assert.match(report(tiny, "--ignore", "small-messages").findings[0].advice, /fewer ranks/);
});

test("each rule ends in exactly one way", () => {
  const { findings, passed, not_checkable } = report(uneven);
  const ended = [...new Set(rules(findings)), ...passed, ...rules(not_checkable)];
  assert.equal(new Set(ended).size, ended.length);
  assert.ok(ended.length >= 29);
});

test("only the seconds decide the severity, and a caveat lowers the confidence", () => {
  const first = (wall, waiting) =>
    report(ipmFile(2, { wall, calls: [{ name: "MPI_Barrier", count: 9, seconds: waiting }] })).findings[0];
  assert.deepEqual([first(100, 14), first(100, 16)].map((found) => found.severity), ["warning", "critical"]);
  const some = report(ipmFile(2, { ranks: 4, wall: 20, calls: [{ name: "MPI_Barrier", count: 9, seconds: 8 }] }));
  assert.deepEqual([first(5, 2).confidence, some.findings[0].confidence], ["high", "medium"]);
});

test("without a finding the verdict says where the time goes, and what would tell more", () => {
  assert.match(
    report(ipmFile(8, { wall: 40 })).verdict,
    /^The 8 ranks compute for 95 %.* Only a sampling profile can show/,
  );
  assert.match(
    report(file("app.script", sampled([{ work: 9 }]))).verdict,
    /^100 % of the time goes to stencil\. This profile has no loops/,
  );
  const short = report(ipmFile(4, { wall: 0.5, calls: [{ name: "MPI_Barrier", seconds: 0.4 }] }));
  assert.match(short.verdict, /too short/);
  assert.equal(short.not_checkable[0].needs, "longer-run");
});

test("a run is not called healthy if it lost much, lacks ranks, or mostly slept", () => {
  const waiting = (rank) => ({ wall: 100, calls: [{ name: "MPI_Wait", seconds: rank ? 24 : 14 }] });
  assert.match(report(ipmFile(4, waiting), "--ignore", "message-wait").verdict, /^The 4 ranks compute for only 7\d %/);
  assert.match(report(ipmFile(4, { ranks: 64, wall: 100 })).verdict, /^The 4 ranks in this profile .* had 64 ranks/);
  const slept = report(file("app.script", sampled([{ work: 2, asleep: 16, flux: 2 }])));
  assert.match(slept.verdict, /^The program is asleep for 16\.0 of 20\.0 seconds\./);
});

test("sampled ranks are judged by how long the run lasted, not by how long they ran", () => {
  const rank = (work, pid) => sampled([{ work, asleep: 3, mpi: 0.9 - work }], { hertz: 500, pid });
  const { findings } = report(folder({ "app.rank0.script": rank(0.8, 500), "app.rank1.script": rank(0.2, 600) }));
  assert.deepEqual([findings[0].rule, findings[1].rule, findings[1].at.rank], ["blocked", "rank-imbalance", 0]);
});

test("a finding's seconds are those of the run, however long it slept", () => {
  const { findings } = report(file("app.script", sampled([{ work: 5, asleep: 10, malloc: 5 }])));
  assert.deepEqual(rules(findings), ["blocked", "library-time"]);
  near(findings[1].seconds, 5, 0.01);
  near(findings[1].percent, 25, 0.1);
});

test("nothing is asked for that was measured, or that could show nothing", () => {
  const needs = (input) => report(input).not_checkable.map((item) => item.needs);
  const watched = ipmLog(8, { wall: 100 }).replaceAll(
    "<cmdline",
    '<modules nmod="1"><module name="POSIXIO" time="0" ></module></modules>\n$&',
  );
  assert.ok(report(file("job.xml", watched)).passed.includes("io-time"));
  assert.ok(!needs(file("job.xml", watched)).includes("io"));
  assert.ok(needs(ipmFile(8, { wall: 100 })).includes("io"));
  const collective = ipmFile(8, { wall: 100, calls: [{ name: "MPI_Allreduce", seconds: 30, bytes: 8 }] });
  assert.deepEqual(needs(collective).filter((need) => /messages|peers/.test(need)), []);
  assert.doesNotMatch(written("text", file("app.script", sampled([{ work: 10, print: 10 }]))), /IPM/);
  assert.match(written("text", file("app.script", sampled([{ work: 19, mpi: 1 }]))), /IPM/);
});

test("a rule does not pass for want of names", () => {
  const stripped = (seconds) => report(file("app.script", sampled([{ work: 20 - seconds, stripped: seconds }])));
  const blind = stripped(4).not_checkable.filter(({ needs }) => needs === "symbols");
  assert.deepEqual(rules(blind), ["io-time", "library-time", "small-io"]);
  assert.match(stripped(4).caveats[0].text, /libc\.so\.6\. Install that library's debug symbols/);
  assert.ok(stripped(1).passed.includes("library-time"));
});

test("too few samples blame nothing", () => {
  const thin = report(file("app.script", sampled([{ work: 0.3, malloc: 0.2 }])));
  assert.deepEqual([thin.findings, thin.passed], [[], []]);
  assert.match(thin.verdict, /^50 samples are too few/);
  assert.ok(thin.not_checkable.some(({ rule, needs }) => rule === "library-time" && needs === "more-samples"));
});

test("a topic is not listed as passed while too few samples hide a loss in it", () => {
  const passed = (setup) =>
    written("markdown", file("app.script", sampled([{ setup, work: 2 }, { work: 2 }]))).match(
      /Checks that passed.*/,
    )[0];
  assert.doesNotMatch(passed(0.2), /threads/);
  assert.match(passed(0), /threads/);
});

test("a master that mostly waits is no imbalance", () => {
  assert.deepEqual(report(file("job.xml", farm(8, { cost: 0.05, demand: 0.97 }))).findings, []);
});

test("uneven workers are a symptom of a saturated master", () => {
  let rank = 0;
  const { findings } = report(file("job.xml", farm(8, { demand: 0.3, jitter: () => (rank++ ? 1 : 2) })));
  assert.deepEqual(findings.slice(0, 2).map((found) => [found.rule, found.parent]), [
    ["master-worker", undefined],
    ["rank-imbalance", "master-worker"],
  ]);
});

test("a rank that is off the CPU, or does no more arithmetic, gets other advice", () => {
  const advice = (more) =>
    report(
      ipmFile(4, (rank) => ({ wall: 100, calls: [{ name: "MPI_Barrier", seconds: rank ? 30 : 0 }], ...more(rank) })),
    ).findings[0].advice;
  assert.match(advice(() => ({})), /how the work is split/);
  assert.match(advice((rank) => ({ user: rank ? 100 : 70 })), /paging/);
  assert.match(advice(() => ({ counters: { PAPI_FP_OPS: 1e9 } })), /binding/);
});

test("a job of 1,000 ranks that waits for tiny messages, as in IPM's published crystal_test2", () => {
  const sends = (bytes, rank) => ({ name: "MPI_Isend", count: 19850, bytes, peer: (rank + 1) % 1000, seconds: 0.03 });
  const { caveats, findings } = report(
    ipmFile(1000, (rank) => ({
      wall: 3.424,
      calls: [sends(4, rank), sends(5120, rank), { name: "MPI_Waitall", count: 9000, seconds: 2.267 }],
    })),
  );
  assert.deepEqual(rules(caveats), []);
  assert.deepEqual(rules(findings), ["communication", "small-messages", "message-wait"]);
  near(findings[1].evidence.rate, 11600, 10);
});

test("the most useful measurement comes first, with this program's command", () => {
  const terse = { wall: 100, terse: true, command: "./cg -n 9" };
  const needed = (seconds) =>
    written("markdown", ipmFile(4, { ...terse, calls: [{ name: "MPI_Wait", seconds }] })).split("Not measured:")[1];
  assert.match(needed(70), /^\s*- \*\*Message sizes.*mpirun -n 4 env IPM_LOG=full .* \.\/cg -n 9`/);
  assert.match(needed(5), /^\s*- \*\*Functions.*hpcbrief run -- mpirun -n 4 \.\/cg -n 9`/);
});

test("a command that a shell would act on is not suggested", () => {
  const text = written("text", ipmFile(4, { command: "./cg $(reboot); `id`" }));
  assert.match(text.replaceAll(/[\s\\]+/g, " "), /hpcbrief run -- mpirun -n 4 \.\/cg /);
  assert.doesNotMatch(text, /reboot/);
});

test("a command in the text can be pasted, however it is wrapped", () => {
  const echoes = folder({ hpcbrief: '#!/bin/sh\necho "$@"\n' });
  fs.chmodSync(`${echoes}/hpcbrief`, 0o755);
  for (const command of [
    "./cg -n 9 --input matrices/large.mtx --tolerance 1e-9 --output results/large.h5",
    `./${"x".repeat(78)}`,
  ]) {
    const text = written("text", ipmFile(4, { command }));
    const [, pasted] = text.match(/Sample the program:\n((?:.*\\\n)+.*)/);
    const said = execFileSync("sh", ["-c", pasted], {
      env: { PATH: `${echoes}:${process.env.PATH}` },
      encoding: "utf8",
    });
    assert.equal(said, `run -- mpirun -n 4 ${command}\n`);
    assert.deepEqual(
      text.split("\n").filter((line) => line.length > 80),
      [],
    );
  }
});

test("text fits 80 columns, whatever the names", () => {
  const region = { label: "é".repeat(300), wall: 90, calls: [{ name: "MPI_Barrier", seconds: 60 }] };
  for (const input of [
    uneven,
    example("maqao-like"),
    ipmFile(4, { wall: 100, host: "h".repeat(200), regions: [region] }),
  ]) {
    const lines = written("text", input).split("\n");
    assert.ok(lines.length > 15);
    assert.deepEqual(
      lines.filter((line) => [...line].length > 80 || / $/.test(line)),
      [],
    );
  }
});

test("a table that is too wide for the text goes on in a further block", () => {
  const sizes = [1, 2, 4, 8, 16, 32];
  const logs = sizes.map((ranks) => [`ranks-${ranks}.xml`, ipmLog(ranks, { wall: 20 + 320 / ranks })]);
  const text = written("text", folder(Object.fromEntries(logs)));
  const table = text.split("Efficiencies by size:")[1];
  assert.deepEqual(table.match(/\d+(?= workers? \(%\))/g).map(Number), sizes);
  assert.equal(table.match(/^ {2}Global efficiency/gm).length, 2);
  assert.deepEqual(text.split("\n").filter((line) => [...line].length > 80), []);
});

test("Markdown has the verdict, nested findings and whole tables", () => {
  const text = written("markdown", uneven);
  assert.match(text, /^\*\*Seven ranks wait for rank 5\..*\*\*$/m);
  assert.match(text, /^- \*\*Work is uneven.*\n {2}- \*\*The wait shows up in `MPI_Allreduce`/m);
  const table = text.split("#### Regions\n\n")[1].split("\n\n")[0].split("\n");
  assert.equal(new Set(table.map((row) => row.split("|").length)).size, 1);
});

test("--ignore and --thresholds change the rules, and the report says so", () => {
  const ignoring = report(uneven, "--ignore", "rank-imbalance");
  assert.deepEqual(ignoring.ignored, ["rank-imbalance"]);
  assert.ok(![...rules(ignoring.findings), ...ignoring.passed].includes("rank-imbalance"));
  for (const text of [
    "rank-imbalance.load_balance\t0.4\n",
    "\ufeff# ours\r\n\r\nRank-Imbalance.load_balance = 0,4 # why\r\n",
    '"rank-imbalance.load_balance";"0.4"\n',
  ]) {
    const tuned = report(uneven, "--thresholds", file("site.tsv", text));
    assert.deepEqual(tuned.thresholds, { "rank-imbalance.load_balance": 0.4 });
    assert.ok(tuned.passed.includes("rank-imbalance"));
  }
  const args = ["--ignore", "placement", "--thresholds", file("site.tsv", "io-time.share 0.3")];
  assert.match(written("markdown", uneven, ...args), /Ignored: placement\. Thresholds: io-time\.share = 0\.3\./);
});

test("a wrong rule or threshold is named, with its line", () => {
  const refusal = (...args) => run(["report", uneven, ...args], { status: 2 }).stderr;
  assert.match(refusal("--ignore", "imbalance"), /no rule 'imbalance'.*rank-imbalance/s);
  assert.match(
    refusal("--thresholds", file("t.tsv", "\nio-time.shar 0.2")),
    /t\.tsv:2: there is no threshold 'io-time.shar'/,
  );
  assert.match(refusal("--thresholds", file("t.tsv", "io-time.share high")), /t\.tsv:1: .*number such as 0\.1/);
  assert.match(refusal("--thresholds", file("t.tsv", "io-time.share 15")), /t\.tsv:1: .*Write 0\.15/);
  assert.match(refusal("--thresholds", file("t.tsv", "small-io.requests 1,500")), /t\.tsv:1: .*decimal point/);
});

test("no sentence has two definitions", () => {
  const words = `${root}/templates/words`;
  const keys = fs
    .readdirSync(words)
    .flatMap((name) => fs.readFileSync(`${words}/${name}`, "utf8").match(/<say key="[^"]+"/g));
  assert.deepEqual(keys.filter((key, i) => keys.indexOf(key) !== i), []);
});

test("counters are asked for on every node, in files that make one run", () => {
  const text = run(["report", file("job.xml", ipmLog(4, { wall: 100, command: "./app" })), "-f", "markdown"]).stdout;
  assert.ok(
    text.includes("mpirun -n 4 sh -c 'perf stat -dd -o rank${OMPI_COMM_WORLD_RANK:-$PMI_RANK}.stat.txt ./app'"),
  );
  const counts = "1000,,cycles,1000,100.00,,\n2000,,instructions,1000,100.00,2.00,insn per cycle\n";
  assert.equal(report(folder({ "rank0.stat.txt": counts, "rank1.stat.txt": counts })).metrics.ranks, 2);
});

test("a rank whose number is assumed is named with its process and host", () => {
  const wait = "main;MPI_Barrier@/lib/libmpi.so.40";
  const step = [
    { pid: 71, stack: "main;solve" },
    { pid: 71, stack: wait, count: 3 },
    { pid: 92, stack: "main;solve", count: 4 },
  ];
  const script = perfScript(Array(400).fill(step).flat());
  const table = "Node,Process,Thread,Time (s),Binary (%),MPI (%)\nn1,71,71,20,25,75\nn7,92,92,20,99,1\n";
  for (const input of [file("app.txt", `# ========\n# hostname : n7\n# ========\n${script}`), file("t.csv", table)]) {
    const { verdict, findings } = report(input, "--ignore", "shared-cores");
    assert.deepEqual([findings[0].at.rank, findings[0].at.pid, findings[0].at.host], [1, 92, "n7"]);
    for (const text of [verdict, findings[0].text]) assert.match(text, /ank\s1 \(process 92 on n7\)/);
  }
  const known = report(file("t.csv", table.replace("Process", "Rank")));
  assert.doesNotMatch(known.verdict + known.findings[0].text, /process/);
});

test("many slow nodes are a finding, and nodes that merely differ are no pass", () => {
  const on = (work) =>
    report(ipmFile(40, (rank) => ({ wall: 100, calls: [{ name: "MPI_Barrier", seconds: 100 - work(rank >> 2) }] })));
  const many = on((node) => (node < 4 ? 95 : 60)).findings.find(({ rule }) => rule === "slow-node");
  assert.equal(many.title, "4 of 10 nodes are slower than the rest");
  for (const work of [(node) => (node < 7 ? 95 : 60), (node) => 60 + 4 * node])
    assert.equal(on(work).not_checkable.find(({ rule }) => rule === "slow-node").needs, "like-nodes");
});

test("a finding that rests on some ranks says so, and their checks do not pass", () => {
  const waits = { name: "MPI_Waitall", seconds: 12 };
  const sends = (rank) => ({ name: "MPI_Isend", count: 110000, bytes: 8, peer: (rank + 1) % 8, seconds: 0 });
  const some = report(ipmFile(8, (rank) => ({ wall: 100, terse: rank > 1, calls: [sends(rank), waits] })));
  assert.match(some.findings.find(({ rule }) => rule === "small-messages").text, /is based on 2 of the job's 8 ranks/);
  assert.deepEqual(report(ipmFile(4, { ranks: 64, wall: 100 })).passed, []);
});

test("ranks that hardly use their CPUs are not said to compute", () => {
  const calls = [{ name: "MPI_Allreduce", count: 100, seconds: 1, bytes: 8 }];
  const idle = report(ipmFile(8, { wall: 100, user: 9, system: 1, calls }));
  assert.match(idle.verdict, /each uses only 10\.0.s of CPU time in 99\.0.s outside MPI/);
  assert.match(report(ipmFile(8, { wall: 100, user: 85, calls })).verdict, /compute for 99.%/);
  assert.match(report(ipmFile(8, { wall: 100, user: 0, calls })).verdict, /compute for 99.%/);
});

test("the Summary leaves out calls of no weight", () => {
  const calls = [
    { name: "MPI_Allreduce", count: 100, seconds: 1, bytes: 8 },
    { name: "MPI_Comm_size", count: 1, seconds: 1e-6 },
    { name: "MPI_Comm_rank", count: 1, seconds: 0 },
  ];
  const { stdout } = run(["report", "-f", "text", ipmFile(8, { wall: 100, calls })]);
  assert.match(stdout, /Longest MPI calls:.*MPI_Allreduce/s);
  assert.doesNotMatch(stdout, /MPI_Comm|\d more\b/);
});

test("a comparison's JSON keeps IPM's name for the time outside regions", () => {
  const logs = [10, 20].map((wall) => ipmFile(2, { wall, regions: [{ label: "solve", wall: 2 }] }));
  const names = (format) => run(["compare", "-f", format, ...logs]).stdout.match(/ipm_noregion|Outside regions/g);
  assert.ok(names("json").includes("ipm_noregion"));
  assert.doesNotMatch(run(["compare", "-f", "json", ...logs]).stdout, /"name": "Outside regions"/);
  assert.deepEqual([...new Set(names("text"))], ["Outside regions"]);
});
