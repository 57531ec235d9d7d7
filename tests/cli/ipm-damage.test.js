// IPM logs that are not well-formed XML, or not whole.
import assert from "node:assert/strict";
import { test } from "node:test";
import { columns, file, fixture, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { FOOTER, HEADER, ipmFile, ipmLog, ipmTask } from "../support/ipm.js";

const tasks = [0, 1, 2, 3].map((rank) => ipmTask({ rank, ranks: 4 }));
const clean = report(ipmFile(4));

const read = (content) => report(file("job.xml", content));
const refusal = (content) => run(["report", file("job.xml", content)], { status: 1 }).stderr;
const figures = ({ metrics, tables, warnings }) => ({ metrics, tables, warnings });
const lineOf = (text, part) => text.slice(0, text.indexOf(part)).split("\n").length;

test("raw markup in a command, a label or a job id is text", () => {
  const text = `a&b x<y "q" &amp; </cmdline> <!-- ]]> z="1"`;
  const job = report(ipmFile(2, { command: `./app ${text}`, job: "1<2&3", regions: [{ label: text, wall: 1 }] }));
  assert.deepEqual(columns([job], "command job warnings"), [[`./app ${text}`, "1<2&3", []]]);
  assert.ok(job.tables.regions.some((row) => row.region === text));
});

test("variables may span lines, and hold their own end tag", () => {
  const { properties } = report("--keep-env", fixture("ipm/version-0.98.ipm.xml")).tables;
  const values = Object.fromEntries(columns(properties, "key value"));
  assert.equal(values.LD_NOTE, "x&y<z &amp; </env> still");
  assert.equal(values.MPI_FUNCTION, '() { if [ 1 -lt 2 ] && true\n then echo "<b>" >&2; fi\n}');
  assert.equal(values["File Type"], "solver: ELF 64-bit<br>");
});

test("UTF-8 is kept whatever the declaration says, and other bytes become U+FFFD", () => {
  assert.equal(report(ipmFile(1, { command: "./größe" })).app, "größe");
  const raw = Buffer.from(ipmLog(1, { command: "./a\xff\x1b[31m\x00b" }), "latin1");
  assert.equal(read(raw).command, "./a\ufffd\ufffd[31m\ufffdb");
});

for (const [name, content] of Object.entries({
  "no root": tasks.join(""),
  "padding between tasks": HEADER + tasks.join("\0\0\0   \0") + FOOTER,
  "an unclosed ldmap": ipmLog(4).replaceAll("<regions", "<env>\n<ldmap>\n7f00-7f01 r-xp /lib/a.so\n</env>\n<regions"),
  "unknown elements and attributes": ipmLog(4).replaceAll("<perf ", '<new a="1">b</new>\n<perf c="2" '),
  "CRLF and a byte order mark": "\ufeff" + ipmLog(4).replaceAll("\n", "\r\n"),
  "a prompt above it": "$ cat job.xml\n" + ipmLog(4) + "$ ",
  "indentation and trailing blanks": ipmLog(4).replaceAll("\n", " \n\t"),
  "CR alone": ipmLog(4).replaceAll("\n", "\r"),
  "one line": ipmLog(4).replaceAll("\n", ""),
  "single quotes": ipmLog(4).replaceAll('"', "'"),
}))
  test(`a log with ${name} gives the same figures`, () => {
    assert.deepEqual(figures(read(content)), figures(clean));
  });

test("a cut log keeps its whole ranks, and divides by those", () => {
  for (const tail of ["", tasks[2].slice(0, -40), tasks[2].slice(0, 30)]) {
    const job = read(HEADER + tasks[0] + tasks[1] + tail);
    assert.deepEqual(columns([job.metrics], "ranks ranks_declared"), [[2, 4]]);
    near(job.metrics.mpi_percent, 20);
    assert.deepEqual(warningCodes(job), ["missing-ranks"]);
    assert.match(job.warnings[0].text, /2 of its 4 ranks/);
  }
});

test("damage costs only its own rank, and the line is named", () => {
  for (const [from, to] of [["</func>", "</fun>"], ["</hash>", "</mash>"], ['"MPI_Send" bytes', '"MPI_Send" call']]) {
    const content = HEADER + tasks[0] + tasks[1].replace(from, to) + tasks[2] + tasks[3] + FOOTER;
    const job = read(content);
    assert.deepEqual(columns(job.tables.ranks, "rank"), [[0], [2], [3]]);
    assert.deepEqual(warningCodes(job), ["damaged", "missing-ranks"]);
    assert.match(job.warnings[0].text, new RegExp(`job.xml:${lineOf(content, to)}:`));
  }
});

test("the tail of an older log is left out", () => {
  for (const ranks of [4, 8]) {
    const tail = tasks[1].slice(200) + ipmTask({ rank: 3, ranks, wall: 99 }) + FOOTER;
    const job = read(ipmLog(4) + tail);
    assert.deepEqual(job.metrics, clean.metrics);
    assert.deepEqual(warningCodes(job), ["stale-tail"]);
  }
});

test("logs joined in one file are runs of their own, even after a cut one", () => {
  const { runs } = json(["report", file("all.xml", ipmLog(4).slice(0, -100) + ipmLog(2, { wall: 20 }))]);
  assert.deepEqual(runs.map(({ metrics }) => [metrics.ranks, metrics.wall_seconds]), [[3, 10], [2, 20]]);
});

test("nan, inf, negative and absurd times are missing, never zero", () => {
  for (const word of ["nan", "-nan", "inf", "-1.0", "1e308"]) {
    const { tables } = read(ipmLog(1).replace('utime="10"', `utime="${word}"`).replace("> 0.5 <", `> ${word} <`));
    assert.deepEqual(columns(tables.ranks, "wall_seconds user_seconds"), [[10, undefined]]);
    assert.deepEqual(columns(tables.mpi_calls, "calls seconds")[1], [10, undefined]);
  }
});

test("a log without a usable task is refused with the reason", () => {
  assert.match(refusal(HEADER + FOOTER), /holds no IPM task.*MPI_Finalize/);
  assert.match(refusal(HEADER + tasks[0].slice(0, 300)), /job.xml:3: .*breaks off/);
  assert.match(refusal(HEADER + tasks[0].replace("</host>", "</host></x>")), /job.xml:5: no task/);
  assert.match(refusal("##IPMv2.0.6#####\n# command : ./a\n"), /banner/);
});

test("a declared size allocates nothing, and one past the limit is refused", () => {
  assert.equal(read(ipmTask({ rank: 59_999_999, ranks: 60_000_000 })).metrics.ranks, 1);
  assert.match(refusal(ipmTask({ ranks: 2 ** 40 })), /job.xml:1: .*limit/);
});

test("regions nested past the limit cost their rank", () => {
  const nest = '<region label="r">\n'.repeat(5000) + "</region>\n".repeat(5000);
  const job = read(tasks[0] + tasks[1].replace("</regions>", `${nest}</regions>`));
  assert.deepEqual(warningCodes(job), ["damaged", "missing-ranks"]);
});

test("a DOCTYPE makes hpcbrief read no other file", () => {
  const doctype = `<!DOCTYPE ipm_job_profile [<!ENTITY x SYSTEM "${file("other", "hush")}">]>\n`;
  assert.equal(read(doctype + ipmLog(1, { command: "&x;" })).command, "&x;");
});

test("a region's label may hold line breaks together with any other bytes", () => {
  const labels = [["a\xff\nb\xfe", "a\ufffd b\ufffd"], ["a &\n<b>\n\"c", 'a & <b> "c']];
  for (const [label, shown] of labels) {
    const log = Buffer.from(ipmLog(2, { regions: [{ label, wall: 3 }] }), "latin1");
    const { metrics, tables, warnings } = report(file("job.xml", log));
    assert.deepEqual([metrics.ranks, warnings], [2, []]);
    assert.equal(tables.regions.find((/** @type {any} */ row) => row.mean_seconds === 3).region, shown);
  }
});
