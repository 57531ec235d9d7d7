// Loops, lines and flags from real executables: each test builds kernels.c and records it.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import zlib from "node:zlib";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { columns, fixture, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

const SOURCE = fs.readFileSync(fixture("binary/kernels.c"), "utf8");
const LOOP_RULES = ["compiler-flags", "access-pattern", "vectorisation", "narrow-vectors"];
const WORK = {
  columns: ["columns", "400", "4"],
  rows: ["rows", "400", "12"],
  smooth: ["smooth", "200", "12000"],
  slow: ["smooth", "200", "2000"],
  relax: ["relax", "200", "2500"],
  exp: ["exp", "200", "2500"],
};

const tool = (cwd, ...words) => spawnSync(words[0], words.slice(1), { cwd, encoding: "utf8" });
const lineOf = (text) => SOURCE.split("\n").findIndex((line) => line.includes(text)) + 1;

function build(cwd, flags) {
  assert.equal(tool(cwd, "gcc", ...flags.split(" "), "kernels.c", "-o", "kernels", "-lm").status, 0);
}

/** A new folder with the source and the executable. */
function built(flags) {
  const cwd = folder({ "kernels.c": SOURCE });
  build(cwd, flags);
  return cwd;
}

/** The folder `job` of `hpcbrief record`, beside the executable. */
function record(flags, work) {
  const cwd = built(flags);
  run(["record", "--rate", "2000", "-o", "job", "--", "./kernels", ...work], { cwd });
  return path.join(cwd, "job");
}

function perfData(cwd, ...options) {
  const words = ["-q", "-N", "-e", "cpu-clock:u", ...options, "./kernels", ...WORK.columns];
  assert.equal(tool(cwd, "perf", "record", ...words).status, 0);
  return path.join(cwd, "perf.data");
}

function whySkipped() {
  if (tool(folder(), "perf", "record", "-N", "-e", "cpu-clock:u", "true").status !== 0) return "perf may not record";
  if (tool(folder(), "gcc", "--version").status !== 0) return "needs gcc";
  const [binary] = json(["export", "binaries", record("-O2 -g", ["rows", "300", "4"])]);
  return binary.inspection === "no-libdw" && "built without libdw";
}
const live = { skip: whySkipped() };

/** Other work on the machine may add findings of its own, so only those on the code are compared. */
const loopWarnings = (reported) =>
  reported.findings.filter((finding) => LOOP_RULES.includes(finding.rule) && finding.severity !== "note");
const text = (...args) => run(["report", "--format", "text", ...args]).stdout.replace(/\s+/g, " ");
const page = (...args) => run(["report", "-o", "-", "--format", "html", ...args]).stdout;
const hottest = (reported) => reported.tables.loops[0];

test("a matrix product in the wrong order is named with its lines, and the mended one is left alone", live, () => {
  const [wrong, mended] = [record("-O2 -g", WORK.columns), record("-O2 -g", WORK.rows)];
  const reported = report(wrong);
  const line = lineOf("for (int k = 0; k < n; k++)");
  assert.deepEqual(columns([hottest(reported)], "function source level code stride_1 stride_unknown"), [
    ["multiply_by_columns", `kernels.c:${line}-${line + 1}`, "Innermost", "scalar", 1, 1],
  ]);
  assert.deepEqual(columns(loopWarnings(reported), "rule"), [["access-pattern"]]);
  near(loopWarnings(reported)[0].seconds, hottest(reported).max_seconds, 1e-6);
  assert.match(text(wrong), /swap the two inner loops/);
  assert.doesNotMatch(text(wrong), /Checks that passed:[^.]*vectorisation/);
  assert.equal(reported.metrics.speedup_fully_vectorised, undefined);
  assert.equal(reported.metrics.speedup_perfect_flow, undefined);
  assert.deepEqual(loopWarnings(report(mended)), []);
});

test("a stencil at -O2 is told to use -O3, and compare says what that changed", live, () => {
  const [generic, tuned] = [record("-O2 -g", WORK.smooth), record("-O3 -g", WORK.smooth)];
  assert.deepEqual(columns(loopWarnings(report(generic)), "rule"), [["compiler-flags"]]);
  assert.match(text(generic), /rebuild with -O3 and -m\w+=native/);
  assert.deepEqual(loopWarnings(report(tuned)), []);
  assert.equal(hottest(report(tuned)).code, "vectorised");
  const { stdout } = run(["compare", "--format", "text", generic, tuned]);
  assert.match(stdout.replace(/\s+/g, " "), /now built with -O3 instead of -O2\. The loop at \S+ is now vectorised/);
});

test("a loop that has moved down a line keeps one row in a side-by-side report", live, () => {
  const cwd = folder({ "kernels.c": `\n${SOURCE}` });
  build(cwd, "-O2 -g");
  run(["record", "--rate", "2000", "-o", "job", "--", "./kernels", ...WORK.columns], { cwd });
  const inputs = [record("-O2 -g", WORK.columns), path.join(cwd, "job")];
  const input = run(["report", "--each", "--format", "xml", ...inputs]).stdout;
  const count = (nodes) => spawnSync("xmllint", ["--xpath", `count(${nodes})`, "-"], { input }).stdout.toString();
  const row = "//panel[@id='loop-index']/views/view[1]/tree/row[1]";
  assert.deepEqual([count(row), count(`${row}/cell[@absent]`)].map(Number), [1, 0]);
});

test("a loop that no flag could vectorise gets only a note", live, () => {
  const reported = report(record("-O2 -g", WORK.relax));
  assert.deepEqual(loopWarnings(reported), []);
  const note = reported.findings.find((finding) => finding.rule === "vectorisation");
  assert.match(note.text, /each iteration depends on the previous one/);
});

test("an unoptimised build is a warning, whether or not its flags were recorded", live, () => {
  for (const [flags, words] of [
    ["-g -O0", /built at -O0/],
    ["-g", /without an -O flag/],
    ["-O0", /not recorded, but the loops in smooth keep every variable on the stack/],
  ]) {
    const job = record(flags, WORK.slow);
    assert.doesNotMatch(text(job), /Checks that passed:[^.]*(vectorisation|array access)/);
    const reported = report(job);
    const [warning, ...others] = loopWarnings(reported);
    assert.deepEqual([warning.rule, others], ["compiler-flags", []]);
    assert.match(warning.text, words);
    // On a busy machine, the samples of so short a job differ from its accounted time by a tenth.
    near(warning.seconds, reported.metrics.cpu_seconds, 0.25 * warning.seconds);
  }
});

test("flags that were not recorded are unknown", live, () => {
  const job = record("-O2 -g -gno-record-gcc-switches", WORK.smooth);
  const reported = report(job);
  assert.equal(reported.metrics.compiler_score, undefined);
  assert.ok(!reported.findings.some((finding) => finding.rule === "compiler-flags"));
  assert.deepEqual(loopWarnings(reported), []);
});

test("a loop's time with callees holds the function that it calls", live, () => {
  const loop = report(record("-O2 -g", WORK.exp)).tables.loops.find((one) => one.function === "exponentiate");
  assert.ok(loop.self_percent < 50 && loop.inclusive_percent > 90, JSON.stringify(loop));
  assert.equal(loop.calls, 1);
});

test("a folder needs no executable, and holds source text only under --source", live, () => {
  const job = record("-O2 -g", WORK.columns);
  const source = path.dirname(job);
  fs.rmSync(path.join(source, "kernels"));
  const [statement, instruction] = [/a\[i \* n \+ k\]/, /mul(sd)? [xd]/];
  for (const secret of [statement, instruction]) {
    assert.doesNotMatch(page(job), secret);
    assert.match(page(job, "--source", source), secret);
    assert.doesNotMatch(page(job, "--source", source, "--redact"), secret);
  }
  const sent = path.join(source, "sent.html");
  run(["report", job, "--source", source, "--embed-data", "-o", sent]);
  assert.doesNotMatch(page(sent), statement);
  assert.equal(hottest(report(sent)).function, "multiply_by_columns");

  // The recorded path still exists, and so does a link to it, but both lead out of the folder.
  const elsewhere = folder();
  fs.symlinkSync(path.join(source, "kernels.c"), path.join(elsewhere, "kernels.c"));
  assert.doesNotMatch(page(job, "--source", elsewhere), statement);
  assert.match(run(["report", job, "--source", path.join(elsewhere, "none")], { status: 2 }).stderr, /none/);
});

test("a damaged file of code is a warning, and the samples are still reported", live, () => {
  const job = record("-O2 -g", WORK.columns);
  const name = fs.readdirSync(job, { recursive: true }).find((one) => one.endsWith(".code.gz"));
  const whole = zlib.gunzipSync(fs.readFileSync(path.join(job, name))).toString();
  fs.writeFileSync(path.join(job, name), zlib.gzipSync(whole.replace(/^code\t\d\d\t/m, "code\tx\t")));
  const reported = report(job);
  assert.deepEqual(warningCodes(reported), ["damaged-code"]);
  assert.equal(reported.tables.functions[0].name, "multiply_by_columns");
});

test("a perf.data gives lines and loops with any kind of stack, at any address", live, () => {
  for (const [flags, options] of [
    ["-O2 -g", []],
    ["-O2 -g -no-pie", ["-g", "--user-callchains"]],
    ["-O2 -g -flto", ["--buildid-mmap"]],
  ]) {
    const data = perfData(built(flags), ...options);
    assert.ok(hottest(report(data)).self_percent > 80, flags);
    assert.equal(json(["export", "lines", data])[0].file, "kernels.c");
  }
});

test("only the recorded build is used, and what is missing is said", live, () => {
  const cwd = built("-O2 -g");
  const data = perfData(cwd);
  const env = { HOME: folder() };
  const inspect = (options = {}) => json(["export", "binaries", data], { env: { ...env, ...options } })[0].inspection;
  const onlyPerf = folder();
  fs.symlinkSync(tool(cwd, "sh", "-c", "command -v perf").stdout.trim(), path.join(onlyPerf, "perf"));
  assert.deepEqual([inspect(), inspect({ PATH: onlyPerf })], ["complete", "no-objdump"]);
  tool(cwd, "strip", "--strip-debug", "kernels");
  assert.equal(inspect(), "no-lines");
  assert.ok(hottest(report(data)).self_percent > 80);
  tool(cwd, "strip", "kernels");
  assert.equal(inspect(), "no-symbols");
  assert.match(page(data), /has no symbols for its hottest code/);
  build(cwd, "-O3 -g");
  assert.equal(inspect(), "changed");
  assert.ok(warningCodes(report(data)).includes("changed-binary"));
  assert.equal(report(data).tables.loops, undefined);
  fs.rmSync(path.join(cwd, "kernels"));
  assert.equal(inspect(), "not-found");
});
