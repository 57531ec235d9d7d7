// Reading Darshan's logs: the figures, every layout, damage, limits and redaction.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { FORMATS, GiB, MIXED, MiB, darshanLog, darshanText, requests } from "../support/darshan.js";
import { columns, file, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";

const read = (content, ...options) => report(file("job.darshan", content), ...options);
const refusal = (content, ...options) =>
  run(["report", file("job.darshan", content), "-f", "json", ...options], { status: 1 }).stderr;
const figures = ({ metrics, tables, warnings }) => ({ metrics, tables, warnings });
const whole = read(darshanLog(MIXED));

test("a log gives the job, and counts MPI-IO's bytes and time once", () => {
  assert.deepEqual([whole.app, whole.job, whole.started], ["halo", "42", "2023-11-14T22:13:20Z"]);
  const { metrics, tables } = whole;
  assert.deepEqual(columns([metrics], "ranks wall_seconds io_bytes_read io_bytes_written io_files"),
    [[4, 100, 20_700, GiB + 300, 3]]);
  near(metrics.io_mean_seconds, (80 + 3 + 0.5 + 0.25) / 4);
  near(metrics.io_percent, metrics.io_mean_seconds);
  near(metrics.io_bytes_per_second, (GiB + 21_000) / 26);
  assert.deepEqual(columns(tables.time, "part seconds"), [["io", 20.9375], ["unseen", 79.0625]]);
  assert.deepEqual(columns(tables.io_files, "path mount interfaces ranks seconds slowest_rank stripes"), [
    ["/scratch/run 1/field.h5", "/scratch", "MPI-IO", 4, 26, 2, 8],
    ["/home/ada/mesh.dat", "/home/ada", "POSIX", 2, 0.75, 1, undefined],
    ["/scratchy/notes", "/", "STDIO", 1, 0.125, 3, undefined],
    ["<STDOUT>", undefined, "STDIO", 1, 0.0625, 0, undefined],
  ]);
  assert.deepEqual(columns(tables.io_file_systems, "mount type files"),
    [["/scratch", "lustre", 1], ["/home/ada", "nfs", 1], ["/", "ext4", 1]]);
  assert.deepEqual(columns(tables.io_request_sizes, "interface most_bytes reads writes"),
    [["POSIX", 1024, 20, 0], ["POSIX", 100 * MiB, 0, 64], ["MPI-IO", 100 * MiB, 0, 64]]);
  assert.deepEqual(whole.warnings, []);
});

test("a rank has its own files' time, and a part of the shared ones", () => {
  const { stdout } = run(["export", "io_ranks", file("job.darshan", darshanLog(MIXED))]);
  assert.deepEqual(stdout.trim().split(/\r?\n/).slice(1).map((line) => line.split(",").slice(-5, -2).join(" ")),
    ["0 1 19.25", "1 1 20", "2 1 26", "3 1 18.5"]);
});

test("every format, byte order and packing gives the same figures, and so does the text", () => {
  for (const format of Object.keys(FORMATS)) {
    const job = { ...MIXED, format };
    for (const options of [{}, { bigEndian: true }, { packed: false }])
      assert.deepEqual(figures(read(darshanLog(job, options))), figures(whole), format);
    assert.deepEqual(figures(read(darshanText(job))), figures(whole), format);
  }
  assert.deepEqual(figures(read(gzipSync(darshanLog(MIXED)))), figures(whole));
  assert.deepEqual(figures(read(darshanText(MIXED, { totals: true }))), figures(whole));
  assert.deepEqual(figures(read(darshanText(MIXED).replaceAll("\t", "   "))), figures(whole));
  assert.deepEqual(json(["report", "-"], { input: darshanLog(MIXED) }).runs[0].metrics, whole.metrics);
});

test("totals alone give the sums, and nothing of files or ranks", () => {
  const { metrics, tables, passed } = read(darshanText(MIXED, { rows: false, totals: true }));
  assert.deepEqual(columns([metrics], "io_bytes_read io_bytes_written io_files io_slowest_seconds"),
    [[20_700, GiB + 300, undefined, undefined]]);
  assert.deepEqual(tables.io_files, []);
  assert.deepEqual(passed, []);
});

test("a log without records has no I/O figures, rather than zeros", () => {
  const { metrics, verdict, tables } = read(darshanLog({ wall: 12.5 }));
  assert.deepEqual(columns([metrics], "wall_seconds io_bytes_read io_files io_percent"),
    [[12.5, undefined, undefined, undefined]]);
  assert.equal(tables.time, undefined);
  assert.match(verdict, /holds no I\/O/);
});

test("the time of a rank's threads is cut to the length of the run", () => {
  const records = [{ path: "/a", rank: 0, ...requests("READ", { count: 9, bytes: GiB, seconds: 700 }) }];
  const { metrics, findings } = read(darshanLog({ ranks: 2, records }));
  assert.deepEqual([metrics.io_slowest_seconds, metrics.io_percent, findings[0].seconds], [100, 50, 50]);
});

test("a negative time on a standard stream, as Darshan 3.1 logs it, is no damage", () => {
  const records = [...MIXED.records, { ...MIXED.records.at(-1), rank: 1, F_WRITE_TIME: -2662.7 }];
  const { warnings, metrics } = read(darshanLog({ ...MIXED, records }));
  assert.deepEqual([warnings, metrics.io_mean_seconds], [[], whole.metrics.io_mean_seconds]);
});

test("the widest part of a composite layout counts, but not an unused one", () => {
  const stripes = { "/scratch/run 1/field.h5": [1, 4, -1, 16] };
  assert.equal(read(darshanLog({ ...MIXED, stripes })).tables.io_files[0].stripes, 4);
});

test("several texts in a file are several runs", () => {
  const { runs } = json(["report", file("all.txt", darshanText(MIXED) + darshanText({ ...MIXED, job: 43 }))]);
  assert.deepEqual(runs.map((one) => one.job), ["42", "43"]);
});

test("a log that lacks some I/O says so, and passes no rule", () => {
  const damaged = { ...MIXED, records: [...MIXED.records, { path: "/b", rank: 0, BYTES_READ: -7, F_READ_TIME: NaN }] };
  const cases = [
    [darshanLog({ ...MIXED, overflowed: ["POSIX"] }), "unrecorded", /out of room for POSIX/],
    [darshanLog({ ...MIXED, overflowed: ["STDIO"], format: "3.10" }, { bigEndian: true }), "unrecorded", /STDIO/],
    [darshanText({ ...MIXED, overflowed: ["MPI-IO"] }), "unrecorded", /MPI-IO/],
    [darshanLog(MIXED, { versions: { STDIO: 9 } }), "damaged", /STDIO records, whose version 9/],
    [darshanLog(damaged), "damaged", /in 1 record/],
    [darshanLog({ ...MIXED, ranks: 3 }), "damaged", /in 1 record/],
    [darshanText(MIXED).replace(/^POSIX\t-1\t\d+\tPOSIX_SEEKS/m, "POSIX\t?"), "damaged", /darshan:\d+: left out 1/],
    [darshanText(MIXED, { rows: false }), "truncated", /without the log's POSIX counters/],
  ];
  for (const [content, code, text] of cases) {
    const reported = read(content);
    assert.deepEqual(warningCodes(reported), [code]);
    assert.match(reported.warnings[0].text, text);
    assert.deepEqual(reported.passed, []);
  }
});

test("a cut log is refused or marked, and never holds more than the whole", () => {
  for (const content of [darshanLog(MIXED), Buffer.from(darshanText({ ...MIXED, stripes: {} }))]) {
    const lengths = Array.from({ length: 60 }, (_, i) => Math.floor((content.length * (i + 0.5)) / 61));
    const { runs } = json(["report", "--each",
      folder(Object.fromEntries(lengths.map((length) => [`${length}.darshan`, content.subarray(0, length)])))]);
    assert.ok(runs.length > 10);
    for (const part of runs) {
      assert.deepEqual(warningCodes(part), ["truncated"], part.label);
      assert.ok(!(part.metrics.io_bytes_written > whole.metrics.io_bytes_written));
    }
  }
  assert.match(refusal(darshanLog(MIXED).subarray(0, 500)), /job\.darshan: the Darshan log ends before/);
});

test("a foreign or damaged log is refused with a remedy", () => {
  const changed = (at, bytes) => {
    const log = darshanLog(MIXED);
    log.set(Buffer.from(bytes), at < 0 ? log.length + at : at);
    return log;
  };
  assert.match(refusal(changed(0, "4.00")), /format 4\.00.*darshan-parser/);
  assert.match(refusal(changed(16, [1])), /bzip2.*darshan-convert/);
  assert.match(refusal(changed(-2, "??")), /damaged in the part that starts at byte \d+/);
  assert.match(refusal("plain words\n", "--from", "darshan"), /not a binary Darshan log/);
  assert.match(refusal("# darshan log version: 2.06\n"), /:1: this is not a log of Darshan 3/);
  assert.match(refusal(darshanText(MIXED).replace(/# nprocs.*\n/, "")), /number of processes is missing/);
});

test("a declared size costs nothing, and one past the limit is refused", () => {
  const huge = file("job.darshan", darshanLog({ ...MIXED, ranks: 2 ** 24 }));
  assert.equal(report(huge).metrics.ranks, 2 ** 24);
  assert.ok(run(["report", huge, "-o", "-"]).stdout.length < 500_000);
  assert.match(refusal(darshanLog({ ranks: 2 ** 24 + 1 })), /limit is from 1 to 16777216/);
  const endless = darshanLog(MIXED);
  endless.writeBigUInt64LE(2n ** 62n, 48 + 9 * 16 + 8);
  assert.deepEqual(warningCodes(read(endless)), ["truncated"]);

  const names = Buffer.alloc(10 * 1_000_002);
  for (let i = 0; i < 1_000_002; i++) names.writeUInt32LE(i, 10 * i), names.write("a", 10 * i + 8);
  const crowded = darshanLog({}, { packed: false });
  crowded.writeBigUInt64LE(BigInt(names.length), 40);
  assert.match(refusal(Buffer.concat([crowded, names])), /more files than the limit of 1000000/);
});

test("--redact hides files and file systems whole, and keeps the figures", () => {
  const log = darshanLog({ ...MIXED, overflowed: ["POSIX"], command: "./halo mesh.dat" });
  const input = file("ada_halo_id42.darshan", log);
  const page = path.join(folder(), "page.html");
  run(["report", input, "--redact", "--embed-data", "-o", page]);
  for (const text of [JSON.stringify(report(page)), run(["report", input, "--redact", "-f", "xml", "-o", "-"]).stdout])
    assert.doesNotMatch(text, /scratch|field\.h5|mesh|\bada\b|ada_|notes|\b1234\b/);
  const { metrics, tables } = report(input, "--redact");
  assert.deepEqual(metrics, whole.metrics);
  assert.deepEqual(tables.io_files.map((row) => `${row.path} ${row.mount}`.replace(/\d/g, "N")),
    ["fileN dirN", "fileN dirN", "fileN dirN", "<STDOUT> undefined"]);
});

test("a log comes back whole from a database and from a page", () => {
  const input = file("job.darshan", darshanLog(MIXED));
  const [db, page] = ["runs.db", "page.html"].map((name) => path.join(folder(), name));
  run(["ingest", "--db", db, input]);
  run(["report", input, "--embed-data", "-o", page]);
  assert.deepEqual(figures(report("--db", db, "@latest")), figures(whole));
  assert.deepEqual(figures(report(page)), figures(whole));
});

test("a file's name stays text", () => {
  const records = [{ path: "/<script>alert(1)</script>", ...requests("READ", { count: 9, bytes: GiB, seconds: 300 }) }];
  const { stdout } = run(["report", file("job.darshan", darshanLog({ records })), "-o", "-"]);
  assert.ok(stdout.includes("&lt;script&gt;alert(1)") && !stdout.includes("<script>alert"));
});

test("a log and its text are one run, with or without a job id", () => {
  const runsOf = (files) => json(["report", folder(files)]).runs
    .map(({ sources, metrics }) => [sources.length, metrics.io_bytes_written]);
  const one = [2, whole.metrics.io_bytes_written];
  for (const job of [42, 0]) {
    const first = { ...MIXED, job }, second = { ...first, start: 1.7e9 + 200 };
    assert.deepEqual(runsOf({ "a.darshan": darshanLog(first), "parsed.txt": darshanText(first) }), [one]);
    assert.deepEqual(runsOf({
      "a.darshan": darshanLog(first), "a.txt": darshanText(first),
      "b.darshan": darshanLog(second), "b.txt": darshanText(second),
    }), [one, one]);
  }
  assert.equal(runsOf({ "a.darshan": darshanLog({ ...MIXED, job: 0 }),
    "a.txt": darshanText({ ...MIXED, job: 0, start: 1.7e9 + 200 }) }).length, 2);
});

test("the page's totals include the files whose POSIX records were lost", () => {
  const written = (name, more) =>
    ({ path: name, ...requests("WRITE", { count: 64, bytes: 16 * MiB, seconds: 160 }), ...more });
  const log = darshanLog({
    overflowed: ["POSIX"],
    records: [written("/a"), written("/a", { module: "MPI-IO" }), written("/b", { module: "MPI-IO" })],
  });
  const { metrics, findings } = read(log);
  assert.equal(metrics.io_bytes_written, GiB);
  assert.match(findings[0].text, /reads and writes at least 2(\.0+)?.GiB/);
  const page = run(["report", file("job.darshan", log), "-o", "-"]).stdout;
  assert.match(page, /include 1(\.0+)?.GiB that MPI-IO moved/);
  assert.doesNotMatch(page, /at least 1(\.0+)?.GiB/);
});
