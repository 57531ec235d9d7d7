// --redact, with a marker in every private field of every format.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { file, folder, json, report, root, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";
import { embeddedLines } from "../support/embedded.js";
import { plant, planters, plantSite } from "../support/planted.js";

const seeds = {
  secret: (/** @type {string} */ field) => `Zq9${field}`,
  open: (/** @type {string} */ field) => `open_${field}`,
};

/** @param {string} text */
const leaks = (text) => [...new Set(text.match(/.{0,30}zq9\w*/gi))];

/** Every number, with the way to it. @param {unknown} value @returns {string[]} */
const figures = (value, way = "") =>
  typeof value === "number"
    ? [`${way} ${value}`]
    : typeof value === "object" && value
      ? Object.entries(value).flatMap(([key, inner]) => figures(inner, `${way}.${key}`))
      : [];

/** @param {{findings?: {rule: string}[]}} reported */
const rules = (reported) => reported.findings?.map((finding) => finding.rule);

test("every format that hpcbrief reads is planted", () => {
  const { stderr } = run(["report", "--from", "none"], { status: 2 });
  const formats = stderr.match(/Choose from: (.*)\./)?.[1].split(", ") ?? [];
  // A page holds the others, and perf.data is read as the text of perf script.
  const expected = formats.filter((format) => !["page", "perf-data"].includes(format));
  assert.deepEqual(Object.keys(planters).sort(), expected.sort());
});

for (const format of Object.keys(planters))
  test(`${format}: nothing private is left, and no figure changes`, () => {
    const input = plant(format, seeds);
    const [plain, redacted] = [report(input), report("--redact", input)];
    assert.equal(plain.sources[0].format, format);
    assert.notDeepEqual(leaks(JSON.stringify(plain)), []);
    assert.deepEqual(leaks(JSON.stringify(redacted)), []);
    assert.deepEqual(figures(redacted), figures(plain));
    assert.deepEqual(rules(redacted), rules(plain));

    // Its data is all that any table or page can be made from.
    const cwd = folder();
    run(["report", "--redact", "--embed-data", "--keep-env", input], { cwd });
    assert.deepEqual(fs.readdirSync(cwd), ["run1.html"]);
    const page = fs.readFileSync(path.join(cwd, "run1.html"), "utf8");
    assert.deepEqual(leaks(page.replace(/hpcbrief-data">[^<]*/, "") + embeddedLines(page)), []);
    const namesCode = !/darshan|sacct/.test(format);
    if (namesCode) assert.match(embeddedLines(page), /open_(function|kernel|call|event)/);
    assert.deepEqual(figures(report(path.join(cwd, "run1.html"))), figures(plain));
  });

test("a warning does not give the input's name away", () => {
  const samples = "app 1/1 50.1: 1 cpu-clock: 4005d0 [unknown] ([unknown])\n";
  for (const args of [[], ["--label", "mine"]]) {
    const { warnings } = report("--redact", ...args, file("Zq9 case.txt", samples));
    assert.match(warnings[0].text, /^(run|file)\d: 100 % of the samples/);
  }
});

test("folders with blanks, and those of Windows, are hidden", () => {
  const counters = (command) =>
    ` Performance counter stats for '${command}':\n\n 4 cycles\n\n 2.0 seconds time elapsed\n`;
  const inputs = {
    "a.csv": "Function,Source,Time (s)\nsolve,C:\\Users\\Zq9 Zq9\\a.c:3,5\n",
    "a.folded": "main;solve (/home/Zq9 Zq9/Zq9 (2)/a.py:3);f (Zq9 Zq9\\b.py:1) 5\n",
    "a.txt": counters("/home/demo/Zq9client project/churn -n 4"),
    "b.txt": counters("C:\\Zq9\\Zq9client Zq9\\churn.exe"),
    "a.xml": ipmLog(1, { command: "/home/demo/Zq9client Zq9/halo" }).replace(/realpath="[^"]*"/, ""),
  };
  for (const [name, content] of Object.entries(inputs)) {
    const page = run(["report", "--redact", "--embed-data", file(name, content), "-o", "-"]).stdout;
    assert.deepEqual(leaks(page.replace(/hpcbrief-data">[^<]*/, "") + embeddedLines(page)), [], name);
  }
  const { app, command } = report("--redact", ipmFile(1, { command: "./halo Zq9/in.dat" }));
  assert.deepEqual([app, command], ["halo", "dir1/halo arg1"]);
});

test("every variable that a rule reads keeps its figure", () => {
  const rules = path.join(root, "analysis/findings/rules");
  const code = fs.readdirSync(rules).filter((name) => name.endsWith(".c"));
  const names = code.flatMap(
    (name) => fs.readFileSync(path.join(rules, name), "utf8").match(/(?<=")(OMP|SLURM|PBS|LSB)_\w+(?=")/g) ?? [],
  );
  assert.ok(names.includes("SLURM_MEM_PER_NODE"));
  const environment = names.map((name) => `<env>${name}=512</env>\n`).join("");
  const log = file("job.xml", ipmLog(2).replace("</task>", `${environment}</task>`));
  const page = embeddedLines(run(["report", "--redact", "--embed-data", log, "-o", "-"]).stdout);
  for (const name of names) assert.ok(page.includes(`"${name}","512"`), name);
  assert.match(JSON.stringify(report("--redact", log).findings), /memory-imbalance/);
});

test("a comparison names its sides by stand-ins", () => {
  const logs = (/** @type {number} */ wall) =>
    Object.fromEntries(
      [0, 1].map((i) => [`Zq9side${wall}/Zq9run${i}.xml`, ipmLog(2, { wall: wall + i, host: `Zq9host${wall}` })]),
    );
  const cwd = folder({ ...logs(10), ...logs(20) });
  for (const format of ["html", "json"]) {
    const args = ["compare", "Zq9side10", "Zq9side20", "-f", format, "-o", "-"];
    assert.notDeepEqual(leaks(run(args, { cwd }).stdout), []);
    assert.deepEqual(leaks(run([...args, "--redact"], { cwd }).stdout), []);
  }
});

test("a site of every format has nothing private in any file or address", () => {
  assert.notDeepEqual(leaks(plantSite(seeds).join()), []);
  assert.deepEqual(leaks(plantSite(seeds, "--redact").join()), []);
});

test("stand-ins are consistent across runs", () => {
  const logs = [
    ipmFile(1, { username: "ada", host: "n01", command: "./halo -n 8" }),
    ipmFile(1, { username: "bob", host: "n01", command: "./halo -n 16" }),
  ];
  const [a, b] = json(["report", "--redact", ...logs]).runs;
  assert.deepEqual([a.user, b.user], ["user1", "user2"]);
  assert.deepEqual([a.command, b.command], ["dir1/halo arg1 arg2", "dir1/halo arg1 arg3"]);
  assert.deepEqual([a.tables.ranks[0].host, b.tables.ranks[0].host], ["host1", "host1"]);
});

test("a stored run is redacted in an export, and stays whole in its database", () => {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, "--tag", "account=Zq9tag", plant("ipm", seeds)]);
  const before = fs.readFileSync(db);
  const { stdout } = run(["export", "ranks", "--redact", "--db", db, "@latest", ipmFile()]);
  assert.match(stdout, /^run1,0,host1,/m);
  assert.deepEqual(report("--redact", "--db", db, "@latest").tags, { account: "value1" });
  assert.deepEqual(fs.readFileSync(db), before);
});

test("the sender's own words stay", () => {
  const words = ["--label", "mine", "--title", "Slow <now>", "--note", "Ask demo & co"];
  const { stdout } = run(["report", "--redact", ...words, ipmFile(), "-o", "-"]);
  assert.match(stdout, /<h1>Slow &lt;now&gt;<\/h1>/);
  assert.match(stdout, /class="message">Ask demo &amp; co</);
  assert.equal(report("--redact", "--label", "mine", ipmFile()).label, "mine");
});
