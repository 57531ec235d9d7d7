// Files, folders, pipes, gzip, grouping, secrets, and where the output goes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { columns, file, fixture, folder, json, report, run, warningCodes } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";

const log = ipmLog(4);
const stacks = "main;solve 30\nmain;reduce 10\n";

/** Each run's label, and the number of its sources. */
const grouping = (cwd, ...args) =>
  json(["report", ...args], { cwd }).runs.map((job) => `${job.label}:${job.sources.length}`);

test("a label is one line, whatever its file is called", () => {
  assert.equal(report(file("two\nlines.folded", "main;work 1\nmain 1\n")).label, "two lines");
});

test("gzip and standard input change neither the id nor the figures", () => {
  const [plain] = columns([report(file("a.xml", log))], "id metrics tables");
  for (const [args, input] of [[[file("a.xml.gz", gzipSync(log))]], [["-"], log], [["-"], gzipSync(log)]])
    assert.deepEqual(columns(json(["report", ...args], { input }).runs, "id metrics tables"), [plain]);
  assert.match(plain[0], /^[0-9a-f]{12}$/);
  assert.notEqual(report(ipmFile(5)).id, plain[0]);
});

test("cut gzip data gives what was sound, and damaged data nothing", () => {
  const packed = gzipSync(ipmLog(200));
  const cut = report(file("a.gz", packed.subarray(0, packed.length / 2)));
  assert.deepEqual(warningCodes(cut), ["truncated", "missing-ranks"]);
  packed[packed.length - 6] ^= 1;
  assert.match(run(["report", file("a.gz", packed)], { status: 1 }).stderr, /gzip data is damaged/);
});

test("an archive is to be unpacked first", () => {
  const cwd = folder({ "job.xml": log });
  execFileSync("tar", ["czf", "logs.tgz", "job.xml"], { cwd });
  assert.match(run(["report", "logs.tgz"], { cwd, status: 1 }).stderr, /Unpack it first/);
});

test("a folder is searched in natural order, past strangers, pipes and loops", () => {
  const cwd = folder({
    "job10.xml": ipmLog(1),
    "job2.xml": log,
    "deep/er/a.ipm.xml.gz": gzipSync(log),
    "notes.txt": "Dear all",
  });
  fs.symlinkSync(cwd, path.join(cwd, "deep/loop"));
  execFileSync("mkfifo", ["pipe"], { cwd });
  assert.deepEqual(grouping(cwd, "."), ["a:1", "job2:1", "job10:1"]);
  assert.match(run(["report", "--dry-run", "."], { cwd }).stderr, /skipped 2 files/);
});

test("an unreadable log fails the command if it was named, and warns if it was found", () => {
  const cwd = folder({ "good.xml": log, "bad.xml": log.slice(0, 200) });
  run(["report", "good.xml", "bad.xml"], { cwd, status: 1 });
  run(["report", "--strict", "."], { cwd, status: 1 });
  assert.deepEqual(fs.readdirSync(cwd), ["bad.xml", "good.xml"]);
  assert.match(run(["report", "."], { cwd }).stderr, /warning: .*bad.xml/);
});

test("sources of different kinds form a run, and in doubt are kept apart", () => {
  const cwd = folder({ "a.ipm.xml": log, "a.folded": stacks, "b.ipm.xml": ipmLog(2), "c.folded": stacks });
  assert.deepEqual(grouping(cwd, "b.ipm.xml", "c.folded"), ["b:2"]);
  assert.deepEqual(grouping(cwd, "--each", "b.ipm.xml", "c.folded"), ["b:1", "c:1"]);
  assert.deepEqual(grouping(cwd, "b.ipm.xml", "a.ipm.xml"), ["b:1", "a:1"]);
  assert.deepEqual(grouping(cwd, "."), ["a:2", "b:1", "c:1"]);
  assert.deepEqual(grouping(cwd, "--one-run", "--label", "all", "a.ipm.xml", "b.ipm.xml"), ["all:2"]);
  assert.deepEqual(grouping(cwd, "--from", "ipm", "."), ["a:1", "b:1"]);
});

test("--dry-run prints the grouping and writes nothing", () => {
  const cwd = folder({ "a.ipm.xml": log, "a.folded": stacks });
  for (const command of [["report"], ["ingest", "--db", "runs.db"]])
    assert.match(run([...command, "--dry-run", "."], { cwd }).stdout, /^run a\n.*a.folded\n +ipm .*a.ipm.xml\n$/);
  assert.equal(fs.readdirSync(cwd).length, 2);
});

test("secrets reach neither a database nor a report, unless asked for", () => {
  const [old, cwd] = [fixture("ipm/version-0.98.ipm.xml"), folder()];
  run(["ingest", "--db", "runs.db", old], { cwd });
  run(["report", "-o", "a.html", old], { cwd });
  for (const name of ["runs.db", "a.html"]) {
    const content = fs.readFileSync(path.join(cwd, name), "latin1");
    assert.ok(content.includes("SLURM_JWT") && !content.includes("hush-"), name);
  }
  const values = (...args) => Object.fromEntries(columns(report(...args, old).tables.properties, "key value"));
  assert.equal(values().OMP_NUM_THREADS, "4");
  assert.equal(values("--keep-env").SLURM_JWT, "hush-jwt");
});

test("a secret inside the value of a harmless variable is left out too", () => {
  const variables = ["SLURM_EXPORT_ENV=ALL,API_TOKEN=hush", "UCX_URL=https://me:hush@host", "PATH=/opt/keys/a=b:/bin"];
  const lines = variables.map((variable) => `<env>${variable}</env>\n`).join("");
  const { properties } = report(file("job.xml", ipmLog(1).replace("<regions", `${lines}<regions`))).tables;
  assert.deepEqual(columns(properties.filter((row) => row.section === "environment"), "key value"), [
    ["SLURM_EXPORT_ENV", undefined], ["UCX_URL", undefined], ["PATH", "/opt/keys/a=b:/bin"],
  ]);
});

test("a page is named after its label, in the current folder", () => {
  const cwd = folder();
  assert.match(run(["report", ipmFile()], { cwd }).stdout, /job\.html\n$/);
  assert.equal(run(["report", "-q", "--label", "../up/and away", ipmFile()], { cwd }).stdout, "");
  assert.deepEqual(fs.readdirSync(cwd), ["_up_and_away.html", "job.html"]);
});

test("the extension gives the format, and --format overrides it", () => {
  const cwd = folder({ "job.xml": log });
  for (const [args, start] of [
    [["a.JSON"], "{"],
    [["a.xml"], "<?xml"],
    [["a"], "<!DOCTYPE"],
    [["b.xml", "-f", "json"], "{"],
  ]) {
    run(["report", "job.xml", "-o", ...args], { cwd });
    assert.ok(fs.readFileSync(path.join(cwd, args[0]), "utf8").startsWith(start), args[0]);
  }
});

test("output never replaces an input or the database, by any name", () => {
  const cwd = folder({ "job.xml": log });
  run(["ingest", "--db", "runs.db", "job.xml"], { cwd });
  fs.symlinkSync("job.xml", path.join(cwd, "link.html"));
  for (const args of [
    ["job.xml", "-o", "job.xml"],
    [".", "-o", "link.html"],
    ["--db", "runs.db", "@latest", "-o", "./runs.db"],
  ])
    assert.match(run(["report", ...args], { cwd, status: 1 }).stderr, /is an input/);
  assert.equal(fs.readFileSync(path.join(cwd, "job.xml"), "utf8"), log);
});

test("terminal escapes in a name or a log never reach the terminal", () => {
  const cwd = folder({ "\x1b[2Jjob.xml": ipmLog(2, { host: "\x1b]0;x\x07", command: "\x1b[31m" }).slice(0, -50) });
  for (const args of [
    ["report", "."],
    ["ingest", "--db", "a.db", "."],
    ["runs", "--db", "a.db"],
    ["export", "ranks", "."],
  ]) {
    const { stdout, stderr } = run(args, { cwd });
    assert.ok(stdout && !(stdout + stderr).includes("\x1b"), args[0]);
  }
});
