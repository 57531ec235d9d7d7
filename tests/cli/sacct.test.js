// Slurm's accounting: its forms, its verdicts, and the site of a centre.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { darshanLog, MIXED } from "../support/darshan.js";
import { example, file, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

const GIB = 2 ** 30;
const HEADING = "JobID|JobName|User|Account|State|Start|Elapsed|Timelimit|AllocCPUS|TotalCPU|AllocTRES|TRESUsageInTot";
const USUAL = {
  id: 70, name: "tides", user: "wilhelmina", account: "oceanlab", state: "COMPLETED", start: "2026-03-01T08:00:00",
  elapsed: "01:00:00", limit: "02:00:00", cores: 8, cpu: "07:36:00",
  given: "mem=32G,node=1", usage: "cpu=07:30:00,mem=16G",
};
function rows(changes) {
  const job = { ...USUAL, ...changes };
  const times = `${job.state}|${job.start}|${job.elapsed}`, used = `${job.cores}|${job.cpu}|${job.given}`;
  return `${job.id}|${job.name}|${job.user}|${job.account}|${times}|${job.limit}|${used}|\n` +
    `${job.id}.batch|batch|||${times}||${used}|${job.usage}\n`;
}
const listing = (...jobs) => `${HEADING}\n${jobs.map(rows).join("")}`;
const read = (text) => report(file("jobs.txt", text));
const refusal = (text) => run(["report", file("jobs.txt", text), "-o", "-"], { status: 1 }).stderr;

test("a job has the figures of seff", () => {
  const { metrics, findings, verdict, label } = read(listing({}));
  assert.deepEqual([label, findings], ["job-70", []]);
  assert.deepEqual([metrics.cores, metrics.wall_seconds, metrics.memory_bytes, metrics.memory_efficiency],
    [8, 3600, 16 * GIB, 0.5]);
  near(metrics.cpu_efficiency, 0.95);
  assert.match(verdict, /kept its cores 95.% busy/);
});

test("the same job gives the same figures however it was saved", () => {
  const text = listing({}), { metrics } = read(text);
  const quoted = text.replace(/[^|\n]*,[^|\n]*/g, '"$&"').replaceAll("|", ",");
  const tres = (entries) => Object.entries(entries).map(([type, count]) => ({ type, name: "", count }));
  const step = {
    time: { total: { seconds: 27358, microseconds: 2e6 } },
    tres: { requested: { total: tres({ mem: 16 * GIB }) } },
  };
  const record = {
    job_id: 70, name: 'a "}" b\\', allocation_nodes: 1, state: { current: ["COMPLETED"] }, steps: [step],
    time: { elapsed: 3600, limit: { set: true, infinite: false, number: 120 } },
    tres: { allocated: tres({ cpu: 8, mem: 32768, node: 1 }) },
  };
  for (const saved of [
    text.replaceAll("\n", "|\r\n"), text.replaceAll("|", "\t"), quoted, `My job\n\n${text}\n`,
    text.replace(HEADING, HEADING.toUpperCase()), JSON.stringify({ errors: [{}], jobs: [record] }, null, 1),
    text.replace(/[^|\n]+/g, '"$&"'), `> $ sacct -P -j 70\n${text.replace(/^(?=.)/gm, "> ")}`,
    `Maintenance on "Monday [all day\n${JSON.stringify({ jobs: [record] })}\n`,
  ])
    assert.deepEqual(read(saved).metrics, metrics, saved);
});

for (const [rule, changes, verdict] of [
  ["unused-cores", { cpu: "02:00:00" }, /used only 25.% of its 8 cores/],
  ["unused-cores", { cpu: "59:00.500" }, /seems to be serial/],
  ["unused-cores", { cpu: "03:59:00" }, /hardware threads/],
  ["unused-cores", { cpu: "00:01.000", given: "gres/gpu=2" }, /held 2 GPUs but used only 1(\.0+)?.s of CPU time/],
  ["unused-memory", { usage: "mem=1G" }, /asked for 32.* of memory and used 1/],
  ["memory-limit", { state: "OUT_OF_MEMORY" }, /ran out of memory/],
  ["time-limit", { state: "TIMEOUT", limit: "01:00:00" }, /stopped at its time limit/],
])
  test(`${rule} gives the verdict ${verdict}`, () => {
    const job = read(listing(changes));
    assert.deepEqual(job.findings.map((finding) => finding.rule), [rule]);
    assert.match(job.verdict, verdict);
  });

test("a job whose CPU time is missing or partial, or that has GPUs, is not called idle", () => {
  for (const changes of [
    { cpu: "00:00:00" }, { cpu: "00:01.000", state: "RUNNING" },
    { cpu: "00:01.000", state: "CANCELLED by 5", usage: "" },
    { cpu: "05:00.000", given: "gres/gpu=2" },
  ]) {
    const job = read(listing(changes));
    assert.deepEqual(job.findings, []);
    assert.ok(!job.passed.includes("unused-cores"));
  }
  assert.equal(read(listing({ cpu: "00:00:00" })).metrics.cpu_seconds, undefined);
  assert.equal(read(listing({ cpu: "00:01.000", state: "TIMEOUT" })).metrics.cpu_seconds, 27000);
});

test("what cannot be read is named, with a remedy", () => {
  assert.match(refusal("JobID|JobName|AllocCPUS\n1|a|2\n"), /jobs.txt:1: .*no field Elapsed.*sacct -P/s);
  assert.match(refusal(rows({})), /no heading to name its fields.*sacct -P/s);
  assert.match(refusal(listing({ state: "PENDING" })), /no job that has started/);
  assert.match(refusal("JobID      Elapsed\n-------- --------\n1234567+ 00:00:10\n"), /jobs.txt:3: .*cut short/);
  assert.match(refusal('{"jobs": [{"allocation_nodes": 1, '), /breaks off/);
  assert.deepEqual(warningCodes(read(listing({}, { id: 71, name: "a|b" }))), ["skipped-rows"]);
  assert.deepEqual(warningCodes(read(listing({}).slice(0, -2))), ["cut-accounting"]);
});

test("a profile joins its job among many, and keeps its own time", () => {
  const log = fs.readFileSync(example("ipm/imbalance.ipm.xml"), "utf8").replace(/(<job [^>]*>)[^<]*/g, "$171");
  const alone = report(file("halo.xml", log));
  const job = { id: 71, user: alone.user, start: alone.started.slice(0, 19) };
  const { runs } = json(["report", file("jobs.txt", listing({}, job)), file("halo.xml", log)]);
  const joined = runs.find((one) => one.job === "71");
  assert.deepEqual([runs.length, joined.metrics.cores, joined.metrics.wall_seconds],
    [2, 8, alone.metrics.wall_seconds]);
  assert.deepEqual([joined.verdict, joined.caveats], [alone.verdict, alone.caveats]);
});

test("accounting, IPM and Darshan of one job make one run", () => {
  const darshan = file("io.darshan", darshanLog({ records: [] })), { job, started } = report(darshan);
  const ipm = file("mpi.xml", ipmLog(4, { wall: 100 }).replace(/(<job [^>]*>)[^<]*/g, (_, tag) => tag + job));
  const accounting = file("jobs.txt", listing({}, { id: job, user: "", start: started.slice(0, 19) }));
  const { runs } = json(["report", accounting, darshan, ipm]);
  assert.deepEqual(runs.map(({ sources }) => sources.map(({ format }) => format)),
    [["sacct"], ["ipm", "darshan", "sacct"]]);
});

function publish(listings, options = []) {
  const place = folder(), database = path.join(place, "centre.db"), site = path.join(place, "site");
  for (const text of listings)
    assert.equal(run(["ingest", "--db", database, file("jobs.txt", text)]).stderr, "");
  run(["site", "--db", database, "-o", site, ...options]);
  const content = (name) => fs.readFileSync(path.join(site, name), "utf8");
  return { site, content, runs: JSON.parse(content("index.json")).runs };
}

test("overlapping periods store a job once, in its fullest form", () => {
  const { runs } = publish([
    listing({ state: "RUNNING", elapsed: "00:10:00" }, { id: 71, cpu: "00:00:00", usage: "" }),
    listing({ id: 72 }, { id: 71 }, {}), listing({ id: 71, cpu: "00:00:00", usage: "" }, { id: 72 }),
  ]);
  assert.equal(runs.length, 3);
  for (const job of runs) near(job.lost_core_hours, 0.4);
});

const CENTRE = listing(
  ...Array.from({ length: 30 }, (_, i) => ({ id: 100 + i, name: `n${i}`, start: `2026-03-${10 + (i % 9)}T08:00:00` })),
  { id: 4242424, cpu: "01:00:00", user: "bartholomew", account: "glacierlab" }, { id: 201, cpu: "00:00:00" },
);

test("a centre's site ranks the losses, and gives pages only to the worst jobs", () => {
  const { site, content, runs } = publish([CENTRE]);
  const worst = runs.find((job) => job.job === "4242424");
  assert.deepEqual([worst.lost_core_hours, worst.cause], [7, "Serial on many cores"]);
  assert.equal(runs.find((job) => job.job === "201").lost_core_hours, undefined);
  assert.ok(worst.page && fs.readdirSync(path.join(site, "runs")).length === 20);
  const page = content("index.html");
  assert.match(page, /19(\.0+)? core-hours<\/b> were lost/);
  assert.match(page, /Another 8(\.0+)? core-hours could not be judged/);
  for (const [, link] of page.matchAll(/href="((?:runs|programs)\/[^"]*)"/g))
    assert.ok(fs.existsSync(path.join(site, link)), link);
});

test("one old job does not squeeze the chart over time", () => {
  const page = publish([CENTRE, listing({ id: 5, start: "2019-04-15T08:00:00" })]).content("index.html");
  assert.match(page, /\(1 day per bar\)/);
  assert.match(page, /Before 2026-03-01/);
  assert.doesNotMatch(publish([CENTRE]).content("index.html"), /Before 2026/);
});

test("a program with only accounting has a trend of its jobs", () => {
  const { content } = publish([listing({}, { id: 71, cpu: "02:00:00" })]);
  const trend = content("programs/tides.html").match(/id="job-trend".*?id="all-runs"/s)[0];
  assert.match(trend, /job-70[^"]*95.%.*job-71[^"]*25.%.*job-71[^"]*\t6"/s);
});

test("a site says which runs it lists, and that an I/O log alone cannot be judged", () => {
  const { content, runs } = publish([CENTRE, darshanLog(MIXED)]);
  assert.equal(runs.find(({ program }) => program === "halo").lost_core_hours, undefined);
  assert.match(content("index.html"), /Runs with a profile.*Another 32 jobs have only Slurm/s);
  assert.match(content("index.html"), /could not be judged[^<]*only an I\/O log/);
});

test("checks that several jobs passed are said to hold for them all", () => {
  assert.match(run(["report", "-f", "text", file("jobs.txt", listing({}, { id: 71 }))]).stdout,
    /All runs: Checks that passed/);
});

test("a redacted site names no user, account or job", () => {
  const { site, content } = publish([CENTRE], ["--redact"]);
  for (const name of fs.readdirSync(site, { recursive: true }).filter((each) => /\.(html|json)$/.test(each)))
    assert.doesNotMatch(name + content(name), /wilhelmina|bartholomew|oceanlab|glacierlab|4242424/, name);
});

/** A job of ten hours on 8 cores, with steps that are given as [state, elapsed, CPU time, memory, hour of start]. */
const withSteps = (job, ...steps) =>
  read(`${HEADING}\n${rows({ elapsed: "10:00:00", limit: "12:00:00", cpu: "3-06:00:00", ...job }).split("\n")[0]}\n` +
    steps.map(([state, elapsed, cpu, memory, hour], i) =>
      `70.${i}|a|||${state}|${hour ? `2026-03-01T${hour}:00:00` : "Unknown"}|` +
      `${elapsed}||8|${cpu}||cpu=${cpu},mem=${memory}\n`).join(""));
const rulesOf = ({ findings }) => findings.map(({ rule }) => rule);

test("steps that ran side by side add their memory, and those in turn do not", () => {
  const steps = (elapsed) => Array(8).fill(["COMPLETED", elapsed, "09:45:00", "28G"]);
  const together = withSteps({ given: "mem=256G,node=1" }, ...steps("10:00:00"));
  assert.deepEqual([together.metrics.memory_bytes, rulesOf(together)], [224 * GIB, []]);
  const inTurn = withSteps({ given: "mem=256G,node=1" }, ...steps("01:15:00"));
  assert.deepEqual([inTurn.metrics.memory_bytes, rulesOf(inTurn)], [28 * GIB, ["unused-memory"]]);
});

test("steps that overlap only partly add their memory while they do", () => {
  const step = (hour, elapsed, memory) => ["COMPLETED", elapsed, "01:00:00", memory, hour];
  const peak = (...steps) => withSteps({ given: "mem=256G,node=1" }, ...steps).metrics.memory_bytes / GIB;
  assert.equal(peak(step("08", "03:00:00", "50G"), step("10", "02:00:00", "40G"), step("12", "01:00:00", "60G")), 90);
  assert.equal(peak(step("08", "02:00:00", "50G"), step("10", "02:00:00", "40G")), 50);
  assert.equal(peak(step("", "06:00:00", "50G"), step("", "06:00:00", "40G")), 90, "without starts");
  assert.equal(peak(step("08", "03:00:00", "200G"), step("09", "03:00:00", "200G")), 256, "no more than was given");
});

test("a job that used more cores than it was given is not called 100 % busy", () => {
  const { metrics, verdict } = read(listing({ cores: 2 }));
  near(metrics.cpu_efficiency, 3.8);
  assert.match(verdict, /was given 2 cores, but kept 7.60? busy/);
  assert.equal(read(listing({ cores: 1, elapsed: "00:00:02", cpu: "00:02.900" })).metrics.cpu_efficiency, 1);
});

test("the verdict says when busy cores were in the kernel", () => {
  const verdict = (system) =>
    read(`JobID|State|Elapsed|AllocCPUS|TotalCPU|SystemCPU\n1|COMPLETED|01:00:00|8|08:00:00|${system}\n`).verdict;
  assert.match(verdict("06:00:00"), /75.% of that time was in the kernel/);
  assert.doesNotMatch(verdict("00:10:00"), /kernel/);
});

test("a sum of peaks above the limit is not called the memory that the job used", () => {
  const text = (most) => run(["report", "-f", "text", file("jobs.txt",
    "JobID|State|Elapsed|AllocCPUS|NTasks|AllocTRES|MaxRSS\n1|COMPLETED|01:00:00|64||mem=64G|\n" +
    `1.0|COMPLETED|01:00:00|64|64||${most}\n`)]).stdout.replace(/\s+/g, " ");
  assert.match(text("4000M"), /add up to 250.GiB of 64.GiB, but none was killed/);
  assert.doesNotMatch(text("4000M"), /nearly ran out/);
  assert.match(text("1000M"), /nearly ran out/);
});

test("the verdict of a job that did not complete names its state", () => {
  assert.match(read(listing({ state: "NODE_FAIL" })).verdict, /ended as NODE_FAIL after/);
});

test("a job that may have filled one of its nodes is not told to ask for less memory", () => {
  const job = withSteps({ given: "mem=800G,node=4", cpu: "19:00:00" }, ["COMPLETED", "10:00:00", "19:00:00", "195G"]);
  const waiting = job.not_checkable.filter(({ needs }) => needs === "node-memory").map(({ rule }) => rule);
  assert.deepEqual([rulesOf(job), waiting], [["unused-cores"], ["memory-limit", "unused-memory"]]);
});

test("a short step that ran out of memory does not cost the job that went on", () => {
  const failed = ["OUT_OF_MEMORY", "00:00:10", "00:01:00", "20G"];
  const long = ["COMPLETED", "09:59:50", "3-05:59:00", "20G"];
  const { cause, findings, passed } = withSteps({}, failed, long);
  const { severity, title } = findings.find(({ rule }) => rule === "memory-limit");
  assert.deepEqual(
    [cause, severity, title, passed.includes("memory-limit")],
    [undefined, "note", "A step of the job ran out of memory", false]);
});

test("running out of memory costs the steps that did, or the job if its script did", () => {
  const failed = ["OUT_OF_MEMORY", "00:00:30", "00:01:00", "20G"];
  const long = ["COMPLETED", "09:59:00", "3-05:58:00", "20G"];
  const cost = (...job) => withSteps(...job).findings.find(({ rule }) => rule === "memory-limit").seconds;
  const ended = { state: "OUT_OF_MEMORY" };
  assert.deepEqual(
    [cost({}, long, failed), cost(ended, long, failed), cost({}, long, failed, failed), cost(ended, failed, long)],
    [30, 30, 60, 36000]);
  assert.match(withSteps({}, long, failed).verdict, /A step .* out of memory, which cost 30(\.0)? of 36,000/);
  assert.match(withSteps({ cpu: "10:00:00" }, long, failed).verdict, /seems to be serial/);
});

test("idle cores are set against the ranks that a profile of the job shows", () => {
  const ipm = ipmLog(2, { wall: 3600 }).replace(/(<job [^>]*>)[^<]*/g, "$170");
  const files = folder({ "mpi.xml": ipm, "jobs.txt": listing({ cpu: "02:00:00", user: "", start: "Unknown" }) });
  assert.match(run(["report", files, "-f", "text"]).stdout.replace(/\s+/g, " "), /shows only 2 ranks or threads/);
});

test("a job's name is not suggested as its program", () => {
  assert.doesNotMatch(run(["report", file("jobs.txt", listing({})), "-f", "text"]).stdout, /\.\/tides/);
});

test("a log from another year does not join the job that now has its id", () => {
  const runsAt = (date) =>
    json(["report", file("jobs.txt", listing({})),
      file("job.darshan", darshanLog({ ...MIXED, job: 70, start: Date.parse(date) / 1000 }))]).runs.length;
  assert.deepEqual([runsAt("2026-03-01T08:01:00Z"), runsAt("2017-03-01T08:01:00Z")], [1, 2]);
});

test("only finished jobs of one name are compared", () => {
  const isCompared = (other) => "comparison" in json(["report", file("jobs.txt", listing({}, { id: 71, ...other }))]);
  assert.deepEqual([{}, { name: "mesh" }, { state: "TIMEOUT" }].map(isCompared), [true, false, false]);
});
