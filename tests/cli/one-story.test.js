// In every format, the verdict, the bar, the findings and the metrics tell one story.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { FAULTS, HEALTHY, simulate } from "../support/faults.js";
import { MIXED, darshanLog } from "../support/darshan.js";
import { ipmLog } from "../support/ipm.js";
import { file, folder, json, near, root, run } from "../support/hpcbrief.js";

const sum = (rows, key) => rows.reduce((total, row) => total + (row[key] ?? 0), 0);

/** The states that can hold the time which a rule blames. */
const STATES_OF = {
  "rank-imbalance": ["mpi"],
  communication: ["mpi"],
  "serial-part": ["threads"],
  "thread-imbalance": ["threads", "mpi", "shared_core", "taken_core"],
  "runtime-overhead": ["threads"],
  "unseen-time": ["unseen"],
};

function assertBarAddsUp({ metrics, tables: { time } }) {
  near(sum(time, "percent"), 100, 1e-6);
  const length = metrics.wall_seconds ?? metrics.profiled_seconds;
  if (time[0].seconds !== undefined) near(sum(time, "seconds"), length, 1e-6 * length);
  const lost = time.filter(({ state }) => !["working", "io", "kernel", "unseen"].includes(state));
  if (metrics.worker_efficiency !== undefined) near(100 * (1 - metrics.worker_efficiency), sum(lost, "percent"), 1e-6);
}

function assertFindingsFitBar({ findings, metrics, tables: { time }, table_sources }) {
  const part = (key) => time.find((row) => row.part === key)?.seconds;
  for (const { rule, parent, seconds, percent, severity, source } of findings) {
    if (source !== table_sources.time || (severity === "note" && percent === undefined)) continue;
    if (seconds !== undefined) near(seconds, (percent / 100) * sum(time, "seconds"), 1e-6 * seconds);
    const room = sum(time.filter(({ state }) => STATES_OF[rule]?.includes(state)), "percent");
    const isOfAllWorkers = rule !== "thread-imbalance" || !metrics.ranks;
    if (STATES_OF[rule] && isOfAllWorkers && !parent) assert.ok(percent <= room + 1, `${rule}: ${percent} > ${room}`);
    if (rule === "communication" && !parent && part("communication")) near(seconds, part("communication"), 1e-6);
  }
}

function assertVerdictTellsCause({ verdict, cause, findings }) {
  assert.equal(cause !== undefined, findings.some(({ severity }) => severity !== "note"));
  for (const { rule, percent } of findings) assert.ok(!(percent > 100 + 1e-6), `${rule} has ${percent} %`);
  if (!cause) return;
  assert.ok(findings.slice(0, 2).some((finding) => JSON.stringify(finding) === JSON.stringify(cause)));
  const told = verdict.match(/([\d,.]+) of ([\d,.]+) seconds/)?.slice(1)
    .map((text) => Number(text.replaceAll(",", "")));
  if (!told) return;
  near(told[0], cause.seconds, 0.05 * cause.seconds);
  near((100 * told[0]) / told[1], cause.percent, 0.1 * cause.percent);
}

/** Returns how many runs have a bar. */
function assertOneStory(input, options = ["--each"]) {
  const { runs } = json(["report", input, ...options]);
  for (const one of runs) {
    try {
      assertVerdictTellsCause(one);
      if (!one.tables.time) continue;
      assertBarAddsUp(one);
      assertFindingsFitBar(one);
    } catch (error) {
      error.message = `${one.label}: ${error.message}`;
      throw error;
    }
  }
  return runs.filter((one) => one.tables.time).length;
}

for (const name of ["compare", "counters", "ipm", "maqao-like", "mpip", "nsys", "perf", "record"])
  test(`examples/${name} tells one story`, () => {
    assert.equal(assertOneStory(path.join(root, "examples", name)) > 0, name !== "nsys");
  });

for (const name of ["tau", "gprof"])
  test(`the fixtures of ${name} tell one story`, () =>
    assert.equal(assertOneStory(path.join(root, "tests/fixtures", name)), 2));

test("the fixtures of likwid tell one story, without a bar", () =>
  assert.equal(assertOneStory(path.join(root, "tests/fixtures/likwid")), 0));

test("a Darshan log tells one story, alone and with IPM's log of its job", () => {
  assert.equal(assertOneStory(file("job.darshan", darshanLog(MIXED))), 1);
  assert.equal(assertOneStory(folder({ "a.darshan": darshanLog(MIXED), "b.xml": ipmLog(4, { wall: 100 }) }), []), 1);
});

test("simulated runs tell one story", () => {
  let seed = 7;
  const next = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
  for (const { extension, text } of simulate({ ...FAULTS, ...HEALTHY }, 2, next))
    assert.equal(assertOneStory(file(`job.${extension}`, text)), 1);
});

test("the page's bar shows the parts of the table `time`", () => {
  const input = path.join(root, "examples/ipm/imbalance.ipm.xml");
  const bar = run(["report", input, "-f", "xml", "-o", "-"]).stdout.match(/<shares.*?<\/shares>/s)[0];
  for (const { seconds } of json(["report", input]).runs[0].tables.time.filter(({ percent }) => percent > 1))
    assert.ok(bar.includes(seconds.toFixed(1)) || bar.includes(seconds.toFixed(2)), `${seconds} in ${bar}`);
});

const corpus = path.join(root, "../shared/corpus");
const FOLDERS = ["ipm", "maqao", "mpip", "openss", "real", "darshan", "cube", "tau", "gprof"];
for (const name of fs.existsSync(corpus) ? FOLDERS : [])
  test(`the corpus's ${name} tells one story`, () => assert.ok(assertOneStory(path.join(corpus, name))));

test("accounting, which has no bar, tells one story", () =>
  assert.equal(assertOneStory(path.join(root, "tests/fixtures/sacct")), 0));
