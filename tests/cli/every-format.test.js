// What must hold for a profile of every text format: however it is saved, stored or cut.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { example, file, fixture, folder, json, random, report, root, run } from "../support/hpcbrief.js";

const fuzzCase = (name) => path.join(root, "tests/fuzz/cases", name);

const SAMPLES = [
  example("ipm/regions-and-io.ipm.xml"),
  fixture("ipm/version-0.98.ipm.xml"),
  example("mpip/ring.mpiP"),
  fixture("mpip/concise.mpiP"),
  example("maqao-like/functions.csv"),
  example("maqao-like/loops.csv"),
  example("maqao-like/categorization.csv"),
  example("nsys/heat_cuda_gpu_kern_sum.csv"),
  fixture("nsys/terminal.txt"),
  example("perf/churn.script.txt.gz"),
  fixture("perf-script/no-callchain.txt"),
  fixture("perf-script/srcline.txt"),
  fixture("perf-report/flat.txt"),
  fixture("perf-report/graph.txt"),
  fixture("folded/threads.folded"),
  fixture("gprof/listing.txt"),
  fixture("likwid/markers.txt"),
  fixture("likwid/whole.csv"),
  fixture("tau/tauprofile.xml"),
  example("counters/stages.stat.csv"),
  fuzzCase("perf-stat/v-repeat.stat.txt"),
  fuzzCase("perf-stat/v-de_DE.stat.json"),
];

const WAYS = {
  "CRLF": (text) => text.replaceAll("\n", "\r\n"),
  "a byte order mark": (text) => `\uFEFF${text}`,
  "trailing blanks": (text) => text.replaceAll("\n", "  \n"),
  "no trailing blanks": (text) => text.replace(/ +$/gm, ""),
  "empty lines around it": (text) => `\n\n${text}\n\n`,
  "a prompt above and below": (text) => `[dara@login2 run]$ cat profile\n${text}[dara@login2 run]$ \n`,
  "gzip": gzipSync,
};

/** Totals that only grow as more of a file is read. */
const AMOUNTS = { mpi_calls: "seconds", gpu_kernels: "seconds", functions: "self_seconds", counters: "value" };
const ROUNDING = 1.005; // the totals at the top of an mpiP report have three digits
const COUNTS = ["ranks", "samples", "sample_weight"];

/** All but the words of the run's description, and the count of lines that are no part of it. */
const figures = ({ metrics, tables }) => ({ ...metrics, ...tables, unread_lines: 0, properties: 0 });
const total = (reported, table) =>
  (reported.tables[table] ?? []).reduce((sum, row) => sum + (row[AMOUNTS[table]] ?? 0), 0);

for (const sample of SAMPLES) {
  const name = path.basename(sample, ".gz");
  const text = String(sample.endsWith(".gz") ? gunzipSync(fs.readFileSync(sample)) : fs.readFileSync(sample));
  const read = (content) => report(file(name, content));
  const whole = report(sample);

  test(`${name}: the same figures however it is saved`, () => {
    for (const [way, save] of Object.entries(WAYS)) assert.deepEqual(figures(read(save(text))), figures(whole), way);
  });

  test(`${name}: the same report from a database`, () => {
    const db = path.join(folder(), "runs.db");
    run(["ingest", "--db", db, sample]);
    assert.deepEqual(json(["report", "--db", db, "@latest"]).runs, [whole]);
  });

  test(`${name}: no cut holds more than the whole`, () => {
    const next = random(text.length);
    const cuts = Array.from({ length: 19 }, (_, i) => [`${i}/${name}`, text.slice(0, next() * text.length)]);
    const parts = folder({ [`whole/${name}`]: text, ...Object.fromEntries(cuts) });
    const { runs } = json(["report", "--each", parts]);
    assert.ok(runs.length > 1);
    for (const part of runs) {
      const where = part.sources[0].path;
      for (const key of COUNTS) assert.ok(!(part.metrics[key] > whole.metrics[key]), `${key} of ${where}`);
      for (const table of Object.keys(AMOUNTS))
        assert.ok(total(part, table) <= total(whole, table) * ROUNDING, `${table} of ${where}`);
    }
  });
}
