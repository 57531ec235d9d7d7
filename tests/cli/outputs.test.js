// No command destroys a profile or a database, by whatever name it is asked to write.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { contents, database, jobLog } from "../support/centre.js";
import { example, file, folder, program, run } from "../support/hpcbrief.js";

const [job, other] = [file("job.ipm.xml", jobLog(0)), file("other.ipm.xml", jobLog(1))];
const db = database([{}]);

const foreignDatabase = path.join(folder(), "foreign.db");
execFileSync("sqlite3", [foreignDatabase, "CREATE TABLE t (a)"]);

const DATA = {
  "an IPM log": jobLog(5),
  "a cut log": jobLog(5).slice(0, 300),
  "a gzipped log": gzipSync(jobLog(5)),
  "a cut gzipped log": gzipSync(jobLog(5)).subarray(0, 20),
  "a log packed with xz": Buffer.from("\xFD7zXZ\0\0\x04", "latin1"),
  "folded stacks": "main;solve 10\n",
  "a table of functions": "Function,Time (s)\nsolve,2\n",
  "perf.data": Buffer.from("PERFILE2h\0\0\0", "latin1"),
  "our database": fs.readFileSync(db),
  "another SQLite file": fs.readFileSync(foreignDatabase),
  "a page with data": run(["report", file("a.xml", jobLog(5)), "--embed-data", "-o", "-"]).stdout,
};

const WRITERS = [
  ["report", job, "--format", "html"],
  ["report", job, "--format", "json"],
  ["report", job, "--format", "html", "--embed-data"],
  ["compare", job, other, "--format", "text"],
  ["check", job, "--require", "ranks>=1", "--format", "junit"],
  ["export", "ranks", job, "--format", "csv"],
  ["runs", "--db", db, "--format", "csv"],
];

for (const [kind, bytes] of Object.entries(DATA))
  test(`-o does not replace ${kind}, under any name`, () => {
    const cwd = folder({ data: bytes });
    fs.symlinkSync("data", path.join(cwd, "soft"));
    fs.linkSync(path.join(cwd, "data"), path.join(cwd, "hard"));
    const attempts = [
      ...WRITERS.map((args) => [...args, "-o", "data"]),
      [...WRITERS[0], "-o", "soft"],
      [...WRITERS[5], "-o", "hard"],
    ];
    for (const args of attempts) {
      assert.match(run(args, { cwd, status: 1 }).stderr, /was left as it is\. Give -o another name/);
      assert.deepEqual(fs.readFileSync(path.join(cwd, args.at(-1))), Buffer.from(bytes));
    }
  });

test("-o does not replace a file of a tool's folder that is no profile alone", () => {
  const cwd = folder({ "xp/shared/lprof/lprof_functions.csv": "x", "xp/shared/config.lua": "a = 1" });
  run([...WRITERS[1], "-o", "xp/shared/config.lua"], { cwd, status: 1 });
  for (let turn = 0; turn < 2; turn++) run([...WRITERS[1], "-o", "xp/summary.json"], { cwd });
});

test("every output can be written again under its name", () => {
  const cwd = folder({ notes: "old" });
  for (const args of WRITERS.filter((one) => !one.includes("--embed-data")))
    run([...args, "-o", "notes"], { cwd });
  for (const input of [example("maqao-like"), example("perf"), example("ipm/imbalance.ipm.xml")]) {
    for (const format of ["text", "markdown", "xml", "json", "html"])
      run(["report", input, "--format", format, "-o", "notes"], { cwd });
    for (const table of run(["export", "--list", input]).stdout.match(/^\w+/gm))
      run(["export", table, input, "--format", "csv", "-o", "notes"], { cwd });
  }
});

test("a page with data is replaced only from inputs that hold all its data", () => {
  const cwd = folder();
  for (const flags of [["--embed-data"], ["--embed-data"], ["--embed-data", "--redact"], ["--embed-data", "--redact"]])
    run(["report", job, ...flags], { cwd });
  run(["report", job, other, "--embed-data", "-o", "both.html"], { cwd });
  run(["report", job, "--embed-data", "-o", "both.html"], { cwd, status: 1 });
  run(["report", other, job, "-o", "both.html"], { cwd });
  assert.match(run(["report", other, "--label", "job"], { cwd, status: 1 }).stderr, /job\.html is a page that holds/);
});

test("without -o, only a page that hpcbrief wrote is replaced", () => {
  const cwd = folder({ "job.html": "<!DOCTYPE html><p>My notes</p>" });
  const page = path.join(cwd, "job.html");
  assert.match(run(["report", job], { cwd, status: 1 }).stderr, /job\.html is not a page that hpcbrief wrote.*-o/);
  assert.match(fs.readFileSync(page, "utf8"), /My notes/);
  run(["report", job, "-o", "job.html"], { cwd });
  run(["report", job, "--title", "Again"], { cwd });
  assert.match(fs.readFileSync(page, "utf8"), /<h1>Again/);
});

test("ingest and merge take no profile for their database", () => {
  for (const args of [["ingest", job], ["merge", db]]) {
    const cwd = folder({ "a.xml": jobLog(5) });
    run([...args, "--db", "a.xml"], { cwd, status: 1 });
    assert.equal(fs.readFileSync(path.join(cwd, "a.xml"), "utf8"), jobLog(5));
  }
});

test("a new database obeys the umask", () => {
  for (const [mask, mode] of [[0o002, 0o664], [0o077, 0o600]])
    for (const args of [["ingest", job], ["merge", db]]) {
      const [cwd, before] = [folder(), process.umask(mask)];
      run([...args, "--db", "team.db"], { cwd });
      process.umask(before);
      assert.equal(fs.statSync(path.join(cwd, "team.db")).mode & 0o777, mode);
    }
});

test("a wait for a left-over lock is announced, even under --quiet", async () => {
  const commands = [
    (locked) => ["runs", "--db", locked],
    (locked) => ["merge", "--db", path.join(folder(), "all.db"), locked],
  ];
  await Promise.all(commands.map(async (command) => {
    const locked = database([{}]);
    fs.mkdirSync(`${locked}.lock`);
    const waiting = spawn(program, [...command(locked), "--quiet"], {
      env: { ...process.env, HPCBRIEF_LOCKS: "dotfile" },
      timeout: 30_000,
    });
    const [said] = await once(waiting.stderr, "data");
    fs.rmdirSync(`${locked}.lock`);
    assert.match(String(said), /waiting for the lock \S*runs\.db\.lock.*remove that folder/);
    assert.deepEqual(await once(waiting, "exit"), [0, null]);
  }));
});

test("a first ingest that fails leaves no database that could empty a site", () => {
  const cwd = folder({ "bad.ipm.xml": "<ipm_job_profile><task", "good.ipm.xml": jobLog(0) });
  run(["site", "--db", db, "-o", "www"], { cwd });
  const pages = fs.readdirSync(path.join(cwd, "www/runs"));
  run(["ingest", "--db", "new.db", "bad.ipm.xml"], { cwd, status: 1 });
  run(["site", "--db", "new.db", "-o", "www"], { cwd, status: 1 });
  assert.deepEqual(fs.readdirSync(path.join(cwd, "www/runs")), pages);
  assert.match(run(["ingest", "--db", "new.db", "good.ipm.xml"], { cwd }).stdout, /stored/);
});

test("-o replaces no other file that hpcbrief reads, nor a profiler's text that it does not", () => {
  const cwd = folder({
    "limits.txt": "incomplete.lost 0.5\n",
    "blank.txt": "\n",
    "slurm-7.out": "step 1\n##IPMv2.0.6####\n# command : ./halo\n",
    "trace.csv": '"Index","KernelName","BeginNs","EndNs"\n',
    "flat.txt": "main 10\nsolve 3\n",
  });
  run(["templates", "centre"], { cwd });
  const before = contents(cwd);
  const attempts = [
    ...["limits.txt", "slurm-7.out", "trace.csv", "flat.txt", "centre/html.xsl"].map((name) => ["-o", name]),
    ["--thresholds", "blank.txt", "-o", "blank.txt"],
    ["--templates", "centre", "-o", "centre/style.css"],
  ];
  for (const args of attempts)
    assert.match(run(["report", job, "--format", "html", ...args], { cwd, status: 1 }).stderr, /was left as it is/);
  assert.deepEqual(contents(cwd), before);
});

test("every text output of a command can be written again", () => {
  const [cwd, log] = [folder({ notes: "# Notes\n" }), example("ipm/imbalance.ipm.xml")];
  const commands = [
    ...["map_data", "map_adjacency", "map_calls"].map((table) => ["export", table, log]),
    ["export", "ranks", log, "--format", "json"],
    ["runs", "--db", db, "--format", "json"],
    ["runs", "--db", db],
    ["check", job, "--require", "ranks>=1"],
    ["compare", job, other, "--format", "text"],
  ];
  for (const args of [...commands, commands[0]]) run([...args, "-o", "notes"], { cwd });
});

test("a writer that waits for a reader says so", async () => {
  const shared = database([{}]);
  const reader = spawn("sqlite3", [shared], { timeout: 30_000 });
  reader.stdin.write("BEGIN; SELECT count(*) FROM run;\n");
  await once(reader.stdout, "data");
  const writer = spawn(program, ["ingest", "--db", shared, other], { timeout: 30_000 });
  const [said] = await once(writer.stderr, "data");
  reader.stdin.end();
  assert.match(String(said), /waiting for another command that is reading \S*runs\.db/);
  assert.deepEqual(await once(writer, "exit"), [0, null]);
});
