// What must hold for any log, tried on logs drawn from fixed seeds.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { file, folder, near, random, report, run } from "../support/hpcbrief.js";
import { FOOTER, HEADER, ipmTask } from "../support/ipm.js";

const NAMES = ["MPI_Isend", "MPI_Irecv", "MPI_Waitall", "MPI_Allreduce", "MPI_Bcast", "write"];

/** Times are multiples of 1/64 s, so that sums are exact in any order. */
function drawTasks(seed, ranks) {
  const next = random(seed);
  const below = (limit) => Math.floor(next() * limit);
  const calls = () =>
    Array.from({ length: 1 + below(8) }, () => ({
      name: NAMES[below(NAMES.length)],
      count: 2 ** below(10),
      seconds: (1 + below(64)) / 64,
      bytes: 8 << below(12),
      peer: below(ranks),
    }));
  return Array.from({ length: ranks }, (_, rank) => {
    const labels = ["setup", "solve"].filter(() => below(4));
    const regions = labels.map((label) => ({ label, wall: 8 + below(8), calls: calls() }));
    return ipmTask({ rank, ranks, wall: 40 + below(20), calls: calls(), regions });
  });
}

const logOf = (tasks) => file("job.xml", HEADER + tasks.join("") + FOOTER);
const total = (rows, key) => rows.reduce((sum, row) => sum + row[key], 0);
const output = (args, options) => run(["report", "-o", "-", ...args], options).stdout;

for (const [seed, ranks] of [[1, 1], [2, 7], [3, 150]]) {
  const tasks = drawTasks(seed, ranks);
  const log = logOf(tasks);
  const { metrics, tables } = report(log);

  test(`${ranks} ranks: shares add up`, () => {
    for (const rows of [tables.mpi_calls, tables.mpi_events]) {
      near(total(rows, "mpi_percent"), 100);
      near(total(rows, "wall_percent"), metrics.mpi_percent);
      near(total(rows, "seconds"), total(tables.ranks, "mpi_seconds"));
    }
    near(metrics.parallel_efficiency, metrics.load_balance * metrics.communication_efficiency);
    near(
      total(tables.regions, "wall_percent"),
      (100 * total(tables.ranks, "wall_seconds")) / ranks / metrics.wall_seconds,
    );
    assert.equal(metrics.matrix_bytes_sent ?? 0, total(tables.mpi_calls.filter((row) => row.role === "send"), "bytes"));
  });

  test(`${ranks} ranks: the order of the tasks changes no figure`, () => {
    const reversed = report(logOf([...tasks].reverse()));
    assert.deepEqual(reversed.metrics, metrics);
    for (const name of ["ranks", "mpi_calls", "mpi_events", "io_calls", "regions"])
      assert.deepEqual(reversed.tables[name], tables[name]);
  });

  test(`${ranks} ranks: a stored run gives the same page as its file`, () => {
    const db = path.join(folder(), "runs.db");
    run(["ingest", "--db", db, logOf(drawTasks(seed + 10, 3)), log]);
    assert.ok(output(["--db", db, `@ranks=${ranks}`]) === output([log]));
  });
}

test("the page is the same whatever the locale and time zone", () => {
  const log = logOf(drawTasks(4, 5));
  // Few machines have a locale with a decimal comma installed, so the test compiles one.
  const env = { LOCPATH: folder(), LC_ALL: "de_DE", TZ: "CHAST-12:45" };
  execFileSync("localedef", ["-i", "de_DE", "-f", "ISO-8859-1", path.join(env.LOCPATH, "de_DE")]);
  const printed = (command, ...args) => String(execFileSync(command, args, { env: { ...process.env, ...env } }));
  assert.equal(printed("locale", "decimal_point") + printed("date", "+%z"), ",\n+1245\n");
  assert.ok(output([log]) === output([log], { env }));
});
