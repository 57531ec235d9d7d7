// The rules of docs/architecture.md, and that the manual keeps up with the program.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { example, folder, root, run } from "../support/hpcbrief.js";

const MAY_INCLUDE = {
  base: /^base\//,
  store: /^(base|store)\//,
  ingest: /^(base|store|ingest)\//,
  record: /^(base|store|ingest|record)\//,
  analysis: /^(base|store|analysis)\//,
  render: /^((base|analysis|render)\/|store\/vocabulary\.h)/,
  site: /^(base|store|analysis|render|site)\//,
};

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const filesIn = (name, pattern) =>
  fs.readdirSync(path.join(root, name), { recursive: true })
    .filter((entry) => pattern.test(entry))
    .map((entry) => `${name}/${entry}`);

/** "FILE: MATCH" for each match in the C of those folders. A group narrows the match. */
const matches = (folders, pattern) =>
  folders.flatMap((name) => filesIn(name, /\.[ch]$/))
    .flatMap((name) => [...read(name).matchAll(pattern)].map((m) => `${name}: ${m[1] ?? m[0]}`));

const pages = ["README.md", ...filesIn("examples", /\.md$/), ...filesIn("docs", /\.md$/)];

test("each folder includes only what it may", () => {
  for (const [name, allowed] of Object.entries(MAY_INCLUDE)) {
    const includes = matches([name], /^#include "(.*)"/gm);
    assert.ok(includes.length);
    assert.deepEqual(includes.filter((line) => !allowed.test(line.split(": ")[1])), []);
  }
});

/** Each cycle in a map from a node to the nodes that it depends on, as "a > b > a". */
function cycles(graph) {
  const found = [];
  const seen = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) found.push([...trail.slice(trail.indexOf(node)), node].join(" > "));
    if (seen.has(node)) return;
    seen.add(node);
    for (const next of graph.get(node) ?? []) if (next !== node) visit(next, [...trail, node]);
  };
  for (const node of graph.keys()) visit(node, []);
  return found;
}

/** A module is a .c file with its header. It depends on what it includes, and on what it calls. */
function dependencies(folders) {
  const moduleOf = (name) => name.slice(0, -2);
  const code = (name) => read(name).replace(/\/\*.*?\*\/|"(?:\\.|[^"\\\n])*"/gs, "");
  const files = folders.flatMap((name) => filesIn(name, /\.[ch]$/));
  const defined = (name, pattern) => [...code(name).matchAll(pattern)].map((m) => m[1]);
  const homes = new Map(
    files.filter((name) => name.endsWith(".c"))
      .flatMap((name) => defined(name, /^(?!static|typedef)\w[\w *]*?(\w+)\(/gm).map((f) => [f, moduleOf(name)])),
  );
  const graph = new Map(files.map((name) => [moduleOf(name), []]));
  for (const name of files) {
    const own = defined(name, /^static [\w *]*?(\w+)\(/gm);
    const called = code(name).match(/(?<=^ .*)(?<![\w.>])\w+(?=\()/gm);
    const includes = [...read(name).matchAll(/^#include "(.*)"/gm)].map((m) => moduleOf(m[1]));
    const calls = (called ?? []).filter((f) => homes.has(f) && !own.includes(f)).map((f) => homes.get(f));
    graph.get(moduleOf(name)).push(...new Set([...includes, ...calls]));
  }
  return graph;
}

test("no modules depend on each other in a cycle", () => {
  assert.deepEqual(cycles(new Map([["a", ["b"]], ["b", ["c"]], ["c", ["b"]]])), ["b > c > b"]);
  const graph = dependencies(["base", "render", "site", "cli"]);
  assert.ok(graph.get("render/report").includes("render/sides/sides"));
  assert.deepEqual(cycles(graph), []);
  assert.deepEqual(matches(["render/blocks", "render/panels", "render/sides"], /"render\/tabs\/.*"/g), []);
});

test("only cli/ prints or exits, and render/ holds no SQL", () => {
  assert.deepEqual(matches(Object.keys(MAY_INCLUDE), /\b(?:printf|puts|perror|exit)\((?!\))|\bstd(?:out|err)\b/g), []);
  assert.deepEqual(matches(["render"], /EACH_ROW|"SELECT /g), []);
});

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
  const page = read("docs/schema.md");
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
