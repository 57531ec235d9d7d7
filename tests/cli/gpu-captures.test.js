// GPU summaries that hold several runs, lack kernels, or come from ROCm 7.
import assert from "node:assert/strict";
import { test } from "node:test";
import { nsysFiles } from "../support/gpu.js";
import { columns, file, folder, json, report, run, warningCodes } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

/** @typedef {Parameters<typeof nsysFiles>[0]} Tables */

/** @type {(...parts: Tables[]) => string} */
const capture = (...parts) => parts.map((tables) => Object.values(nsysFiles(tables)).join("\n")).join("\n");

/** @type {(text: string, ...options: string[]) => any[][]} */
const totals = (text, ...options) =>
  columns(json(["report", ...options, file("job.out", text)]).runs.map((/** @type {any} */ it) => it.metrics),
    "gpu_kernel_seconds gpu_copy_seconds gpu_call_seconds");

/** @type {Tables} */
const FIRST = { kernels: [["sweep", 10, 2]], copies: [["[CUDA memcpy Host-to-Device]", 2, 0.5]] };
/** @type {Tables} */
const SECOND = { kernels: [["sweep", 10, 1]], copies: [["[CUDA memcpy Device-to-Host]", 2, 8]] };

test("each execution in a capture is a run, and --one-run adds them up", () => {
  assert.deepEqual(totals(capture(FIRST, SECOND)), [[2, 0.5, undefined], [1, 8, undefined]]);
  assert.deepEqual(totals(capture(FIRST, SECOND), "--one-run"), [[3, 8.5, undefined]]);
  assert.deepEqual(totals(capture({ kernels: FIRST.kernels }, { kernels: SECOND.kernels })).map(([it]) => it), [2, 1]);
  assert.deepEqual(totals(capture(FIRST, { calls: [["cudaMemcpy", 2, 9]] }, SECOND)), [[2, 0.5, undefined], [1, 8, 9]]);
});

test("a table that is printed twice, or repeats its heading, counts once", () => {
  assert.deepEqual(totals(capture(FIRST, { kernels: [["sweep(double *)", 10, 2]] })), [[2, 0.5, undefined]]);
  const [heading, first, second] = capture({ kernels: [["sweep", 10, 3], ["norm", 10, 1]] }).split("\n");
  assert.deepEqual(totals([heading, first, heading, second, ""].join("\n")), [[4, undefined, undefined]]);
});

test("separated tables are found far down a job's output", () => {
  for (const lines of [100, 20_000])
    assert.deepEqual(totals(`${"step 7, residual 0.1\n".repeat(lines)}${capture(FIRST)}12 steps done\n`), [
      [2, 0.5, undefined],
    ]);
});

test("kernels that are hidden in CUDA graphs do not make the GPU look idle", () => {
  /** @type {(kernels: number) => any} */
  const graphs = (kernels) =>
    report(
      folder({
        ...nsysFiles({
          kernels: [["halo", kernels, 0.1]],
          calls: [
            ["cudaStreamSynchronize", 400, 18],
            ["cudaGraphLaunch_v10000", 400, 0.1],
            ["cudaLaunchKernel", 900, 0.01],
          ],
        }),
        "job.xml": ipmLog(1, { wall: 20 }),
      }),
    );
  const hidden = graphs(900), traced = graphs(1700);
  assert.deepEqual([warningCodes(hidden), hidden.metrics.gpu_busy_percent], [["graph-kernels"], undefined]);
  assert.doesNotMatch(JSON.stringify([hidden.findings, hidden.passed]), /"gpu-/);
  const alone = folder(nsysFiles({ kernels: [["halo", 9, 0.1]], calls: [["cudaGraphLaunch", 400, 0.1]] }));
  assert.match(report(alone).verdict, /^The kernels that ran inside CUDA graphs are missing/);
  assert.deepEqual([traced.warnings, traced.metrics.gpu_busy_percent], [[], 0.5]);
});

/** @type {(rows: [string, number][]) => string} */
function rocpd(rows) {
  const whole = rows.reduce((sum, row) => sum + row[1], 0);
  const lines = rows.map(
    ([name, seconds]) => `"${name}",2,${seconds}000000000,1.0,${(100 * seconds) / whole},1,2,0.5\n`,
  );
  return `"Name","Calls","Duration (Nsec)","Average (Nsec)","Percent (Inc)","Min (Nsec)","Max (Nsec)","Std_Dev"\n` +
    `${lines.join("")}`;
}

test("the summaries of rocpd make one run", () => {
  const { metrics, tables, warnings } = report(folder({
    "job_kernels_summary.csv": rocpd([["sweep", 3], ["norm", 1]]),
    "job_memory_copies_summary.csv": rocpd([["MEMORY_COPY_HOST_TO_DEVICE", 2]]),
    "job_memory_allocations_summary.csv": rocpd([["ALLOC", 7]]),
    "job_hip_summary.csv": rocpd([["hipMemcpy", 5]]),
    "job_markers_summary.csv": rocpd([["step", 9]]),
    "job_domain_summary.csv": rocpd([["HIP", 5], ["KERNELS", 4]]),
  }));
  assert.deepEqual([metrics.gpu_kernel_seconds, metrics.gpu_copy_seconds, metrics.gpu_call_seconds], [4, 2, 5]);
  assert.deepEqual([columns(tables.gpu_ranges, "name seconds"), warnings], [[["step", 9]], []]);
});

test("rocpd's summary by rank counts its processes", () => {
  const [heading, row] = rocpd([["sweep", 3]]).split("\n");
  const byRank = `"Process_Id","Hostname",${heading}\n7,"n1",${row}\n8,"n1",${row}\n`;
  const { metrics } = report(folder({ "job_kernels_summary_by_rank.csv": byRank, "job.xml": ipmLog(2, { wall: 10 }) }));
  assert.deepEqual([metrics.gpu_kernel_seconds, metrics.gpu_busy_percent], [6, 30]);
});

test("a table of ranges under another name is not taken for kernels", () => {
  const table = rocpd([["timestep", 9], ["solve", 6]]);
  assert.match(run(["report", file("a.csv", table)], { status: 1 }).stderr, /a\.csv may list kernels or marked ranges/);
  for (const path of [file("my_ranges.csv", table), file("a.csv", table.replace("solve", "roctxMarkA"))])
    assert.deepEqual([report(path).metrics.gpu_kernel_seconds, report(path).tables.gpu_ranges.length], [undefined, 2]);
  assert.equal(report(file("a.csv", rocpd([["sweep(double*)", 3]]))).metrics.gpu_kernel_seconds, 3);
});

test("rocprofv3's text summary is read by its domains, in any unit", () => {
  /** @type {(title: string, rows: [string, string, number][]) => string} */
  const summary = (title, rows) => `    ROCPROFV3 ${title}:

    |  NAME  | DOMAIN | CALLS | DURATION (msec) | AVERAGE (msec) | PERCENT (INC) | MIN (msec) | MAX (msec) | STDDEV |
    |--------|--------|-------|-----------------|----------------|---------------|------------|------------|--------|
${rows.map(([name, domain, time]) => {
    const percent = (100 * time) / rows.reduce((sum, row) => sum + row[2], 0);
    return `    | ${name} | ${domain} | 2 | ${time} | 1.0e+00 | ${percent} | 1 | 2 | 0.0e+00 |\n`;
  }).join("")}
`;
  /** @type {[string, string, number][]} */
  const rows = [["step", "MARKER_API", 9000], ["hipMemcpy", "HIP_API", 5000], ["sweep", "KERNEL_DISPATCH", 3000],
    ["MEMORY_COPY_HOST_TO_DEVICE", "MEMORY_COPY", 2000], ["MEMORY_ALLOCATION_ALLOCATE", "MEMORY_ALLOCATION", 10]];
  const whole = summary("SUMMARY", rows), parts = rows.map((row) => summary(`${row[1]} SUMMARY`, [row])).join("");
  for (const text of [whole, whole.trimEnd(), parts, parts + whole, `${"1 step\n".repeat(30_000)}${whole}`])
    assert.deepEqual(totals(text), [[3, 2, 5]]);
  assert.deepEqual(totals(whole + whole.replace("3000", "1000")).map(([it]) => it), [3, 1]);
});
