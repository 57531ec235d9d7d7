// The rules of docs/architecture.md on which code may use which.
import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { FOLDERS, cFiles, captures, code, read } from "../support/sources.js";

const MAY_INCLUDE = {
  base: /^base\//,
  store: /^(base|store)\//,
  ingest: /^(base|store|ingest)\//,
  record: /^(base|store|ingest|record)\//,
  analysis: /^(base|store|analysis)\//,
  render: /^((base|analysis|render)\/|store\/vocabulary\.h)/,
  site: /^(base|store|analysis|render|site)\//,
};

const LIBRARY = FOLDERS.filter((folder) => folder !== "cli");

/** The headers of store/ that hold only types and names, and give no way into a database. */
const STORE_TYPES = /^store\/(vocabulary|run_types|event_name|classify\/\w+)\.h$/;

const includesOf = (name) => captures(read(name), /^#include "(.*\.h)"/gm);
const withoutStrings = (name) => code(name).replace(/"(?:\\.|[^"\\\n])*"/g, "");

/** "FILE: MATCH" for each match in the C of those folders. */
const matches = (folders, pattern) =>
  cFiles(folders).flatMap((name) => captures(code(name), pattern).map((match) => `${name}: ${match}`));

test("each folder includes only what it may", () => {
  for (const folder of LIBRARY) {
    const includes = matches([folder], /^#include "(.*)"/gm);
    assert.ok(includes.length);
    assert.deepEqual(includes.filter((line) => !MAY_INCLUDE[folder].test(line.split(": ")[1])), []);
  }
  assert.deepEqual(matches(["render/blocks", "render/panels", "render/sides"], /"render\/tabs\/.*"/g), []);
});

test("render/ cannot reach the store, even through other headers", () => {
  const trails = new Map(cFiles(["render"]).map((name) => [name, name]));
  for (const [name, trail] of trails)
    for (const header of includesOf(name)) if (!trails.has(header)) trails.set(header, `${trail} > ${header}`);
  assert.ok(trails.has("analysis/run.h") && trails.has("store/run_types.h"));
  const forbidden = [...trails].filter(([name]) => name.startsWith("store/") && !STORE_TYPES.test(name));
  assert.deepEqual(forbidden.map(([, trail]) => trail), []);
  assert.deepEqual(matches(["render"], /sqlite3|[>.]store\b|"(?:SELECT | ?FROM | ?WHERE )/g), []);
});

test("only cli/ prints or exits", () => {
  assert.deepEqual(matches(LIBRARY, /\b(?:printf|puts|perror|exit)\((?!\))|\bstd(?:out|err)\b/g), []);
});

test("only one writer makes nodes, processes and threads", () => {
  assert.deepEqual(matches(["ingest", "store/write"], /"(?:node|process|thread)\(/g).map((line) => line.split(":")[0]),
    Array(3).fill("store/write/locations.c"));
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

const moduleOf = (name) => name.slice(0, -2);

/** A module is a .c file with its header. It depends on what it includes, and on what it calls. */
function dependencies(folders) {
  const files = cFiles(folders);
  const homes = new Map(files.filter((name) => name.endsWith(".c")).flatMap((name) =>
    captures(withoutStrings(name), /^(?!static|typedef)\w[\w *]*?(\w+)\(/gm).map((f) => [f, moduleOf(name)])));
  const graph = new Map(files.map((name) => [moduleOf(name), []]));
  for (const name of files) {
    const text = withoutStrings(name);
    const own = captures(text, /^static [\w *]*?(\w+)\(/gm);
    const called = captures(text, /(?<=^ .*)(?<![\w.>])\w+(?=\()/gm);
    const calls = called.filter((f) => homes.has(f) && !own.includes(f)).map((f) => homes.get(f));
    graph.get(moduleOf(name)).push(...new Set([...includesOf(name).map(moduleOf), ...calls]));
  }
  return graph;
}

test("no headers include each other in a cycle", () => {
  assert.deepEqual(cycles(new Map([["a", ["b"]], ["b", ["c"]], ["c", ["b"]]])), ["b > c > b"]);
  assert.deepEqual(cycles(new Map(cFiles(FOLDERS).map((name) => [name, includesOf(name)]))), []);
});

test("the modules of store/ and ingest/ call back only within their own folder", () => {
  const foldersOf = (cycle) => new Set(cycle.split(" > ").map(path.dirname));
  assert.deepEqual(cycles(dependencies(["store", "ingest"])).filter((cycle) => foldersOf(cycle).size > 1), []);
});

test("a run depends on nothing that is computed from it", () => {
  const used = dependencies(["analysis"]).get("analysis/run").filter((name) => name.startsWith("analysis/"));
  assert.deepEqual([...new Set(used)].sort(), ["analysis/run", "analysis/run_store"]);
});

// analysis/ is left out because its metrics and rules use the lists that they are entries of.
test("no other modules depend on each other in a cycle", () => {
  const graph = dependencies(FOLDERS.filter((folder) => !["store", "ingest", "analysis"].includes(folder)));
  assert.ok(graph.get("render/report").includes("render/sides/sides"));
  assert.deepEqual(cycles(graph), []);
});
