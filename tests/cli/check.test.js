// `check`: exit statuses, the history gate, and the script of the CI recipes.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { example, file, folder, json, near, program, run } from "../support/hpcbrief.js";
import { halo, samples, side } from "../support/sides.js";

/** @type {(name: string, reduces: number[]) => string} */
const timed = (name, reduces) =>
  side(
    name,
    reduces.map((reduce) => halo({ reduce })),
  );

/** @type {(night: number, reduce: number, command?: string) => string} */
const nightly = (night, reduce, command) =>
  halo({ reduce: reduce + (night % 3) / 20, start: 1_700_000_000 + night * 86_400, command });

/** A database of so many nights. @type {(count: number, profile: (n: number) => string) => string} */
function history(count, profile) {
  const db = path.join(folder(), "runs.db");
  const nights = Array.from({ length: count }, (_, night) => profile(night));
  run(["ingest", "--db", db, side("nights", nights)]);
  return db;
}

/** @type {(xml: string, expression: string) => string} */
const xpath = (xml, expression) =>
  execFileSync("xmllint", ["--xpath", expression, "-"], { input: xml, encoding: "utf8" }).trim();

const base = timed("main", [2, 2.05, 1.95]);
const slow = timed("branch", [4, 4.05, 3.95]);

test("the exit status is the verdict", () => {
  run(["check", base, timed("same", [2.01, 2.04, 1.96])]);
  run(["check", slow, base]);
  run(["check", base, slow, "--tolerance", "30"]);
  assert.match(run(["check", base, slow], { status: 3 }).stdout, /20 % slower[^]*MPI_Allreduce/);
  run(["check", base, timed("noisy", [1, 2.5, 4])], { status: 4 });
  run(["check", base, timed("once", [9])], { status: 4 });
  run(["check", base, "missing.xml"], { status: 1 });
  run(["check", base], { status: 2 });
});

test("--require limits any metric, with or without a base", () => {
  run(["check", base, "--require", "load_balance>=0.8", "--require", " mpi_percent < 25"]);
  run(["check", base, "--require", "ranks>4"], { status: 5 });
  run(["check", slow, base, "--require", "wall_seconds<=9"], { status: 5 });
  run(["check", base, slow, "--require", "wall_seconds<=9"], { status: 3 });
  assert.match(run(["check", base, "--require", "ipc>1"], { status: 5 }).stdout, /does not give/);
  for (const limit of ["load_balance", "speed>1", "load_balance>=80", "ranks>four", "ranks=>4"])
    run(["check", base, "--require", limit], { status: 2 });
});

test("JUnit has a case for each trial, and Markdown names the call", () => {
  const limits = ["--require", "ranks<8", "--require", "ranks>8"];
  const xml = run(["check", base, slow, ...limits, "-f", "junit"], { status: 3 }).stdout;
  assert.equal(xpath(xml, "concat(//@tests, //@failures, count(//failure))"), "322");
  assert.match(xpath(xml, "string(//testcase[@name='time']/failure)"), /MPI_Allreduce \(\+2/);
  const markdown = run(["check", base, slow, "-f", "markdown"], { status: 3 }).stdout;
  assert.match(markdown, /`MPI_Allreduce`/);
});

test("the gate uses the last twenty comparable nights", () => {
  const db = history(50, (n) => (n % 2 ? nightly(n, 50, "./halo big") : nightly(n, n < 10 ? 9 : 2)));
  const { comparison } = json(["check", "--db", db, file("new.xml", nightly(51, 4))], { status: 3 });
  assert.equal(comparison.sides[0].runs.length, 20);
  near(comparison.sides[0].seconds, 10.05);
  assert.equal(comparison.sides[1].culprits[0].name, "MPI_Allreduce");
  run(["check", "--db", db, file("new.xml", nightly(51, 2))]);
  run(["check", "--db", db, "@latest"]);
  const other = file("new.xml", halo({ ranks: 8 }));
  assert.match(run(["check", "--db", db, other], { status: 4 }).stdout, /50\s+earlier\s+runs[^]*--varying\s+ranks/);
});

test("a disturbed night in the history does not shift the blame", () => {
  const db = history(10, (n) => nightly(n, n === 4 ? 60 : 2));
  const { comparison } = json(["check", "--db", db, file("new.xml", nightly(12, 4))], { status: 3 });
  const [culprit] = comparison.sides[1].culprits;
  assert.equal(culprit.name, "MPI_Allreduce");
  near(culprit.change, 2 - 0.4 / 9);
});

test("a failure names its largest parts, even if none is significant alone", () => {
  const scattered = side("branch", [1, 2, 3].map((n) => halo({ compute: 7 + n, reduce: 5 - n + n / 100 })));
  const { comparison } = json(["check", base, scattered], { status: 3 });
  assert.deepEqual(
    comparison.sides[1].culprits.map((/** @type {any} */ c) => c.name),
    ["MPI_Allreduce", "Computation"],
  );
});

test("a function is named, and not just computation, where a run has both", () => {
  /** @type {(name: string, seconds: number) => string} */
  const both = (name, seconds) =>
    folder({
      [`${name}.ipm.xml`]: halo({ compute: seconds + 0.01 * seconds }),
      [`${name}.script.txt`]: samples({ step: 1000 * seconds }, "halo"),
    });
  const { comparison } = json(["check", both("a", 1), both("b", 2)], { status: 4 });
  assert.equal(comparison.sides[1].culprits[0].name, "step");
});

test("a limit on an efficiency names who is behind it", () => {
  const args = ["check", example("ipm/imbalance.ipm.xml"), "--require"];
  assert.match(run([...args, "load_balance>=0.8"], { status: 5 }).stdout, /Rank\s+5/);
  assert.doesNotMatch(run([...args, "ranks>100"], { status: 5 }).stdout, /Rank\s+5/);
});

test("what cannot be checked is refused, also without a base or a history", () => {
  const mixed = side("mixed", [halo({}), halo({ ranks: 8 })]);
  assert.match(run(["check", mixed, "--require", "ranks<7"], { status: 1 }).stderr, /not repetitions/);
  const db = history(1, (n) => nightly(n, 2));
  const shares = file("b.folded", "main;spmv 10\nmain;dot 5\n");
  assert.match(run(["check", "--db", db, shares], { status: 1 }).stderr, /no time in seconds/);
});

test("JUnit carries the caveats", () => {
  const other = file("new.xml", halo({ command: "./halo big" }));
  const xml = run(["check", base, other, "-f", "junit"], { status: 4 }).stdout;
  assert.match(xpath(xml, "string(//testcase/system-err)"), /arguments differ/);
});

test("a stored run is held against those before it", () => {
  const db = history(12, (n) => nightly(n, n === 9 ? 4 : 2));
  const { comparison } = json(["check", "--db", db, "@latest~2"], { status: 3 });
  assert.equal(comparison.sides[0].runs.length, 9);
  run(["check", "--db", db, "@latest~4"], { status: 4 });
});

test("slow drift passes the gate, but not a baseline", () => {
  const db = history(100, (n) => nightly(n, 2 + n / 50));
  run(["check", "--db", db, "@latest"]);
  const { check } = json(["check", "--db", db, "@latest", "--baseline", "@date=2023-11"], {
    status: 3,
  });
  assert.deepEqual(
    check.trials.map((/** @type {any} */ trial) => `${trial.name} ${trial.result}`),
    ["time passed", "drift slower"],
  );
  run(["ingest", "--db", db, file("big.xml", halo({ ranks: 8, start: 1_700_000_000 }))]);
  const { stdout } = run(["check", "--db", db, "@latest", "--baseline", "@date=2023-11"], { status: 3 });
  assert.match(stdout, /drifted[^]*the\s+difference:\s+MPI_Allreduce\s+\(\+1\.8/);
});

test("the nightly script passes a first night, and fails a slow one", () => {
  const output = path.join(folder(), "out");
  /** @type {(db: string, profile: string) => number | null} */
  const night = (db, profile) =>
    spawnSync(example("ci/nightly"), [db, file("job.xml", profile), output], {
      env: { ...process.env, HPCBRIEF: program },
    }).status;
  /** @param {string} name */
  const written = (name) => fs.readFileSync(path.join(output, name), "utf8");

  assert.equal(night(path.join(folder(), "new.db"), nightly(0, 2)), 0);
  assert.equal(xpath(written("junit.xml"), "count(//skipped)"), "1");
  const db = history(8, (n) => nightly(n, 2));
  assert.equal(night(db, nightly(8, 2)), 0);
  assert.equal(night(db, nightly(9, 4)), 3);
  for (const name of ["junit.xml", "summary.md", "report.html"])
    assert.match(written(name), /MPI_Allreduce/);
  assert.equal(night(db, "no profile"), 1);
  assert.deepEqual(fs.readdirSync(output), []);
});
