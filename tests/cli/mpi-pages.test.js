// What the pages about an MPI job show, read from the report document.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, fixture, run } from "../support/hpcbrief.js";
import { ipmFile, ipmLog } from "../support/ipm.js";

/** The XML of each panel of a log's report, by its id. */
function panels(log) {
  const { stdout } = run(["report", "--format", "xml", log]);
  return Object.fromEntries([...stdout.matchAll(/<panel id="([^"]+)".*?<\/panel>/gs)].map(([xml, id]) => [id, xml]));
}

const all = (xml, pattern) => [...xml.matchAll(pattern)].map((match) => match.slice(1));

/** The first two cells of each row. */
const rows = (xml) => all(xml, /<row[^>]*>\s*<cell[^>]*>([^<]*)<\/cell>\s*<cell[^>]*>([^<]*)/g);

test("I/O is shown apart from computation, and a region's parts come longest first", () => {
  const calls = [{ name: "MPI_Barrier", seconds: 2 }, { name: "write", seconds: 5, bytes: 64 }];
  const shown = panels(ipmFile(2, { calls: [], regions: [{ label: "save", wall: 8, calls }] }));
  assert.deepEqual(all(shown.verdict, /<part[^>]* value="([^"]*)"[^>]*>([^<]*)/g), [
    ["3.0 s", "Computation"], ["5.0 s", "I/O"], ["2.0 s", "Communication"],
  ]);
  assert.deepEqual(rows(shown.regions).slice(0, 4), [
    ["save", "8.00"], ["I/O", "5.00"], ["MPI_Barrier", "2.00"], ["Computation", "1.00"],
  ]);
  assert.deepEqual(rows(shown["rank-figures"]).slice(0, 4), [
    ["Wallclock", "10.00"], ["Computation", "3.00"], ["In MPI", "2.00"], ["In I/O", "5.00"],
  ]);
});

test("an outer region shows the time that its inner ones leave", () => {
  const tree = rows(panels(fixture("ipm/modules.ipm.xml")).regions);
  assert.deepEqual(tree.filter(([name]) => /solve|reduce|inner/.test(name)), [
    ["solve", "6.00"], ["reduce", "2.50"], ["Outside its inner regions", "3.50"],
  ]);
});

test("ranks without events are marked, and never shown as silent", () => {
  const shown = panels(ipmFile(4, (rank) => ({ terse: rank > 1 })));
  assert.match(shown.topology, /path="M0 2h4M0 3h4">Not in the log/);
  assert.deepEqual(rows(shown.senders).map(([rank]) => rank), ["0", "1"]);
  assert.match(shown["mpi-events"], /Only 2 of 4 ranks/);
  assert.match(shown["global-metrics"], /covers only the 2 ranks/);
  assert.doesNotMatch(Object.values(panels(ipmFile(4))).join(), /Not in the log|Only \d|covers only/);
});

test("a chart of sizes keeps every call, and a covered curve stays in sight", () => {
  const calls = Array.from({ length: 9 }, (_, i) => ({ name: `MPI_Call${i}`, seconds: 0.1, count: 10, bytes: 8 }));
  const chart = panels(ipmFile(1, { calls }))["calls-by-size"];
  assert.match(chart, /Up to 8 B(&#9;10){6}&#9;30"/);
  assert.match(chart, /<series name="MPI_Call5"[^>]* thickness="5"/);
});

test("what the log lacks is said", () => {
  const calls = [{ name: "MPI_Barrier", seconds: 1 }, { name: "write", seconds: 1 }];
  const full = panels(ipmFile(2, { calls, host: "a-long-name-001" }));
  assert.match(full.topology, /Nothing to draw/);
  assert.match(full["global-metrics"], /PAPI_FP_OPS.*Switch traffic/s);
  assert.match(full["host-list"], /only 15 characters/);
  assert.match(full.environment, /Not recorded/);
  const terse = panels(file("job.xml", ipmLog(2, { calls, terse: true, gbyte: 1, counters: { PAPI_FP_OPS: 5 } })));
  assert.match(terse["io-events"], /IPM_LOG=full/);
  assert.match(terse["memory-by-node"], /IPM_LOGWRITER=parallel/);
  assert.doesNotMatch(terse["global-metrics"] + terse["host-list"], /PAPI_FP_OPS|characters/);
});

test("a few stray bytes do not use up the topology's shades", () => {
  const calls = [1, 1e6, 2e6, 4e6].map((bytes, peer) => ({ name: "MPI_Send", seconds: 1, bytes, peer }));
  const [map] = panels(ipmFile(4, { calls })).topology.match(/<heatmap.*?<\/heatmap>/s);
  assert.deepEqual(all(map, /<shade[^>]*>([^<]*)/g).flat(), ["3.81 MiB", "1.91 MiB", "977 KiB", "1 B"]);
});
