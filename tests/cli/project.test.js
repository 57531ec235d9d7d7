// That the manual keeps up with the program, and that configure works.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { example, folder, root, run } from "../support/hpcbrief.js";
import { filesIn, read } from "../support/sources.js";

const pages = ["README.md", ...filesIn("examples", /\.md$/), ...filesIn("docs", /\.md$/)];

test("every link in the manual leads to a file and a heading", () => {
  const anchors = (name) =>
    [...read(name).matchAll(/^#+ (.*)/gm)].map((m) => m[1].toLowerCase().replace(/[^\w -]/g, "").replaceAll(" ", "-"));
  for (const page of pages)
    for (const [link, name, anchor] of read(page).matchAll(/\]\(([^:)#]*)(?:#([^)]*))?\)/g)) {
      const target = name ? path.join(path.dirname(page), name) : page;
      assert.ok(fs.existsSync(path.join(root, target)), `${page} ${link}`);
      assert.ok(!anchor || anchors(target).includes(anchor), `${page} ${link}`);
    }
  assert.deepEqual(filesIn("docs", /\.md$/).filter((page) => !read("README.md").includes(page)), []);
});

test("the manual names every command and option", () => {
  const manual = pages.map(read).join("\n");
  const commands = [...run(["--help"]).stdout.matchAll(/^ {2}([a-z]+) {2,}/gm)].map((m) => m[1]);
  assert.deepEqual(commands.filter((name) => !new RegExp(`\`${name}\\b`).test(read("docs/commands.md"))), []);
  const options = commands.flatMap((name) => run([name, "--help"]).stdout.match(/(?<=^ {2}.{4})--[a-z-]+/gm));
  assert.deepEqual([...new Set(options)].filter((option) => !manual.includes(option)), []);
});

test("the schema's page names every table and view, and its queries run", () => {
  const db = path.join(folder(), "runs.db");
  const sql = (input) => execFileSync("sqlite3", ["-bail", db], { input, encoding: "utf8" });
  run(["ingest", "--db", db, example("ipm/imbalance.ipm.xml")]);
  const page = read("docs/scripting.md");
  const names = sql(".tables").trim().split(/\s+/);
  assert.deepEqual(names.filter((name) => !page.includes(`\`${name}\``)), []);
  const answers = [...page.matchAll(/```sql\n(.*?)```/gs)].map((m) => sql(m[1])).join("");
  assert.match(answers, /^halo\|MPI_/m);
});

test("configure makes its folders absolute, ~ included", () => {
  const cwd = folder({ "Makefile.in": "" });
  const args = ["--prefix=~/tools", "--bindir", "out/bin", "CXX=g++"];
  execFileSync(path.join(root, "configure"), args, { cwd, env: { ...process.env, HOME: "/home/demo" } });
  const settings = fs.readFileSync(path.join(cwd, "Makefile"), "utf8");
  assert.match(settings, /^prefix = \/home\/demo\/tools$/m);
  assert.ok(settings.includes(`bindir = ${fs.realpathSync(cwd)}/out/bin\n`));
});

test("configure refuses a library that is too old", () => {
  const cwd = folder({ "Makefile.in": "", "sqlite3.pc": "Name: SQLite\nDescription: old\nVersion: 3.7.17\n" });
  const env = { ...process.env, PKG_CONFIG_PATH: cwd };
  const { status, stdout } = spawnSync(path.join(root, "configure"), { cwd, env, encoding: "utf8" });
  assert.equal(status, 1);
  assert.match(stdout, /sqlite3\.\.\. no: 3\.7\.17 is older than 3\.26/);
});
