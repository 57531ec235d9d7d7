// One job is one run: files join only on evidence, and a nightly ingest never stores a job twice.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { fixture, folder, json, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";

const START = 1_700_000_000;
const DATE = "Tue Nov 14 22:13:20 2023"; // the same moment
const FUNCTIONS = "Function,Time (s)\nsolve,8\n";
const LOOPS = "Loop ID,Function,Time (s)\n1,solve,6\n";
const log = ipmLog(8);
const half = log.slice(0, log.length / 2);

const stat = (command = "./halo", { seconds = 10, date = DATE } = {}) =>
  `# started on ${date}\n\n Performance counter stats for '${command}':\n\n` +
  `  1000  cycles\n  2000  instructions\n\n  ${seconds}.000000000 seconds time elapsed\n\n`;

const samples = (program = "halo", pid = 100, header = "") =>
  header + perfScript([{ stack: "main;solve", count: 20, pid }]).replaceAll(/^app /gm, `${program} `);

const header = ({ date = DATE, host = "node1", first = 50 } = {}) =>
  `# captured on    : ${date}\n# hostname : ${host}\n` +
  `# time of first sample : ${first}.000000\n# time of last sample : ${first + 2}.000000\n`;

const formatsOf = (runs) => runs.map((job) => job.sources.map((source) => source.format).sort().join("+"));

/** The formats in each run that the files of a folder make. */
const found = (files, ...args) => formatsOf(json(["report", ".", ...args], { cwd: folder(files) }).runs);
const named = (files) => formatsOf(json(["report", ...Object.keys(files)], { cwd: folder(files) }).runs);

/** A spool folder and its database. A night writes files (null removes one), and ingests them all. */
function centre(files = {}) {
  const cwd = folder(files);
  const write = (changes) => {
    for (const [name, content] of Object.entries(changes)) {
      const target = path.join(cwd, "spool", name);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      if (content === null) fs.rmSync(target);
      else fs.writeFileSync(target, content);
    }
  };
  const command = (name, ...args) => run([name, "--db", "runs.db", ...args], { cwd }).stdout;
  const night = (changes, ...args) => {
    write(changes);
    return command("ingest", ...args, "spool").trim().split("\n").map((line) => line.split("  ")[2]);
  };
  const runs = () =>
    [...command("runs", "--format", "csv").matchAll(/^[0-9a-f]{12}/gm)].map(
      ([id]) => JSON.parse(command("report", `@${id}`, "--format", "json")).runs[0],
    );
  return { cwd, write, command, night, runs };
}

test("sources of different programs, users or jobs stay apart, whatever their names", () => {
  const strangers = { "job.ipm.xml": log, "job.script.txt": samples("gemm"), "job.stat.txt": stat("./llama") };
  assert.deepEqual(found(strangers), ["ipm", "perf-script", "perf-stat"]);
  assert.deepEqual(named(strangers), ["ipm", "perf-script", "perf-stat"]);
  assert.deepEqual(found(strangers, "--one-run"), ["ipm+perf-script+perf-stat"]);
  assert.deepEqual(found({ "a.xml": log, "a.txt": stat("mpirun -n 8 ./gemm") }), ["perf-stat", "ipm"]);
  assert.equal(found({ "a.xml": ipmLog(2, { command: "python a.py" }), "a.txt": stat("python b.py") }).length, 2);
  assert.equal(found({ "halo.17.ipm.xml": log, "halo.18.stat.txt": stat() }).length, 2);
});

test("one program is recognised behind a launcher, and by a name that the kernel has cut", () => {
  assert.deepEqual(found({ "log.xml": log, "counts.txt": stat("mpirun -n 8 ./halo") }), ["ipm+perf-stat"]);
  const long = { "log.xml": ipmLog(2, { command: "./a_very_long_program" }), "perf.txt": samples("a_very_long_pro") };
  assert.deepEqual(found(long), ["ipm+perf-script"]);
});

test("a folder alone does not join files that are weeks apart", () => {
  assert.equal(found({ "log.xml": log, "counts.txt": stat("./halo", { date: "Fri Dec  1 10:00:00 2023" }) }).length, 2);
});

test("in a folder, what names no program joins only by its file name", () => {
  for (const content of [FUNCTIONS, "main;solve 3\nmain 1\n", stat("./job.sh")]) {
    assert.equal(found({ "job.ipm.xml": log, "other.txt": content }).length, 2);
    assert.equal(found({ "job.ipm.xml": log, "job.txt": content }).length, 1);
    assert.equal(named({ "job.ipm.xml": log, "other.txt": content }).length, 1);
  }
  assert.equal(found({ "alice.csv": FUNCTIONS, "bob.csv": LOOPS }).length, 2);
  assert.equal(named({ "alice.csv": FUNCTIONS, "bob.csv": LOOPS }).length, 1);
});

test("a stray table of names and times is no profile, unless it is named as one", () => {
  const table = "Name,Time (s)\nAlice,612\nBob,734\n";
  assert.deepEqual(found({ "job.ipm.xml": log, "job.csv": table, "hours.csv": "Category,Time (s)\nMail,9\n" }), [
    "ipm",
  ]);
  assert.deepEqual(found({ "functions.csv": table }), ["maqao"]);
  assert.deepEqual(named({ "job.csv": table }), ["maqao"]);
});

test("tables that a shell lists by kind still join those of their own job", () => {
  const names = ["a/functions.csv", "b/functions.csv", "a/loops.csv", "b/loops.csv"];
  const cwd = folder(Object.fromEntries(names.map((name) => [name, name.includes("loops") ? LOOPS : FUNCTIONS])));
  assert.match(run(["report", "--dry-run", ...names], { cwd }).stdout, /^run a\n.*a\/func.*\n.*a\/loops.*\nrun b\n/);
});

test("rank files that were recorded at different times are different jobs", () => {
  const ranks = (second) => ({
    "rank0.txt": samples("halo", 1, header()),
    "rank1.txt": samples("halo", 2, header(second)),
  });
  assert.equal(found(ranks({ first: 51 })).length, 1);
  assert.equal(found(ranks({ host: "node2", first: 9000, date: "Tue Nov 14 22:13:50 2023" })).length, 1);
  assert.equal(found(ranks({ first: 57 })).length, 2);
  const later = ranks({ host: "node2", date: "Tue Nov 14 22:30:00 2023" });
  assert.deepEqual([found(later).length, named(later).length, found(later, "--one-run").length], [2, 2, 1]);
  assert.equal(
    found({ "rank0.txt": stat(), "rank1.txt": stat("./halo", { date: "Wed Nov 15 08:00:00 2023" }) }).length,
    2,
  );
});

test("undated rank files are different jobs if they were written hours apart", () => {
  for (const content of [samples(), "main;solve 10\n"]) {
    const cwd = folder(Object.fromEntries([0, 1, 2, 3].map((rank) => [`rank${rank}.txt`, content])));
    const ranks = (...args) => json(["report", ".", ...args], { cwd }).runs.map((job) => job.metrics.ranks);
    const age = (seconds) =>
      [0, 0, seconds, seconds].forEach((old, rank) => fs.utimesSync(`${cwd}/rank${rank}.txt`, START, START - old));
    age(600);
    assert.deepEqual(ranks(), [4]);
    age(86400);
    assert.deepEqual([ranks(), ranks("--one-run")], [[2, 2], [4]]);
  }
});

test("tables of functions and of loops with no function in common are different runs", () => {
  const other = LOOPS.replace("solve", "render");
  assert.equal(named({ "a.csv": FUNCTIONS, "b.csv": other }).length, 2);
  assert.equal(found({ "loops.csv": other, "functions.csv": FUNCTIONS }).length, 2);
  assert.equal(found({ "loops.csv": other, "functions.csv": FUNCTIONS }, "--one-run").length, 1);
  for (const spelling of ["solve", "SOLVE_", "solve(int)", "_Z5solvei", "solve._omp_fn.0", ""])
    assert.equal(named({ "a.csv": FUNCTIONS, "b.csv": LOOPS.replace("solve", spelling) }).length, 1, spelling);
});

test("a report of one job does not make that of another needless", () => {
  const report = "# Overhead  Command  Shared Object  Symbol\n    90.00%  halo  halo  [.] solve\n";
  assert.deepEqual(found({ "job.17.report.txt": report, "job.17.script.txt": samples() }), ["perf-script"]);
  assert.equal(found({ "job.17.report.txt": report, "job.18.script.txt": samples() }).length, 2);
  const { night, runs } = centre();
  night({ "job.report.txt": report });
  assert.deepEqual(night({ "job.script.txt": samples() }), ["updated"]);
  assert.deepEqual(formatsOf(runs()), ["perf-script"]);
});

test("each job's reports yield to its own samples, where two jobs share a name", () => {
  const files = [0, 1, 2, 3].flatMap((rank) => {
    const when = header({ first: rank < 2 ? 50 : 90 });
    const report = `${when}# Overhead  Command  Shared Object  Symbol\n    90.00%  halo  halo  [.] solve\n`;
    return [[`rank${rank}.report.txt`, report], [`rank${rank}.script.txt`, samples("halo", rank + 1, when)]];
  });
  assert.deepEqual(found(Object.fromEntries(files)), ["perf-script", "perf-script"]);
});

test("--dry-run shows the runs that the content makes", () => {
  const cwd = folder({ "a.ipm.xml": log, "a.stat.txt": stat("./gemm") });
  assert.equal(run(["report", "--dry-run", "."], { cwd }).stdout.match(/^run /gm).length, 2);
});

test("a half-written log is replaced, and its run keeps its id, label, tags and page", () => {
  const { cwd, command, night, runs } = centre();
  const page = () => {
    command("site", "-o", "site");
    return JSON.parse(fs.readFileSync(path.join(cwd, "site/index.json"), "utf8")).runs.map((job) => [
      job.page,
      job.ranks,
    ]);
  };
  night({ "a.xml": half }, "--tag", "ticket=7", "--label", "mine");
  const [[address]] = page(), [{ id }] = runs();
  assert.deepEqual(night({ "a.xml": log }), ["updated"]);
  assert.deepEqual(
    runs().map((job) => [job.id, job.label, job.tags, job.metrics.ranks, job.warnings]),
    [[id, "mine", { ticket: "7" }, 8, []]],
  );
  assert.deepEqual(page(), [[address, 8]]);
  assert.deepEqual(night({ "a.xml": half }), ["was already stored"]);
  assert.equal(runs()[0].metrics.ranks, 8);
});

test("a half-written log in a database of format 1 is replaced too", () => {
  const unpacked = (name) => gunzipSync(fs.readFileSync(fixture(`half-written/${name}.gz`)));
  const { night, runs } = centre({ "runs.db": unpacked("runs.db") });
  const [{ id, metrics }] = runs();
  assert.equal(metrics.ranks, 3);
  assert.deepEqual(night({ "job.ipm.xml": unpacked("job.ipm.xml") }), ["updated"]);
  assert.deepEqual(runs().map((job) => [job.id, job.tags, job.metrics.ranks]), [[id, { night: "first" }, 8]]);
});

test("a file that has grown is recognised in any format, even where its cut left no trace", () => {
  const mpip = fs.readFileSync(fixture("mpip/callers.mpiP"), "utf8");
  const firstLines = (text, share) => text.slice(0, text.indexOf("\n", text.length * share) + 1);
  for (const whole of [samples(), mpip, `${FUNCTIONS}io,1\nsetup,2\n`, "main;a 3\nmain;b 2\nmain;c 1\n"]) {
    const { cwd, night, runs } = centre();
    night({ "a.txt": firstLines(whole, 0.6) });
    assert.deepEqual(night({ "a.txt": whole }), ["updated"]);
    assert.deepEqual(runs().map((job) => job.tables), [json(["report", "spool"], { cwd }).runs[0].tables]);
  }
});

test("a log is recognised when it was renamed and packed, and its cut copy adds nothing", () => {
  const { night, runs } = centre();
  night({ "a.xml.part": half });
  assert.deepEqual(night({ "a.xml.part": null, "done/a.xml.gz": gzipSync(log) }), ["updated"]);
  assert.deepEqual(night({ "left-over.xml": log.slice(0, log.length * 0.7) }), ["was already stored"]);
  assert.deepEqual(runs().map((job) => job.metrics.ranks), [8]);
});

test("a file that a later job overwrote is a new run", () => {
  const { night, runs } = centre();
  night({ "a.xml": half, "functions.csv": FUNCTIONS });
  const next = { "a.xml": ipmLog(8, { start: START + 3600 }), "functions.csv": "Function,Time (s)\nsolve,9\nio,1\n" };
  assert.deepEqual(night(next), ["stored", "stored"]);
  assert.equal(runs().length, 4);
});

test("an appended file adds only its new executions", () => {
  const later = (hour) => ipmLog(2, { wall: 10 + hour, start: START + 3600 * hour });
  for (const parts of [[0, 1, 2].map(later), [10, 11, 12].map((seconds) => stat("./halo", { seconds }))]) {
    const { night, runs } = centre();
    night({ "all.txt": parts[0] }, "--tag", "first=yes");
    const [{ id }] = runs();
    assert.deepEqual(night({ "all.txt": parts[0] + parts[1] }), ["was already stored", "stored"]);
    assert.deepEqual(night({ "all.txt": parts.join("") }), ["was already stored", "was already stored", "stored"]);
    assert.deepEqual(runs().map((job) => job.metrics.wall_seconds).sort(), [10, 11, 12]);
    assert.deepEqual(runs().find((job) => job.id === id).tags, { first: "yes" });
  }
});

test("late rank files and late tables complete their source", () => {
  const { night, runs } = centre();
  night({ "7/rank2.txt": samples("halo", 2), "8/a_loops.csv": LOOPS });
  assert.deepEqual(night({ "7/rank0.txt": samples("halo", 5), "8/a_functions.csv": FUNCTIONS }), [
    "updated",
    "updated",
  ]);
  assert.deepEqual(night({ "7/rank1.txt": samples("halo", 1) }), ["updated", "was already stored"]);
  assert.deepEqual(night({ "7/rank0.txt": null }), ["was already stored", "was already stored"]);
  assert.deepEqual(runs().map((job) => job.metrics.ranks).sort(), [3, undefined]);
});

test("a second tool's late file joins its run, also when the first file was skipped or is gone", () => {
  for (const [first, changes] of [["log.xml", {}], ["job.ipm.xml", { "7/job.ipm.xml": null }]]) {
    const { cwd, write, night, runs } = centre();
    write({ [`7/${first}`]: log });
    fs.utimesSync(path.join(cwd, "spool/7", first), START, START);
    night({});
    const [{ id }] = runs();
    assert.deepEqual(night({ ...changes, "7/job.stat.txt": stat() }), ["extended"]);
    assert.deepEqual(night({}), ["was already stored"]);
    assert.deepEqual([runs().map((job) => job.id), formatsOf(runs())], [[id], ["ipm+perf-stat"]]);
  }
});

test("tonight's file does not join last night's run of the same name", () => {
  const { night } = centre();
  night({ "job.ipm.xml": log });
  const tonight = stat("./halo", { date: "Wed Nov 15 22:13:20 2023" });
  assert.deepEqual(night({ "job.ipm.xml": null, "job.stat.txt": tonight }), ["stored"]);
});

test("merge takes the whole log and the late file into the run that it has, in either order", () => {
  const cwd = folder({ "job.ipm.xml": half });
  run(["ingest", "--db", "early.db", "."], { cwd });
  fs.writeFileSync(path.join(cwd, "job.ipm.xml"), log);
  fs.writeFileSync(path.join(cwd, "job.stat.txt"), stat());
  run(["ingest", "--db", "late.db", "."], { cwd });
  for (const order of [["early.db", "late.db"], ["late.db", "early.db"]]) {
    const db = `all-${order[0]}`;
    run(["merge", "--db", db, ...order], { cwd });
    const { runs } = json(["report", "--db", db, "@app=halo"], { cwd });
    assert.deepEqual([formatsOf(runs), runs[0].metrics.ranks], [["ipm+perf-stat"], 8]);
  }
});

test("compare takes the rank files of two jobs as two sides", () => {
  const names = ["old", "new"].flatMap((job) => Array.from({ length: 12 }, (_, rank) => `${job}-rank${rank}.txt`));
  const cwd = folder(Object.fromEntries(names.map((name, i) => [name, samples("halo", 100 + i)])));
  const sides = (...args) => json(["compare", ...args], { cwd }).runs.map((job) => [job.label, job.metrics.ranks]);
  assert.deepEqual(sides(...names), [["old", 12], ["new", 12]]);
  assert.deepEqual(sides(names[0], names[1]).map(([label]) => label), ["old-rank0", "old-rank1"]);
});

test("compare and check warn if all their files are the ranks of one job", () => {
  const names = ["old", "new"].flatMap((job) => Array.from({ length: 12 }, (_, rank) => `${job}-rank${rank}.txt`));
  const cwd = folder(Object.fromEntries(names.map((name, i) => [name, samples("halo", 100 + i)])));
  const said = (status, ...args) => run([...args, "--format", "text"], { cwd, status }).stderr;
  const pair = names.slice(0, 2);
  assert.match(said(0, "compare", ...pair), /2 files look like the ranks of one job.*compare old-rank\* new-rank\*/);
  assert.match(said(2, "check", ...names.slice(0, 12)), /12 files look like the ranks of one job.*check old-rank/);
  for (const files of [pair, names.slice(0, 4)]) {
    const { stdout, stderr } = run(["compare", ...files, "--format", "text"], { cwd });
    assert.match(stdout, /These \d files look like the ranks of one job[^]*--each/);
    assert.doesNotMatch(stdout, /fastest|runs of each side/);
    assert.equal(stderr.match(/warning/g).length, 1);
    assert.equal(json(["compare", ...files], { cwd }).comparison.caveats[0].rule, "one-job");
  }
  const page = run(["compare", ...names.slice(0, 4), "--format", "xml", "-o", "-"], { cwd }).stdout;
  assert.match(page, /<title>4 ranks of one job</);
  assert.match(said(2, "compare", "."), /To see a single job, use 'hpcbrief report'/);
  assert.doesNotMatch(said(0, "compare", "--each", ...pair), /one job/);
  assert.doesNotMatch(said(0, "compare", ...names), /one job/);
  assert.doesNotMatch(said(2, "compare", names[0]), /one job/);
});
