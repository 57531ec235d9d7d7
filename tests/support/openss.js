// Builds Open|SpeedShop databases for tests.
import { execFileSync } from "node:child_process";
import path from "node:path";
import { folder } from "./hpcbrief.js";

const PROGRAM = 0x400000;
const LIBRARY = 0x7f0000000000;

/** Addresses in the program and the library below. `gap` is in no function of the program. */
export const at = {
  main: PROGRAM + 0x10,
  solve: PROGRAM + 0x100, // line 20
  solveLater: PROGRAM + 0x108, // line 21, by the bitmaps
  gap: PROGRAM + 0x900,
  wait: LIBRARY + 0x50,
};

/** @param {number | bigint} number */
const stored = (number) => BigInt(number) - 2n ** 63n;

/** @type {(number: number, digits: number) => string} */
const hex = (number, digits) => number.toString(16).padStart(digits, "0");

/**
 * A block of samples of 10 ms, as hex digits. Each is its count, and then its stack from the leaf.
 * @param {number[][]} samples
 */
export function block(...samples) {
  const addresses = samples.flatMap(([, ...stack]) => stack.map((address) => hex(address, 16)));
  const counts = samples.flatMap(([count, ...stack]) => stack.map((_, i) => hex(i ? 0 : count, 8)));
  const length = hex(addresses.length, 8);
  return [hex(1e7, 16), length, ...addresses, length, ...counts].join("");
}

/** @type {(begin: number | bigint, end: number | bigint) => string} */
const range = (begin, end) => `${stored(begin)}, ${stored(end)}`;

/** @type {(version: number) => string} */
function functions(version) {
  /** @type {[number, string, string][]} */
  const all = [
    [1, "main", range(0, 0x100)],
    [1, "_Z5solvei", range(0x100, 0x200)],
    [2, "PMPI_Wait", range(0, 0x100)],
  ];
  const rows = all.map(([object, name, span], i) =>
    version === 1
      ? `INSERT INTO Functions VALUES (${i + 1}, ${object}, '${name}', ${span});`
      : `INSERT INTO Functions VALUES (${i + 1}, ${object}, '${name}');
         INSERT INTO FunctionRanges VALUES (${i + 1}, ${span}, x'${"ff".repeat(32)}');`,
  );
  const tables =
    version === 1
      ? "CREATE TABLE Functions (id, linked_object, name, addr_begin, addr_end);"
      : `CREATE TABLE Functions (id, linked_object, name);
         CREATE TABLE FunctionRanges (function, addr_begin, addr_end, valid_bitmap);`;
  return tables + rows.join("");
}

/** @type {(data: string, rank: number) => string} */
const rankRows = (data, rank) => `
  INSERT INTO Threads VALUES (${rank + 1}, 'node${rank}', ${100 + rank}, NULL, NULL, ${rank});
  INSERT INTO AddressSpaces VALUES
    (${rank + 1}, ${range(0, 2n ** 64n - 1n)}, ${range(PROGRAM, PROGRAM + 0x1000)}, 1),
    (${rank + 1}, ${range(0, 2n ** 64n - 1n)}, ${range(LIBRARY, LIBRARY + 0x1000)}, 2);
  INSERT INTO Data VALUES (1, ${rank + 1}, ${range(10n ** 18n, 10n ** 18n + 12n * 10n ** 9n)},
    x'${data}');`;

/**
 * The path of a new database with one thread, and one block, for each rank.
 * @param {string[]} blocks
 * @param {{experiment?: string, version?: number, page?: number, then?: string}} [options] `then` is more SQL
 */
export function openssFile(blocks, options = {}) {
  const { experiment = "pcsamp", version = 7, page = 1024, then = "" } = options;
  const made = path.join(folder(), "job.openss");
  const input = `PRAGMA page_size = ${page}; BEGIN;
    CREATE TABLE "Open|SpeedShop" (version); INSERT INTO "Open|SpeedShop" VALUES (${version});
    CREATE TABLE Collectors (id, unique_id); INSERT INTO Collectors VALUES (1, '${experiment}');
    CREATE TABLE Threads (id, host, pid, posix_tid, openmp_tid, mpi_rank);
    CREATE TABLE AddressSpaces (thread, time_begin, time_end, addr_begin, addr_end, linked_object);
    CREATE TABLE Data (collector, thread, time_begin, time_end, data);
    CREATE TABLE Files (id, path);
    INSERT INTO Files VALUES (1, '/opt/heat'), (2, '/lib/libmpi.so.40'), (3, 'solve.cc');
    CREATE TABLE LinkedObjects (id, file, is_executable);
    INSERT INTO LinkedObjects VALUES (1, 1, 1), (2, 2, 0);
    CREATE TABLE Statements (id, linked_object, file, line);
    INSERT INTO Statements VALUES (1, 1, 3, 20), (2, 1, 3, 21);
    CREATE TABLE StatementRanges (statement, addr_begin, addr_end, valid_bitmap);
    INSERT INTO StatementRanges VALUES
      (1, ${range(0x100, 0x110)}, x'ff00'), (2, ${range(0x100, 0x110)}, x'00ff');
    ${functions(version)} ${blocks.map(rankRows).join("")} ${then}; COMMIT;`;
  execFileSync("sqlite3", ["-bail", made], { input });
  return made;
}
