// Help, wrong usage and exit statuses.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, folder, near, report, run } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";

test("a log becomes figures", () => {
  const { metrics } = report(ipmFile(4));
  assert.equal(metrics.ranks, 4);
  near(metrics.mpi_percent, 20);
});

test("every command in the overview has help with examples", () => {
  const commands = [...run(["--help"]).stdout.matchAll(/^ {2}([a-z]+) {2,}/gm)].map((m) => m[1]);
  assert.ok(commands.includes("report") && commands.includes("remove"));
  for (const command of commands) {
    const { stdout } = run([command, "--help"]);
    assert.match(stdout, new RegExp(`Examples?:\\n.*hpcbrief ${command}`, "s"));
    assert.equal(run(["help", command]).stdout, stdout);
  }
});

test("--version names the program", () => {
  assert.match(run(["--version"]).stdout, /^hpcbrief \d+\.\d+\.\d+\n$/);
});

test("wrong usage is status 2, and says what was wrong", () => {
  const log = ipmFile(1);
  for (const [args, message] of [
    [[], /Usage/],
    [["frobnicate"], /no command 'frobnicate'/],
    [[log], /a command must come first/],
    [["report"], /name a profile/],
    [["report", "--colour", log], /no option --colour/],
    [["report", log, "-o"], /-o needs a value/],
    [["report", "--strict=yes", log], /takes no value/],
    [["report", "--format", "pdf", log], /no format 'pdf'/],
    [["report", "-o", "a.pdf", log], /report writes no pdf/],
    [["report", "--from", "vtune", log], /Choose from: .*ipm/],
    [["report", "--each", "--one-run", log], /contradict/],
    [["report", "--rank", "five", log], /rank's number/],
    [["ingest", log], /--db FILE/],
    [["export", log], /the table must come first/],
    [["export", "nothing", log], /no table 'nothing'/],
  ]) {
    const { stdout, stderr } = run(args, { status: 2 });
    assert.match(stderr, message);
    assert.equal(stdout, "");
  }
});

test("an input that cannot be read is status 1, and is named", () => {
  for (const input of ["absent.xml", file("empty.xml", ""), file("a.txt", "Dear all\n"), folder()])
    assert.ok(run(["report", input], { status: 1 }).stderr.includes(input));
});

test("--rank warns of a rank that the profile lacks", () => {
  const args = (rank) => ["report", "--strict", "-o", "-", "--rank", rank, ipmFile(4)];
  assert.equal(run(args("3")).stderr, "");
  assert.match(run(args("4"), { status: 1 }).stderr, /holds no rank 4/);
});

test("a word after one dash is refused whole, with what was meant", () => {
  const refusal = (/** @type {string[]} */ ...words) => run(["report", ...words], { status: 2 }).stderr;
  for (const word of ["-html", "--html"]) assert.match(refusal(word), /no option -+html\. Write --format html/);
  assert.match(refusal("-output", "x.html"), /no option -output\. Write --output/);
  assert.match(refusal("-hurry"), /no option -hurry\./);
  assert.match(run(["report", "--title", "-html", "-qh"]).stdout, /--format/);
});
