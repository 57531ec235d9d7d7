// The profiles of different tools meet in one model, so `compare` can set them side by side.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nsysFiles } from "../support/gpu.js";
import { file, fixture, folder, json, near } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";
import { at, block, openssFile } from "../support/openss.js";

/** @type {(base: string, other: string, table: string, name: RegExp) => any} */
const change = (base, other, table, name) =>
  json(["compare", base, other]).comparison.tables[table].find((/** @type {any} */ row) =>
    name.test(row.name),
  );

test("an mpiP report and an IPM log are compared call by call", () => {
  const calls = [{ name: "MPI_Allreduce", seconds: 0.25, count: 21 }];
  const log = ipmFile(4, { command: "./ring", wall: 1.5, calls });
  const row = change(fixture("mpip/callers.mpiP"), log, "mpi_calls", /^MPI_Allreduce$/);
  near(row.before, 0.982, 0.001);
  near(row.after, 0.25);
});

test("an Open|SpeedShop database and perf's samples are compared function by function", () => {
  const script = Array.from(
    { length: 300 },
    (_, i) =>
      `heat 7 ${(1 + i / 100).toFixed(6)}: 10000000 cpu-clock: 400100 _Z5solvei+0x0 (/opt/heat)\n`,
  );
  const database = openssFile([block([800, at.solve], [100, at.main])]);
  const row = change(database, file("heat.txt", script.join("")), "functions", /solve/);
  near(row.before, 8);
  near(row.after, 3);
});

test("the kernels of Nsight Systems and rocprof are matched by name", () => {
  const nsys = folder(
    nsysFiles({
      kernels: [["void <unnamed>::sweep<(int)7, (bool)1, v2l<char *, (unsigned long)2>>(const double *)", 10, 4]],
    }),
  );
  const rocprof = file(
    "1_kernel_stats.csv",
    '"Name","Calls","TotalDurationNs"\n' +
      '"void (anonymous namespace)::sweep<7, true, v2l<char*, 2ul> >(double const*) [clone .kd]",10,3000000000\n',
  );
  const row = change(nsys, rocprof, "gpu_kernels", /sweep/);
  assert.deepEqual([row.before, row.after], [4, 3]);
  assert.match(row.name, /sweep<7, true, v2l<char\*, 2>>$/);
});
