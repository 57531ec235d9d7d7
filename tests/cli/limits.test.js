// The limits of docs/formats.md. Each input has no end, and hpcbrief has little memory and time.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { columns, file, program, report } from "../support/hpcbrief.js";

const shell = (script, ...args) => spawnSync("sh", ["-c", script, program, ...args], { encoding: "utf8" });

// A sanitizer reserves terabytes of addresses, and cannot start under a cap on them.
const MEMORY = "ulimit -v 1500000";
const CAPS = shell(`${MEMORY}; "$0" --version`).status === 0 ? `${MEMORY}; ulimit -t 60` : "ulimit -t 300";

/** What hpcbrief says to the output of a shell command, or with `path` to that file. */
function refusal(source, path = "-") {
  const done = shell(`${CAPS}; { ${source}; } 2>/dev/null | "$0" report --jobs 2 --format json "$1"`, path);
  assert.equal(done.status, 1, done.stderr);
  assert.equal(done.stdout, "");
  return done.stderr;
}

/** A command that prints `format` for ever, with a rising number for its %d. */
const endless = (format) => `awk 'BEGIN { for (i = 1; ; i++) printf "${format}", i }'`;

const TASK = '<task ipm_version="2.0.6" mpi_rank="0" mpi_size="1">';
const SAMPLE = "app 1/1 1.0: 1 cpu-clock:";

const cases = {
  "a line": [`echo '${SAMPLE}'; tr '\\0' x </dev/zero`, /:2: the line is longer than the limit of 256 MiB/],
  "an IPM task": [`echo '${TASK}'; yes ${"x".repeat(999)}`, /:1: the task .* limit of 128 MiB/],
  "a call stack": [`echo '${SAMPLE}'; yes '\t10 main (/bin/app)'`, /:\d+: there are more frames in one call stack/],
  "the functions": [endless("main;f%d 1\\n"), /:1000000: there are more distinct functions than the limit of 1000000/],
  "the threads": [endless("app 1/%d 1.0: 1 cpu-clock: 10 main (/bin/app)\\n"), /:\d+: there are more threads/],
  "a table": ["echo 'Function,Time (s)'; echo main,1; yes ,", /:2000001: the table has more lines than the limit/],
};

for (const [name, [source, message]] of Object.entries(cases))
  test(`${name} without end: refused`, () => assert.match(refusal(source), message));

test("a small file that unpacks to 10 GB is refused", () => {
  const megabyte = gzipSync(`${" ".repeat(65535)}\n`.repeat(16));
  const bomb = file("bomb.gz", Buffer.concat([gzipSync("main;work 1\nmain 1\n"), ...Array(10_000).fill(megabyte)]));
  assert.match(refusal("true", bomb), /bomb.gz:\d+: the file unpacks to more than the limit of 400 times/);
});

test("an absurd figure in a table is not measured, and spoils no other", () => {
  const { tables } = report(file("f.csv", "Function,Time (s),Samples\na,3,1e308\nb,1,100\n"));
  assert.deepEqual(columns(tables.functions, "name self_percent samples"), [["a", 75, undefined], ["b", 25, 100]]);
});
