// Another user's link leads only to what that user could read. Making such a link takes root.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { jobLog } from "../support/centre.js";
import { folder, json, program, root, run } from "../support/hpcbrief.js";

const NOBODY = 65534;

/** A spool with one job of another user, beside a private log and a public one. */
function spool() {
  const cwd = folder({
    "spool/77/own.xml": jobLog(0, { username: "own" }),
    "closed/inside.xml": jobLog(1, { username: "secret" }),
    "unreadable.xml": jobLog(2, { username: "secret" }),
    "public.xml": jobLog(3, { username: "public" }),
  });
  execFileSync("chmod", ["-R", "a+rX", cwd]);
  fs.chmodSync(path.join(cwd, "closed"), 0o700);
  fs.chmodSync(path.join(cwd, "unreadable.xml"), 0o600);
  execFileSync("chown", ["-R", `${NOBODY}`, "spool/77"], { cwd });
  return cwd;
}

function link(cwd, target, name, owner = NOBODY) {
  fs.symlinkSync(target, path.join(cwd, name));
  fs.lchownSync(path.join(cwd, name), owner, owner);
}

const usersOf = (cwd, ...inputs) => json(["report", ...inputs], { cwd }).runs.map((one) => one.user).sort();

describe("links of another user", { skip: process.getuid() !== 0 && "needs root" }, () => {
  test("lead to nothing that is closed to that user", () => {
    const cwd = spool();
    link(cwd, "closed/inside.xml", "roots", 0);
    const targets = [
      "../../closed",
      "../../closed/inside.xml",
      `${cwd}/closed/`,
      "../../unreadable.xml",
      "../../roots",
      "/proc/self/cwd/closed",
    ];
    targets.forEach((target, i) => link(cwd, target, `spool/77/link${i}`));
    fs.linkSync(path.join(cwd, "unreadable.xml"), path.join(cwd, "spool/77/link6"));
    assert.deepEqual(usersOf(cwd, "spool"), ["own"]);
    assert.equal(run(["report", "spool", "--dry-run"], { cwd }).stderr.match(/link\d was left alone/g).length, 7);
    run(["report", "spool/77/link1", "-o", "-"], { cwd, status: 1 }); // as a shell's spool/77/* names it
  });

  test("are followed as far as that user may go, and the caller's own anywhere", () => {
    const cwd = spool();
    link(cwd, "../../public.xml", "spool/77/open.xml");
    assert.deepEqual(usersOf(cwd, "spool"), ["own", "public"]);
    link(cwd, "../closed", "spool/mine", 0);
    assert.deepEqual(usersOf(cwd, "spool"), ["own", "public", "secret"]);
  });

  test("do not lead out of a folder that a reader takes as a whole", () => {
    const cwd = spool();
    const files = {
      "shared/lprof/lprof_functions.csv": "Function,Time (s)\nsecret_function,2\n",
      "node-0/app-0-0.csv": "host,pid,rank,tid,posix_tid,executable,total_time_seconds\nn,1,0,0,1,secret_program,2\n",
    };
    for (const [name, text] of Object.entries(files))
      for (const linked of [name, path.dirname(name)]) {
        const [closed, job] = [folder({ [name]: text }), fs.mkdtempSync(path.join(cwd, "spool/77/xp"))];
        assert.match(run(["report", closed, "--format", "json"]).stdout, /secret_/);
        fs.mkdirSync(path.dirname(path.join(job, linked)), { recursive: true });
        link(job, path.join(closed, linked), linked);
      }
    const { stdout } = run(["report", "spool", "--format", "json"], { cwd });
    assert.doesNotMatch(stdout, /secret_/);
  });

  test("gain nothing by taking a file's place after it was found", async () => {
    const cwd = spool();
    execFileSync("mkfifo", ["pipe"], { cwd });
    const ingest = spawn(program, ["ingest", "--db", "runs.db", "spool", "pipe"], { cwd });
    const ended = new Promise((resolve) => ingest.on("exit", resolve));
    const pipe = await fs.promises.open(path.join(cwd, "pipe"), "w"); // the spool has been searched
    fs.rmSync(path.join(cwd, "spool/77/own.xml"));
    link(cwd, "../../closed/inside.xml", "spool/77/own.xml");
    await pipe.writeFile(jobLog(4, { username: "piped" }));
    await pipe.close();
    await ended;
    assert.deepEqual(usersOf(cwd, "--db", "runs.db", "@app=halo"), ["piped"]);
  });

  test("are not followed by the Slurm epilog", () => {
    const cwd = spool();
    link(cwd, "../../closed", "spool/77/more");
    link(cwd, "../closed", "spool/78");
    const script = fs.readFileSync(path.join(root, "packaging/slurm/epilog"), "utf8")
      .replace(/^HPCBRIEF=.*/m, `HPCBRIEF='${program}'`)
      .replace(/^DATABASE=.*/m, "DATABASE=runs.db")
      .replace(/^LOGS=.*/m, "LOGS=spool");
    for (const id of ["77", "78"])
      execFileSync("/bin/sh", ["-c", script], {
        cwd,
        env: { SLURM_JOB_ID: id, SLURM_JOB_UID: `${NOBODY}`, SLURM_JOB_PARTITION: "p" },
      });
    assert.deepEqual(usersOf(cwd, "--db", "runs.db", "@partition=p"), ["own"]);
  });
});
