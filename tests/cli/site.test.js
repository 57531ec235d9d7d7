import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { assertSound, contents, database, jobLogs, published } from "../support/centre.js";
import { file, folder, near, program, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

/** Builds the site, and gives the names of the files that were replaced or are new. */
function build(db, site, ...args) {
  const inodes = () => new Map([...contents(site).keys()].map((name) => [name, stamp(name)]));
  const stamp = (name) => fs.statSync(path.join(site, name), { bigint: true }).ctimeNs;
  const before = inodes();
  run(["site", "--db", db, "-o", site, ...args]);
  const changed = [...inodes()].filter(([name, now]) => before.get(name) !== now);
  return changed.map(([name]) => name).filter((name) => !name.startsWith(".")).sort();
}

const read = (site, name) => fs.readFileSync(path.join(site, name), "utf8");
const listed = (site) => JSON.parse(read(site, "index.json")).runs;
const ROOT = ["badge.svg", "index.html", "index.json"];
const LMP = { command: "./lmp", username: "ben" };

test("index.json gives each run's figures and its page", () => {
  const site = folder();
  build(database([{ ranks: 8 }, LMP]), site);
  const [first, second] = listed(site);
  assert.deepEqual(
    [first.label, first.program, first.user, first.job, first.started, first.workers, first.seconds],
    ["job0", "halo", "demo", "9000", "2023-11-14T22:13:20Z", 8, 3600],
  );
  near(first.parallel_efficiency, 0.75);
  near(first.core_hours, 8);
  near(first.lost_core_hours, 2);
  assert.equal(first.page, `runs/${first.id}.html`);
  assert.equal(second.program_page, "programs/lmp.html");
  assert.match(read(site, first.page), /href="\.\.\/programs\/halo\.html".*href="\.\.\/index\.html"/s);
  assertSound(site);
});

test("what was not measured is left out, and never counted as zero", () => {
  const [db, site] = [database([{}]), folder()];
  run(["ingest", "--db", db, file("stacks.folded", "main;solve 10\n")]);
  build(db, site);
  const sampled = listed(site).find((entry) => entry.label === "stacks");
  assert.ok(!("lost_core_hours" in sampled) && !("parallel_efficiency" in sampled));
  assertSound(site);
});

test("a log that lacks ranks counts the core-hours of the whole job, but is no size to scale", () => {
  const [db, site] = [database([{ ranks: 4 }]), folder()];
  const task = { ranks: 64, wall: 3600, calls: [{ name: "MPI_Allreduce", seconds: 900 }] };
  run(["ingest", "--db", db, file("cut.xml", ipmLog(2, task))]);
  build(db, site);
  const cut = listed(site).find((entry) => entry.label === "cut");
  assert.deepEqual([cut.ranks, cut.ranks_declared, cut.workers], [2, 64, 64]);
  near(cut.core_hours, 64);
  near(cut.lost_core_hours, 16);
  assert.doesNotMatch(read(site, cut.program_page), /href="#scaling"/);
});

test("a rebuild writes only what changed, and ends as a fresh build would", () => {
  const [db, site, fresh] = [database([{}, {}, LMP]), folder(), folder()];
  build(db, site);
  assert.deepEqual(build(db, site), []);
  const lmp = ["programs/lmp.html", "programs/lmp.svg"];

  run(["ingest", "--db", db, jobLogs([LMP], 3)]);
  assert.deepEqual(build(db, site), [...ROOT, ...lmp, listed(site)[3].page]);
  run(["tag", "--db", db, "@label=job2", "commit=abc"]);
  assert.deepEqual(build(db, site), [...ROOT, ...lmp, listed(site)[2].page]);
  assert.deepEqual(build(db, site, "--title", "Our centre"), ROOT);
  assert.match(read(site, "index.html"), /<h1>Our centre/);

  const lost = listed(site)[0].page;
  fs.rmSync(path.join(site, lost));
  assert.deepEqual(build(db, site), [...ROOT, lost]);
  fs.writeFileSync(path.join(site, "index.json"), "{ damaged");
  build(db, site);
  build(db, fresh, "--jobs", "1");
  assert.deepEqual(published(site), published(fresh));
});

test("pages go with their runs, and other files stay", () => {
  const mine = { "robots.txt": "mine", "runs/0123456789ab.html": "mine", "programs/x.html": "mine" };
  const [db, site] = [database([{}, LMP]), folder(mine)];
  build(db, site);
  const [halo] = listed(site);
  build(db, site, "@user=demo", "@app=halo");
  assert.deepEqual(
    [...published(site).keys()].sort(),
    [...ROOT, ...Object.keys(mine), halo.page, "programs/halo.html", "programs/halo.svg"].sort(),
  );
  run(["remove", "--db", db, "@app=halo", "@app=lmp"]);
  build(db, site);
  assert.deepEqual([...published(site).keys()].sort(), [...ROOT, ...Object.keys(mine)].sort());
  assert.match(read(site, "index.html"), /no runs yet/);
  for (const name of Object.keys(mine)) assert.equal(read(site, name), "mine");
});

test("a file in the way, or a selector that matches nothing, changes nothing", () => {
  const [db, site] = [database([{}]), folder({ "index.html": "mine" })];
  assert.match(run(["site", "--db", db, "-o", site], { status: 1 }).stderr, /index.html is in the way/);
  assert.deepEqual([...published(site)], [["index.html", "mine"]]);
  fs.rmSync(path.join(site, "index.html"));
  build(db, site);
  run(["site", "--db", db, "-o", site, "@app=typo"], { status: 1 });
  assert.equal(listed(site).length, 1);
});

test("a damaged manifest cannot reach outside the site", () => {
  const outer = folder({ "precious.html": "mine", "site/.hpcbrief-files": "x ../precious.html\nnonsense\n" });
  build(database([{}]), path.join(outer, "site"));
  assert.equal(read(outer, "precious.html"), "mine");
});

test("a regression is marked against the same setup only", () => {
  const usual = Array.from({ length: 8 }, (_, i) => ({ wall: 1000 + i }));
  const others = [{ username: "ben" }, { ranks: 1 }, { command: "./halo big" }];
  const [db, site] = [database([...usual, ...others, { wall: 1003 }]), folder()];
  build(db, site);
  assert.deepEqual(listed(site).slice(7).map((entry) => entry.trend), [...Array(4), "same"]);
  assert.match(read(site, "badge.svg"), /no regression/);
  assert.doesNotMatch(read(site, "programs/halo.html"), /id="regressions"/);

  run(["ingest", "--db", db, jobLogs([{ wall: 1504.5 }], 20)]);
  build(db, site);
  assert.equal(listed(site).at(-1).trend, "slower");
  near(listed(site).at(-1).ratio, 1.5);
  assert.match(read(site, "programs/halo.html"), /50.% longer than the usual 1,003.s.*id="regressions"/s);
  assert.match(read(site, "programs/halo.html"), /id="scaling"/);
  assert.match(read(site, "programs/halo.svg"), /50.% slower/);
  assert.match(read(site, "badge.svg"), /1 program slower/);
});

test("any name of a program gives a page of its own, and stays text", () => {
  const names = ["Halo", "halo", "ha?lo", "ha#lo", ".halo", "é".repeat(200), "x&y'z"];
  const [db, site] = [database(names.map((name) => ({ command: `./${name}` }))), folder()];
  run(["tag", "--db", db, "@latest", "--label", "<script>alert(1)</script>"]);
  build(db, site);
  assert.equal(new Set(listed(site).map((entry) => entry.program_page)).size, names.length);
  assertSound(site);
  for (const text of published(site).values())
    assert.ok(text.startsWith("{") || !text.includes("<script>alert"));
});

test("--redact replaces what a plain build left, and keeps stand-ins as runs are added", () => {
  const secret = (name) => ({ username: `secret${name}`, host: "secrethost", command: "./halo secretarg" });
  const [db, site, fresh] = [database([secret("a"), secret("b")], 5), folder(), folder()];
  build(db, site);
  build(db, site, "--redact");
  run(["ingest", "--db", db, jobLogs([secret("b")])]);
  assert.equal(build(db, site, "--redact").filter((name) => name.startsWith("runs/")).length, 1);
  assert.deepEqual(listed(site).map((entry) => entry.user), ["user2", "user1", "user2"]);
  for (const [name, text] of contents(site)) assert.doesNotMatch(text, /secret(a|b|host)/, name);

  run(["remove", "--db", db, "@user=secreta"]);
  build(db, site, "--redact");
  build(db, fresh, "--redact");
  assert.deepEqual(published(site), published(fresh));
});

test("templates may be checked out afresh, and share a folder with the site and its database", () => {
  const db = database([{}]);
  const [templates, site] = [path.dirname(db), path.join(path.dirname(db), "public")];
  run(["templates", templates]);
  run(["site", "--db", db, "-o", site, "--templates", templates]);
  fs.utimesSync(path.join(templates, "html.xsl"), 1, 1);
  fs.writeFileSync(path.join(templates, ".git"), "elsewhere");
  run(["ingest", "--db", db, jobLogs([LMP], 1)]);
  assert.deepEqual(build(db, site, "--templates", templates, "@app=halo"), []);
});

test("a change to a centre's templates renews the pages", () => {
  const [db, site, templates] = [database([{}]), folder(), path.join(folder(), "look")];
  run(["templates", templates]);
  build(db, site, "--templates", templates);
  assert.deepEqual(build(db, site, "--templates", templates), []);
  fs.appendFileSync(path.join(templates, "html.xsl"), "\n");
  assert.ok(build(db, site, "--templates", templates).includes(listed(site)[0].page));
});

test("an empty or a wrong database does not empty the site", () => {
  const [db, site] = [database(Array(10).fill({})), folder()];
  build(db, site);
  const before = contents(site);
  const refusal = () => run(["site", "--db", db, "-o", site], { status: 1 }).stderr;
  fs.truncateSync(db);
  assert.match(refusal(), /runs\.db is empty, so the site was left as it is/);
  run(["ingest", "--db", db, file("cut.xml", "<ipm_job_profile>")], { status: 1 });
  assert.match(refusal(), /so the site was left as it is/);
  run(["ingest", "--db", db, jobLogs([{}], 50)]);
  assert.match(refusal(), /holds none of the runs that are published.*delete \S*runs/);
  assert.deepEqual(contents(site), before);
  fs.rmSync(path.join(site, "runs"), { recursive: true });
  build(db, site);
  assert.equal(listed(site).length, 1);
});

test("a build that is killed goes on where it stopped", () => {
  const [db, site, fresh] = [database(Array(8).fill({})), folder(), folder()];
  const kill = ["-o", "/dev/null", "-e", "inject=?rename,?renameat:signal=KILL:when=7"];
  assert.equal(
    spawnSync("strace", [...kill, program, "site", "--db", db, "-o", site, "--jobs", "1"]).signal,
    "SIGKILL",
  );
  fs.appendFileSync(path.join(site, ".hpcbrief-files"), "0123 runs/cut");
  assert.equal(published(site).size, 5);
  assert.equal(build(db, site).filter((name) => name.startsWith("runs/")).length, 3);
  build(db, fresh);
  assert.deepEqual(published(site), published(fresh));
});

test("a rebuild takes nothing from the published index.json", () => {
  const [db, site] = [database([{}]), folder()];
  build(db, site);
  fs.writeFileSync(path.join(site, "index.json"), read(site, "index.json").replace("job0", "edit"));
  assert.deepEqual(build(db, site, "--title", "New"), ROOT);
  assert.equal(listed(site)[0].label, "job0");
});

test("data that has taken the name of a page is neither replaced nor removed", () => {
  const [db, site] = [database([{}, LMP]), folder()];
  build(db, site);
  const { page } = listed(site)[0];
  run(["report", jobLogs([{}], 9), "--embed-data", "-o", path.join(site, page)]);
  fs.copyFileSync(db, path.join(site, "runs.db"));
  fs.appendFileSync(path.join(site, ".hpcbrief-files"), "x runs.db 1\n");
  assert.match(run(["site", "--db", db, "-o", site], { status: 1 }).stderr, /is in the way/);
  build(db, site, "@app=lmp");
  assert.match(read(site, page), /hpcbrief-data/);
  assert.ok(fs.existsSync(path.join(site, "runs.db")));
});
