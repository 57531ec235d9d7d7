// The figures of IPM logs, above all where the log misleads.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { columns, file, fixture, json, near, report, run } from "../support/hpcbrief.js";
import { FOOTER, ipmFile, ipmLog, ipmTask } from "../support/ipm.js";

const old = fixture("ipm/version-0.98.ipm.xml");
const modules = fixture("ipm/modules.ipm.xml");

const edited = (log, from, to) =>
  file("edited.xml", fs.readFileSync(log, "utf8").replaceAll(from, to));
const property = ({ tables }, key) => tables.properties.find((row) => row.key === key)?.value;
const traffic = (log) => columns(json(["export", "traffic", log]), "rank peer sent_bytes received_bytes");

test("0.98: ranks in any order, with the header wherever it landed", () => {
  const job = report(old);
  assert.deepEqual(columns([job], "app user job started warnings"), [
    ["solver", "demo", "77", "2023-11-14T22:13:20Z", []],
  ]);
  assert.deepEqual(columns(job.tables.ranks, "rank host mpi_seconds"), [[0, "alpha", 1], [1, "beta", 3]]);
  near(job.metrics.mpi_percent, 20);
  near(job.metrics.load_balance, 8 / 9);
  near(job.metrics.gflops_per_second, 4);
  assert.equal(job.metrics.memory_bytes, 4 * 2 ** 30);
  assert.deepEqual(columns(job.tables.counters, "event value min_rank max_rank"), [["PAPI_FP_OPS", 4e10, 0, 1]]);
});

test("0.98: the state comes from the right flags", () => {
  assert.equal(property(report(old), "State"), "completed");
  assert.equal(property(report(edited(old, "134217728", `${2 ** 28}`)), "State"), "interrupted");
  const cancelled = report(edited(old, "134217728", `${2 ** 27 + 2 ** 25}`));
  assert.equal(cancelled.warnings[0].code, "counters-cancelled");
  assert.equal(property(report(ipmFile()), "State"), undefined);
});

test("0.98: a gflop that counted instructions is no flop count", () => {
  const gflops = (counter) => report(edited(old, "PAPI_FP_OPS", counter)).metrics.gflops_per_second;
  assert.equal(gflops("PAPI_TOT_INS"), undefined);
  near(gflops("PAPI_DP_OPS"), 4);
});

test("events cover all regions, with the true extremes", () => {
  const { tables, metrics } = report(old);
  assert.deepEqual(columns(tables.mpi_events, "call bytes calls seconds min_seconds max_seconds"), [
    ["MPI_Send", 100, 15, 2, 0.01, 0.3],
    ["MPI_Barrier", 0, 4, 1.5, 0.125, 0.75],
    ["MPI_Recv", 100, 10, 0.5, 0.01, 0.1],
  ]);
  assert.deepEqual(columns(tables.mpi_events, "mpi_percent wall_percent")[0], [50, 10]);
  near(metrics.mpi_detail_percent, 100);
  assert.deepEqual(traffic(old), [[0, 1, 0, 1000], [1, 0, 1000, 0]]);
});

test("2.x: nested regions count once, and repeated calls are added", () => {
  const { tables, metrics } = report(modules);
  assert.deepEqual(columns(tables.mpi_calls, "call calls seconds"), [["MPI_Barrier", 7, 3], ["MPI_Isend", 5e9, 0.5]]);
  assert.deepEqual(columns(tables.regions, "mean_seconds mean_mpi_seconds"), [[6, 3], [2.5, 2], [3, 0], [1, 0.5]]);
  assert.match(tables.regions[1].region, /solve.*reduce/);
  assert.equal(metrics.matrix_bytes_sent, 4e10);
});

test("2.x: gflop/s is counted flops over the time, in early and late versions", () => {
  near(report(modules).metrics.gflops_per_second, 0.9);
  near(report(edited(modules, ' omp_num_threads="4"', "")).metrics.gflops_per_second, 1.5);
  assert.equal(report(ipmFile()).metrics.gflops_per_second, undefined);
});

test("2.x: other modules are no MPI time, and raise no complaint", () => {
  const job = report(modules);
  assert.deepEqual(columns(job.tables.io_calls, "call seconds"), [["MPI_File_write", 2], ["fputs", 1.5]]);
  assert.deepEqual(columns(job.tables.other_calls, "call"), [["@OMP_PARALLEL"]]);
  near(job.metrics.mpi_percent, 35);
  near(job.metrics.io_percent, 20);
  assert.equal(job.metrics.energy_joules, 700);
  assert.equal(property(job, "Model Name"), "Demo CPU");
  assert.equal(run(["report", modules, "-o", "-"]).stderr, "");
  assert.equal(report(ipmFile()).metrics.io_percent, undefined);
});

test("regions are joined by label, whatever their ids", () => {
  const region = (label, wall) => ({ label, wall, calls: [{ name: "MPI_Bcast", seconds: wall / 2 }] });
  const regions = [[region("set up", 2)], [region("extra", 1), region("set up", 4)]];
  const log = ipmFile(2, (rank) => ({ regions: regions[rank], calls: [] }));
  const rows = report(log).tables.regions.filter((row) => row.region !== "ipm_noregion");
  assert.deepEqual(columns(rows, "region ranks mean_seconds"), [["set up", 2, 3], ["extra", 1, 1]]);
  assert.deepEqual(columns(json(["export", "map_calls", log]), "region total").sort(), [
    ["extra", 0.5], ["set up", 1], ["set up", 2],
  ]);
});

test("only point-to-point calls with a real peer are traffic", () => {
  const calls = [
    { name: "MPI_Isend", bytes: 8, count: 2, peer: 1 },
    { name: "MPI_Isend", bytes: 8, count: 3, peer: 1 },
    { name: "MPI_Sendrecv", bytes: 100, peer: 1 },
    { name: "MPI_Isend", bytes: 64, key: "3FFFFFFF" },
    { name: "MPI_Irecv", bytes: 64, key: "3FFFFFFD" },
    { name: "MPI_Send", bytes: 64, peer: 2 },
    { name: "MPI_Recv", bytes: 0, peer: 0 },
    { name: "MPI_Bcast", bytes: 64, peer: 1 },
    { name: "MPI_Waitall", bytes: 939524096, peer: 1 },
  ].map((call) => ({ seconds: 0.5, ...call }));
  const log = ipmFile(2, (rank) => ({ calls: rank ? [] : calls }));
  assert.deepEqual(traffic(log), [[0, 1, 140, 0]]);
  const unsized = report(log).tables.mpi_events.filter((row) => !("bytes" in row));
  assert.deepEqual(columns(unsized, "call"), [["MPI_Recv"], ["MPI_Waitall"]]);
});

test("memory that was copied from rank 0 is known of that rank alone", () => {
  const { metrics, tables } = report(ipmFile(3, { gbyte: 2 }));
  assert.equal(metrics.memory_ranks, 1);
  assert.deepEqual(columns(tables.ranks, "memory_bytes").flat(), [2 ** 31, undefined, undefined]);
  assert.equal(report(ipmFile(257, { gbyte: 2 })).metrics.memory_ranks, 1);
  assert.equal(report(ipmFile(3)).metrics.memory_ranks, 3);
});

test("a terse log gives all that it holds, and says how to get the rest", () => {
  const log = ipmFile(4, { terse: true });
  const { tables, metrics } = report(log);
  assert.deepEqual(tables.mpi_calls, report(ipmFile(4)).tables.mpi_calls);
  assert.equal(tables.mpi_events, undefined);
  assert.equal(metrics.matrix_bytes_sent, undefined);
  assert.match(run(["report", log, "-o", "-"]).stdout, /IPM_LOG=full/);
  assert.match(run(["export", "map_calls", log], { status: 1 }).stderr, /IPM_LOG=full/);
});

test("where only some ranks have sizes, the totals still cover all", () => {
  const { tables, metrics } = report(ipmFile(4, (rank) => ({ terse: rank > 0 })));
  assert.equal(tables.mpi_calls[0].calls, 400);
  near(metrics.mpi_detail_percent, 25);
  assert.equal(metrics.matrix_bytes_sent, 10240);
});

test("a call's extremes name their ranks, the lowest on a tie", () => {
  const tasks = [3, 2, 1, 0].map((rank) =>
    ipmTask({ rank, ranks: 4, calls: [{ name: "MPI_Barrier", seconds: 1 + (rank % 2) }] }),
  );
  const { mpi_calls } = report(file("job.xml", tasks.join(""))).tables;
  assert.deepEqual(columns(mpi_calls, "seconds min_seconds min_rank max_seconds max_rank"), [[6, 1, 0, 2, 1]]);
});

test("a clustered log gives copied times and no topology", () => {
  const copies = [1, 2].map((rank) => `<taskcopy mpi_rank="${rank}" cluster_rank="0" />\n`);
  const job = report(file("job.xml", ipmTask({ ranks: 3 }) + copies.join("") + FOOTER));
  assert.deepEqual(columns(job.warnings, "code"), [["clustered"]]);
  assert.deepEqual(columns(job.tables.mpi_calls, "calls seconds ranks")[0], [300, 4.5, 3]);
  assert.equal(job.metrics.matrix_bytes_sent, undefined);
});

test("there is a topology above 1,024 ranks, and no byte is lost in its bins", () => {
  const cells = json(["export", "traffic", file("job.xml", ipmLog(1100))]);
  assert.equal(cells.reduce((sum, cell) => sum + cell.sent_bytes, 0), 1100 * 10240);
  assert.ok(cells.length <= 2 * 128);
});

test("a copy may come before the rank that it copies", () => {
  const copy = '<taskcopy mpi_rank="1" cluster_rank="2"></taskcopy>\n';
  const job = report(file("job.xml", ipmTask({ ranks: 3 }) + copy + ipmTask({ rank: 2, ranks: 3, wall: 7 })));
  assert.deepEqual(columns(job.tables.ranks, "rank wall_seconds"), [[0, 10], [1, 7], [2, 7]]);
});

test("a rank that logged no events is not said to have sent nothing", () => {
  const senders = (task) => columns(json(["export", "senders", ipmFile(2, task)]), "rank sent_bytes inbound_bytes");
  assert.deepEqual(senders((rank) => ({ terse: rank > 0 })), [[0, 10240, 0], [1, undefined, 10240]]);
  assert.deepEqual(senders((rank) => (rank ? { calls: [] } : {})), [[0, 10240, 0], [1, 0, 10240]]);
});

test("MPI_Init is counted, but its 0 s are no time", () => {
  const calls = [{ name: "MPI_Init", seconds: 0 }, { name: "MPI_Comm_rank", seconds: 0 }];
  const { mpi_calls, mpi_events } = report(ipmFile(2, { calls })).tables;
  for (const table of [mpi_calls, mpi_events])
    assert.deepEqual(columns(table, "call calls seconds"), [["MPI_Comm_rank", 2, 0], ["MPI_Init", 2, undefined]]);
});

test("0.98: a call's volume comes from its events, if they cover it", () => {
  const volume = (log) => report(log).tables.mpi_calls.find((row) => row.call === "MPI_Send").bytes;
  assert.equal(volume(old), 1500);
  assert.equal(volume(edited(old, '<func name="MPI_Send" count="', '<func name="MPI_Send" count="9')), undefined);
});

test("a call is MPI time if the call table says so", () => {
  const table = '<calltable>\n<section module="MPI">\n<entry name="MPE_Ibcast" />\n</section>\n</calltable>\n';
  const { tables } = report(file("job.xml", table + ipmTask({ calls: [{ name: "MPE_Ibcast", seconds: 1 }] })));
  assert.deepEqual(columns(tables.mpi_calls, "call seconds"), [["MPE_Ibcast", 1]]);
});

test("the MPI time that no call explains is no residue of rounding", () => {
  const calls = [0.1, 0.2, 0.7, 1.1].map((seconds, i) => ({ name: "MPI_Send", seconds, bytes: 8 << i }));
  const log = ipmLog(7, { calls }).replaceAll(/mtime="2\.1\d*"/g, 'mtime="2.100000000001"');
  assert.match(log, /2\.100000000001/);
  assert.equal(report(file("job.xml", log)).metrics.mpi_error_seconds, 0);
});
