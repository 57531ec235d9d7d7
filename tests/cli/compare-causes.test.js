// `compare` explains a change by the parts of the run's time, and several runs lead with one verdict.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, folder, json, near, run } from "../support/hpcbrief.js";
import { repeat, scheduled } from "../support/schedule.js";
import { halo } from "../support/sides.js";

const FAULT = "main;fill;asm_exc_page_fault@kernel;_raw_spin_unlock_irqrestore@kernel";

const profile = (name, threads, options) => file(`${name}.script`, scheduled(threads, options));
const pair = (before, after, options) => [profile("before", before, options), profile("after", after, options)];
const compared = (before, after) => json(["compare", ...pair(before, after)]).comparison;
const text = (...args) => run([...args, "--format", "text"]).stdout.replace(/\s+/g, " ");
const thread = (...steps) => ({ steps });
const solve = (seconds) => ["run", seconds, "main;solve"];
const culprits = ({ sides }) => sides[1].culprits.map((culprit) => culprit.name);

test("a change in the kernel goes by the way in", () => {
  const comparison = compared([thread(solve(2), ["run", 3, FAULT])], [thread(solve(2))]);
  assert.match(comparison.sides[1].text, /mostly in page faults/);
  assert.deepEqual(culprits(comparison), ["page faults"]);
  assert.doesNotMatch(JSON.stringify(comparison.tables), /_raw_spin/);
});

test("threads that lose their cores, sleep or wait for the disk are told apart", () => {
  const quiet = repeat(2, [thread(solve(2))]);
  const slowed = (...steps) => repeat(2, [thread(...repeat(100, [solve(0.02), ...steps]))]);
  for (const [steps, words, cause] of [
    [[["ready", 0.02]], /waiting for a core that other work was using/, "Core taken by other work"],
    [[["sleep", 0.02]], /mostly in sleep/, "Asleep"],
  ]) {
    const comparison = compared(quiet, slowed(...steps));
    assert.match(comparison.sides[1].text, words);
    assert.deepEqual(culprits(comparison), [cause]);
    near(comparison.tables.causes[0].change, 2, 0.05);
  }
  const sync = ["run", 0.005, "main;commit;fsync@libc.so.6"];
  const inputs = pair([thread(...repeat(100, [sync, ["sleep", 0.03], sync]), solve(1))], [thread(solve(1))]);
  assert.match(text("compare", ...inputs), /mostly in I\/O.*most of the difference: asleep in fsync/);
  assert.doesNotMatch(text("compare", ...inputs), /busy machine/);
});

test("a helper that comes or goes is no change", () => {
  const team = repeat(2, [thread(solve(4))]);
  const idle = thread(["run", 0.01, "pool"], ["sleep", 3.99]);
  const { tables } = compared([...team, idle], team);
  for (const row of [...tables.causes, ...tables.categories]) near(row.change, 0, 0.02);
});

test("another library for the same job is noticed, and the same one is not", () => {
  const blas = (seconds, frame) => [thread(solve(1), ["run", seconds, `main;${frame}`])];
  const reference = blas(4, "dgemm_@libblas.so.3");
  assert.deepEqual(compared(reference, blas(0.5, "dgemm_kernel@libopenblas.so.0")).sides[1].changed_libraries, [
    { activity: "maths libraries", before: "libblas.so.3", after: "libopenblas.so.0" },
  ]);
  assert.deepEqual(compared(reference, blas(2, "dgemv_@libblas.so.3")).sides[1].changed_libraries, []);
});

test("work that goes to another thread is painted as moved, not as slower", () => {
  const worker = (seconds) => thread(["run", seconds, "start_thread@libc.so.6;work;solve"]);
  const inputs = pair([thread(solve(8)), worker(1.5)], [thread(solve(3)), worker(3)]);
  const { stdout } = run(["compare", ...inputs, "--format", "xml", "-o", "-"]);
  const flame = stdout.match(/<panel id="changed-stacks".*?<\/flame>/s)[0];
  const painted = flame.split("<layer").filter((layer) => layer.includes("<frame"));
  const colours = painted.map((layer) => layer.match(/colour="(.*?)"/)[1]);
  assert.deepEqual(colours.sort(), ["faster", "moved", "plain"]); // The root is plain.
});

test("a scaling study opens on its own verdict, and explains its efficiencies", () => {
  const sizes = folder({
    "a.xml": halo({ ranks: 2, compute: 8, reduce: 1 }),
    "b.xml": halo({ ranks: 8, compute: 3, reduce: 1 }),
  });
  const said = text("report", sizes);
  assert.match(said, /^2 runs a, b Stay at 2 workers/);
  assert.match(said, /efficiency of 56\s% .* parallel efficiency of 75\s% .* global efficiency of 50\s%/);
  assert.match(said, /Time by rank/, "each run's summary follows");
  const page = run(["report", sizes, "--format", "html", "-o", "-"]).stdout;
  assert.match(page.match(/<textarea id="summary-text".*?\*\*(.*?)\*\*/s)[1], /^Stay at 2 workers/);
});

test("comparable runs open on the comparison, and different programs on their summaries", () => {
  const firstTab = (...inputs) =>
    run(["report", "--each", ...inputs, "--format", "xml"]).stdout.match(/<page id="(\w+)"/)[1];
  const before = profile("before", [thread(solve(2))]);
  assert.equal(firstTab(before, profile("after", [thread(solve(1))])), "compare");
  assert.equal(firstTab(before, file("halo.xml", halo({}))), "summary");
});

test("a wait that leads the table is called an effect of the work that is named", () => {
  const wait = (seconds) => ["run", seconds, "main;MPI_Send@libmpi.so"];
  const job = (slow) =>
    folder({
      "app-rank0.txt": scheduled([thread(solve(slow), wait(0.1))]),
      "app-rank1.txt": scheduled([thread(solve(4 - slow), wait(2 * slow - 3.9))]),
    });
  assert.match(
    text("compare", job(3.5), job(2)),
    /most of the difference: solve .* MPI_Send \(-[\d.]+ s\) changed more, but it is waiting/,
  );
  assert.doesNotMatch(text("compare", ...pair([thread(solve(4))], [thread(solve(2))])), /changed more/);
});
