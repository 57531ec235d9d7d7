// Does the work of scripts/freeze-format, with the program that HPCBRIEF names.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { emptyTables, figuresOf, sqlLines } from "./frozen.js";
import { example, fixture, folder, root, run } from "./hpcbrief.js";
import { ipmLog } from "./ipm.js";
import { experiment, layouts } from "./maqao.js";
import { at, block, openssFile } from "./openss.js";

const TOP_DOWN = `
 Performance counter stats for './solve':

         4,000,000      cycles
                        TopdownL1    #     62.5 %  tma_backend_bound
                                     #     25.0 %  tma_retiring

       2.000000000 seconds time elapsed
`;

const filesOf = (name) => fs.readdirSync(name).map((base) => path.join(name, base));
const fuzzCase = (name) => path.join(root, "tests/fuzz/cases", name);
const generated = folder({
  "top-down.stat.txt": TOP_DOWN,
  "papi.ipm.xml": ipmLog(2, { counters: { PAPI_TOT_CYC: 4e9, PAPI_TOT_INS: 6e9 } }),
});
const leaves = [block([30, at.solve], [10, at.solveLater], [5, at.gap]), block([20, at.solve], [25, at.wait])];
const stacks = [block([30, at.solve, at.main], [10, at.wait, at.solve, at.main])];

/** Each is a run. Together they fill every table, and show each shape that a reader gives its rows. */
const INPUTS = [
  ...["counters", "maqao-like", "mpip", "nsys", "perf/halo", "compare/O2/run1.txt.gz"].map(example),
  ...filesOf(example("perf")).filter((name) => name.endsWith(".gz")),
  ...["imbalance", "regions-and-io", "tiny-messages"].map((name) => example(`ipm/${name}.ipm.xml`)),
  ...["ipm", "folded", "perf-report", "perf-script"].map(fixture).flatMap(filesOf),
  ...["mpip/concise.mpiP", "mpip/histograms.mpiP", "nsys/files"].map(fixture),
  ...["v-interval.stat.csv", "v-per-thread.stat.txt", "v-repeat.stat.txt"].map((name) => fuzzCase(`perf-stat/${name}`)),
  ...filesOf(generated),
  ...Object.keys(layouts).map((version) => experiment(version)),
  openssFile(leaves),
  openssFile(stacks, { experiment: "usertime" }),
];

// The inputs are copied and named by relative paths, so that the files tell nothing of this machine.
const cwd = folder();
const db = path.join(cwd, "runs.db");
const copies = INPUTS.map((input, index) => `${index}/${path.basename(input)}`);
INPUTS.forEach((input, index) => fs.cpSync(input, path.join(cwd, copies[index]), { recursive: true }));
await setTimeout(4000); // A file that has only just changed gets no row in `seen`.
for (const copy of copies)
  run(["ingest", "--db", db, "--tag", "frozen=yes", "--label", copy.replace("/", "-"), copy], { cwd });
assert.deepEqual(emptyTables(db), [], "add inputs that fill these tables");

const selection = ["--db", db, "@frozen=yes"];
const kept = fixture(`format-${sqlLines(db, "VACUUM; PRAGMA user_version")}`);
const keep = (name, content) => fs.writeFileSync(path.join(kept, `${name}.gz`), gzipSync(content, { level: 9 }));
fs.mkdirSync(kept, { recursive: true });
keep("runs.db", fs.readFileSync(db));
keep("page.html", run(["report", ...selection, "--embed-data", "-o", "-"]).stdout);
keep("figures.json", JSON.stringify(figuresOf(...selection), null, 1));
console.log(`Wrote ${path.relative(root, kept)}.`);
