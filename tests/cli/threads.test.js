// Threads change no output. CI also runs this file under ThreadSanitizer.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { database, published } from "../support/centre.js";
import { file, folder, run } from "../support/hpcbrief.js";
import { ipmLog, ipmTask } from "../support/ipm.js";

/** @param {string[]} args */
function assertSameWithThreads(args, status = 0) {
  const [alone, shared] = ["1", "5"].map((jobs) => run([...args, "--jobs", jobs], { status }));
  assert.ok(alone.stdout === shared.stdout);
  assert.equal(alone.stderr, shared.stderr);
  return alone;
}

const log = ipmLog(2000, (rank) => ({ wall: 10 + Math.sqrt(rank) }));

test("an IPM log with damage, packed", () => {
  const damaged = log.replaceAll(">node333</host>", ">node333</ghost></host><").slice(0, -100);
  const { stderr } = assertSameWithThreads(["report", "-o", "-", file("job.gz", gzipSync(damaged))]);
  assert.match(stderr, /left out 4 damaged tasks.*1995 of its 2000 ranks/s);
});

test("an IPM log that is refused half way", () => {
  const refused = file("job.xml", log + ipmTask({ ranks: 2 ** 40 }) + log);
  assert.match(assertSameWithThreads(["report", refused], 1).stderr, /limit/);
});

test("perf script", () => {
  const sample = (i) =>
    `app 7/${7 + (i % 4)} ${(10 + i / 1000).toFixed(6)}: 1000000 cpu-clock:\n` +
    `\t1 leaf${i % 97}+0x1 (/bin/app)\n\t2 caller${i % 13}+0x2 (/bin/app)\n\t3 main+0x3 (/bin/app)\n\n`;
  const script = file("perf.script", Array.from({ length: 40_000 }, (_, i) => sample(i)).join(""));
  const { stdout } = assertSameWithThreads(["report", "--format", "json", script]);
  assert.equal(JSON.parse(stdout).runs[0].metrics.samples, 40_000);
});

test("the built-in templates only read the document, so two threads can share it", () => {
  const templates = new URL("../../templates/", import.meta.url);
  const names = ["html/", "plain/"].flatMap((sub) => fs.readdirSync(new URL(sub, templates)).map((name) => sub + name));
  for (const name of ["html.xsl", ...names])
    assert.doesNotMatch(fs.readFileSync(new URL(name, templates), "utf8"), /xsl:key|generate-id|strip-space/, name);
});

test("a site", () => {
  const db = database(Array(8).fill({}));
  const [alone, shared] = ["1", "5"].map((jobs) => {
    const site = folder();
    run(["site", "--db", db, "-o", site, "--jobs", jobs]);
    return published(site);
  });
  assert.deepEqual(alone, shared);
});

test("--jobs takes a positive number", () => {
  assert.match(run(["report", "--jobs", "0", "job.xml"], { status: 2 }).stderr, /from 1 up/);
});
