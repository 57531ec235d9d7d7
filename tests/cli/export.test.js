import assert from "node:assert/strict";
import { test } from "node:test";
import { example, file, json, report, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";

const lines = (...args) => run(["export", ...args]).stdout.trimEnd().split("\n");
const tableNames = (...args) => lines("--list", ...args).map((line) => line.split(" ")[0]);

test("every table that --list offers for a log is the one in its report", () => {
  const log = example("ipm/regions-and-io.ipm.xml");
  const { tables } = report(log);
  for (const name of tableNames(log)) {
    const rows = json(["export", name, log]);
    if (name in tables) assert.deepEqual(rows, tables[name], name);
    else assert.ok(rows.length, name);
  }
  assert.ok(tableNames().includes("functions") && !tableNames(log).includes("functions"));
  assert.match(run(["export", "functions", log], { status: 1 }).stderr, /no data for functions/);
});

test("CSV is unrounded, and several runs get a column of labels", () => {
  const logs = [file("a.xml", ipmLog(1, { wall: 1234.56789012 })), file("b.xml", ipmLog(1))];
  const [heading, first, second] = lines("ranks", ...logs);
  assert.match(heading, /^run,rank,host,wall_seconds,/);
  assert.match(first, /^a,0,node0,1234.56789012,/);
  assert.match(second, /^b,0,node0,10,/);
});

test("text stays text in a spreadsheet", () => {
  const hosts = ["=1+1", "@SUM(A1)", "-2", 'a,"b"'];
  const rows = lines("hosts", ipmFile(4, (rank) => ({ host: hosts[rank] }))).slice(1);
  const cells = [`"'=1+1",`, `"'@SUM(A1)",`, `"'-2",`, `"a,""b""",`];
  assert.deepEqual(rows.map((row, i) => row.slice(0, cells[i].length)), cells);
});

test("the maps have the layout of IPM's text files", () => {
  const exchange = (rank) => [
    { name: "MPI_Send", count: 2, seconds: 1, bytes: 100 * (rank + 1), peer: 1 - rank },
    { name: "MPI_Recv", count: 2, seconds: 1, bytes: 100 * (2 - rank), peer: 1 - rank },
  ];
  const log = ipmFile(2, (rank) => ({ calls: exchange(rank) }));
  assert.deepEqual(lines("map_data", log).slice(0, 2), [
    "# region irank jrank data_tot data_tx data_rx nmsg_tx nmsg_rx",
    "ipm_global 1 0 600 400 200 2 2",
  ]);
  assert.deepEqual(lines("map_adjacency", log).slice(1), ["0 : 1 1 1 : 1", "1 : 1 1 1 : 0"]);
  assert.ok(lines("map_calls", log).includes("ipm_noregion 1 0 MPI_Send 200 2 1 0.25 1"));
});

test("call trees, callers and callees are whole, and recursion counts once", () => {
  const stacks = file("a.folded", "main;solve;solve;dot 50000\nmain;solve 29999\nmain;dot 20000\nmain;tiny 1\n");
  const rows = (table, ...keys) =>
    json(["export", table, stacks]).map((row) => [...keys.map((key) => row[key]), +row.percent.toFixed(3)].join(" "));
  assert.deepEqual(rows("top_down", "depth", "name"),
    ["0 main 100", "1 solve 79.999", "2 solve 50", "3 dot 50", "1 dot 20", "1 tiny 0.001"]);
  assert.deepEqual(rows("bottom_up", "depth", "name"), [
    "0 dot 70", "1 solve 50", "2 solve 50", "3 main 50", "1 main 20",
    "0 solve 29.999", "1 main 29.999", "0 tiny 0.001", "1 main 0.001",
  ]);
  assert.deepEqual(rows("callers", "function", "caller").sort(),
    ["dot main 20", "dot solve 50", "main  100", "solve main 79.999", "tiny main 0.001"]);
  assert.deepEqual(rows("callees", "function", "callee").sort(),
    ["main dot 20", "main solve 79.999", "main tiny 0.001", "solve dot 50"]);
});

test("categories by thread are each thread's own", () => {
  const stacks = file("a.folded", "app-7/7;main;MPI_Wait 30\napp-7/7;main;solve 10\napp-7/8;work 40\n");
  const rows = json(["export", "thread_categories", stacks]).filter((row) => row.percent > 0);
  assert.deepEqual(rows.map((row) => `${row.tid} ${row.category} ${row.percent}`),
    ["7 Binary 25", "7 MPI 75", "8 Binary 100"]);
});
