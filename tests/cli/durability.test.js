// Stops each command that writes at many of its system calls, with strace, and sees what is left.
// POINTS=1000 tries every call instead of a few of each kind.
import assert from "node:assert/strict";
import { execFile, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { assertSound, contents, database, jobLog, jobLogs, published } from "../support/centre.js";
import { file, folder, json, program, run } from "../support/hpcbrief.js";

const POINTS = Number(process.env.POINTS ?? 3);
const CHANGES = "write,pwrite64,fsync,fdatasync,ftruncate,?rename,?renameat,?unlink,?unlinkat";

/** Runs hpcbrief in `cwd` under strace. LeakSanitizer cannot work there. */
function traced(cwd, args, options, env = {}) {
  const log = path.join(folder(), "trace");
  const done = spawnSync("strace", ["-o", log, ...options, program, ...args], {
    cwd,
    encoding: "utf8",
    timeout: 60_000,
    env: { ...process.env, ASAN_OPTIONS: "detect_leaks=0", ...env },
  });
  assert.ifError(done.error);
  return { ...done, trace: fs.readFileSync(log, "utf8") };
}

function copyOf(original) {
  const copy = folder();
  fs.cpSync(original, copy, { recursive: true });
  return copy;
}

/** Gives the outcome of the command, in a copy of `start`, with the fault at one call after another. */
function* faulted(start, args, calls, fault) {
  const quiet = [...args, "--quiet", ...(args[0] === "site" ? ["--jobs", "1"] : [])];
  const names = traced(copyOf(start), quiet, ["-e", `trace=${calls}`]).trace.match(/^\w+(?=\()/gm);
  for (const name of new Set(names)) {
    const count = names.filter((other) => other === name).length;
    const points = Math.min(POINTS, count);
    for (let i = 1; i <= points; i++) {
      const [cwd, when] = [copyOf(start), Math.ceil((i * count) / points)];
      const inject = `inject=${name}:${fault}:when=${when}`;
      yield { cwd, inject, ...traced(cwd, quiet, ["-e", `trace=${name}`, "-e", inject]) };
    }
  }
}

/** hpcbrief opens it first, as it must cope with whatever was left. */
function dump(cwd) {
  run(["runs", "--db", "runs.db"], { cwd });
  return execFileSync("sqlite3", ["runs.db", "PRAGMA integrity_check", ".dump"], { cwd }).toString();
}

const stored = path.dirname(database([{}, {}]));
const newLogs = jobLogs([{}, {}], 2);
for (const name of fs.readdirSync(newLogs)) fs.utimesSync(path.join(newLogs, name), 1e9, 1e9);
const writers = [
  ["ingest", "--db", "runs.db", newLogs],
  ["merge", "--db", "runs.db", database([{}, {}], 1)],
  ["remove", "--db", "runs.db", "@latest"],
];

for (const args of writers) {
  const finished = copyOf(stored);
  run(args, { cwd: finished });
  const [before, after] = [dump(stored), dump(finished)];

  test(`${args[0]} that is killed does all or nothing, and can be repeated`, () => {
    for (const { cwd, inject, signal } of faulted(stored, args, CHANGES, "signal=KILL")) {
      assert.equal(signal, "SIGKILL", inject);
      const left = dump(cwd);
      assert.ok(left === before || left === after, inject);
      if (left === after) continue;
      run(args, { cwd });
      assert.deepEqual(fs.readdirSync(cwd), ["runs.db"], inject);
    }
  });

  test(`${args[0]} on a full disk says so, and changes nothing`, () => {
    for (const { cwd, inject, status, stderr } of faulted(stored, args, "pwrite64", "error=ENOSPC")) {
      assert.equal(status, 1, inject);
      assert.match(stderr, /runs\.db: .*disk is full/);
      assert.ok(dump(cwd) === before, inject);
    }
  });
}

const SITE = ["site", "--db", "runs.db", "-o", "public"];
const outdated = path.dirname(database([{}, { command: "./gone" }]));
run(SITE, { cwd: outdated });
run(["remove", "--db", "runs.db", "@app=gone"], { cwd: outdated });
run(["ingest", "--db", "runs.db", jobLogs([{ command: "./new" }], 2)], { cwd: outdated });
const renewed = copyOf(outdated);
run(SITE, { cwd: renewed });

function assertSiteRecovers(cwd, inject) {
  assertSound(path.join(cwd, "public"));
  run(SITE, { cwd });
  const [left, right] = [cwd, renewed].map((root) => path.join(root, "public"));
  assert.deepEqual([...contents(left).keys()], [...contents(right).keys()], inject);
  assert.deepEqual(published(left), published(right), inject);
}

test("a site that is killed stays whole, and the next build tidies up", () => {
  for (const { cwd, inject } of faulted(outdated, SITE, CHANGES, "signal=KILL"))
    assertSiteRecovers(cwd, inject);
});

test("a site on a full disk says so, and stays whole", () => {
  for (const { cwd, inject, status, stderr } of faulted(outdated, SITE, "write", "error=ENOSPC")) {
    assert.equal(status, 1, inject);
    assert.match(stderr, /cannot write public\/.*No space left/, inject);
    assertSiteRecovers(cwd, inject);
  }
});

const REPORT = ["report", file("job.ipm.xml", jobLog(0)), "-o", "job.html"];
const reported = folder({ "job.html": "old" });

test("Ctrl-C is reported, and leaves the old page or the new one and nothing else", () => {
  for (const { cwd, inject, signal, stderr } of faulted(reported, REPORT, CHANGES, "signal=INT")) {
    assert.equal(signal, "SIGINT", inject);
    assert.match(stderr, /interrupted/);
    assert.deepEqual(fs.readdirSync(cwd), ["job.html"], inject);
    assert.match(contents(cwd).get("job.html"), /^old$|<\/html>\s*$/, inject);
  }
});

test("what SIGKILL leaves beside a page is removed once it is old", () => {
  const [{ cwd }] = faulted(reported, REPORT, "?rename,?renameat", "signal=KILL");
  assert.equal(contents(cwd).get("job.html"), "old");
  run(REPORT, { cwd });
  assert.equal(fs.readdirSync(cwd).length, 2); // another command might still be writing it
  for (const name of fs.readdirSync(cwd)) fs.utimesSync(path.join(cwd, name), 1e9, 1e9);
  run(REPORT, { cwd });
  assert.deepEqual(fs.readdirSync(cwd), ["job.html"]);
});

test("a full quota is named", () => {
  for (const { stderr } of faulted(stored, writers[0], "pwrite64", "error=EDQUOT"))
    assert.match(stderr, /runs\.db: Disk quota exceeded/);
});

/** The exit status and the warnings of a command whose "stdout" or "stderr" is a closed pipe. */
async function withClosed(pipe, cwd, args) {
  const child = spawn("sh", ["-c", 'read -r go; exec "$0" "$@"', program, ...args], { cwd });
  let said = "";
  child.stderr.on("data", (data) => (said += data));
  child[pipe].destroy();
  child.stdin.end("go\n");
  const [status] = await once(child, "close");
  return { status, said };
}

test("a closed pipe loses no run", async () => {
  const cwd = copyOf(stored);
  const { status, said } = await withClosed("stdout", cwd, writers[0]);
  assert.equal(status, 1);
  assert.match(said, /cannot write to standard output: Broken pipe/);
  assert.equal(json(["runs", "--db", "runs.db"], { cwd }).length, 4);
});

test("a warning into a closed pipe loses no run either", async () => {
  const cwd = copyOf(stored);
  assert.equal((await withClosed("stderr", cwd, [...writers[0], "missing.xml"])).status, 1);
  assert.equal(json(["runs", "--db", "runs.db"], { cwd }).length, 4);
});

test("no file takes the place of a closed standard descriptor", () => {
  const { trace } = traced(
    folder(),
    [...REPORT, "--quiet"],
    ["-e", "trace=openat", "sh", "-c", 'exec "$0" "$@" >&- 2>&-'],
  );
  assert.match(trace, /\.hpcbrief-\d+-0.* = [3-9]$/m);
  assert.doesNotMatch(trace, /\.hpcbrief-.* = [12]$/m);
});

test("a page that a crash left empty is written again", () => {
  const cwd = copyOf(renewed);
  const [page] = fs.readdirSync(path.join(cwd, "public/runs"));
  fs.truncateSync(path.join(cwd, "public/runs", page));
  run(SITE, { cwd });
  assert.match(fs.readFileSync(path.join(cwd, "public/runs", page), "utf8"), /<\/html>\s*$/);
});

test("a command that must wait for a writer says so", async () => {
  const cwd = copyOf(stored);
  const writer = spawn("sqlite3", ["runs.db"], { cwd });
  writer.stdin.write("BEGIN IMMEDIATE; SELECT 'held';\n");
  await once(writer.stdout, "data");
  assert.equal(run(["runs", "--db", "runs.db"], { cwd }).stderr, "");
  const waiting = spawn(program, writers[0], { cwd });
  const [said] = await once(waiting.stderr, "data");
  writer.stdin.end();
  assert.match(String(said), /waiting for another command that is writing to runs\.db/);
  assert.deepEqual(await once(waiting, "exit"), [0, null]);
});

test("the lock on a database outlasts a look into its folder", () => {
  const cwd = copyOf(stored);
  fs.cpSync(newLogs, cwd, { recursive: true });
  const args = ["report", "--db", "runs.db", "@latest", ".", "--dry-run"];
  const { trace } = traced(cwd, args, ["-P", path.join(cwd, "runs.db"), "-e", "trace=fcntl,close"]);
  assert.doesNotMatch(trace.slice(trace.indexOf("F_SETLK"), trace.lastIndexOf("F_SETLK")), /^close/m);
});

test("a FIFO is no database", () => {
  const cwd = folder();
  execFileSync("mkfifo", ["runs.db"], { cwd });
  assert.match(run(["runs", "--db", "runs.db"], { cwd, status: 1 }).stderr, /not a plain file/);
});

const humble = process.getuid() ? [] : ["setpriv", "--bounding-set=-dac_override"];

test("a reader who may not undo a killed writer's change is told who can", (t) => {
  const { cwd } = [...faulted(stored, writers[0], "?unlink,?unlinkat", "signal=KILL")].at(-1);
  execFileSync("chmod", ["-R", "a-w", cwd]);
  t.after(() => execFileSync("chmod", ["-R", "u+w", cwd]));
  const { stderr } = spawnSync("env", [...humble, program, "runs", "--db", "runs.db"], { cwd, encoding: "utf8" });
  assert.match(stderr, /runs\.db was left in the middle of a change.*who may write/);
});

test("a read-only target is named and left alone, and can still be read", (t) => {
  const cwd = copyOf(outdated);
  const before = contents(cwd);
  execFileSync("chmod", ["-R", "a-w", cwd]);
  t.after(() => execFileSync("chmod", ["-R", "u+w", cwd]));
  const attempt = (args) => spawnSync("env", [...humble, program, ...args], { cwd, encoding: "utf8" });
  for (const args of [...writers, SITE, REPORT]) {
    const { status, stderr } = attempt(args);
    assert.equal(status, 1, args[0]);
    assert.match(stderr, /(runs\.db|public|job\.html): .*(readonly|Permission denied)/);
  }
  assert.equal(attempt(["report", "--db", "runs.db", "@latest", "-o", "-"]).status, 0);
  assert.deepEqual(contents(cwd), before);
});

test("a file system without locks gets a remedy, which works", () => {
  for (const error of ["ENOSYS", "ENOLCK"]) {
    const cwd = copyOf(stored);
    const noLocks = ["-P", path.join(cwd, "runs.db"), "-e", `inject=fcntl:error=${error}`];
    assert.match(traced(cwd, writers[0], noLocks).stderr, /without locks.*HPCBRIEF_LOCKS=dotfile/);
    assert.match(traced(cwd, writers[0], noLocks, { HPCBRIEF_LOCKS: "dot" }).stderr, /is 'dot'. Set it to dotfile/);
    assert.equal(traced(cwd, writers[0], noLocks, { HPCBRIEF_LOCKS: "dotfile" }).status, 0);
    assert.deepEqual(fs.readdirSync(cwd), ["runs.db"]);
  }
});

test("twenty ingests at once make one database, while it is read and published", async () => {
  const cwd = folder();
  const start = (...args) => promisify(execFile)(program, [...args, "--db", "runs.db"], { cwd });
  const ingests = Array.from({ length: 20 }, (_, i) => start("ingest", jobLogs([{}], i)));
  await Promise.race(ingests);
  const reports = [1, 2, 3].map(() => start("report", "@latest", "--format", "json"));
  await Promise.all([...ingests, start("site", "-o", "public"), start("site", "-o", "public")]);
  for (const { stdout } of await Promise.all(reports))
    assert.equal(JSON.parse(stdout).runs[0].metrics.ranks, 2);
  assert.equal(json(["runs", "--db", "runs.db"], { cwd }).length, 20);
  assert.match(dump(cwd), /^ok\n/);
  assertSound(path.join(cwd, "public"));
});
