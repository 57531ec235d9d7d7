import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { nsysFiles } from "../support/gpu.js";
import { file, fixture, folder, json, near, report, run, warningCodes } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";

/** @type {(rows: any[], ...keys: string[]) => any[][]} */
const cells = (rows, ...keys) => rows.map((row) => keys.map((key) => row[key]));

/** @type {(input: string) => string} */
const refusal = (input) => run(["report", input, "--format", "json"], { status: 1 }).stderr;

/** @param {string} name */
const recorded = (name) => fs.readFileSync(fixture(`nsys/files/heat_${name}.csv`), "utf8");

const kernels = recorded("cuda_gpu_kern_sum");

for (const input of ["files", "terminal.txt"])
  test(`the tables in ${input} make one run, in which nothing counts twice`, () => {
    const reported = report(fixture(`nsys/${input}`));
    const { metrics, tables } = reported;
    assert.deepEqual(warningCodes(reported), []);
    assert.deepEqual(cells(tables.gpu_kernels, "name", "calls", "seconds", "median_seconds")[0], [
      "void stencil<double, (int)7>(const double *, double *, int)",
      500,
      1.30148304,
      0.002405589,
    ]);
    assert.deepEqual(cells(tables.gpu_copies, "role", "calls", "bytes"), [
      ["to-device", 500, 32e9],
      ["to-host", 500, 16e9],
      ["fill", 1, undefined], // 0.000 MB is not nothing
    ]);
    assert.deepEqual(cells(tables.gpu_ranges, "name", "calls"), [["step", 500]]);
    assert.deepEqual([metrics.gpu_launches, tables.gpu_calls.length], [4000, 5]);
    near(metrics.gpu_call_seconds, 5.708154877);
    assert.deepEqual([metrics.wall_seconds, metrics.gpu_busy_percent], [undefined, undefined]);
  });

test("the mixed and the split tables serve where the plain one is lacking", () => {
  for (const name of ["cuda_gpu_sum", "cuda_api_gpu_sum", "cuda_gpu_kern_gb_sum"])
    near(report(file("a.csv", recorded(name))).metrics.gpu_kernel_seconds, 1.510613792);
  const [split] = report(file("a.csv", recorded("cuda_gpu_kern_gb_sum"))).tables.gpu_kernels;
  assert.deepEqual([split.calls, split.median_seconds], [500, undefined]);
});

test("units come from the heading, and old releases name none", () => {
  const { tables } = report(
    folder({
      "a_gpukernsum.csv": "Time (%),Total Time (ms),Instances,Med (us),Name\n100,1500,3,20,k\n",
      "a_gpumemtimesum.csv":
        "Time(%),Total Time (ns),Operations,Average,Minimum,Maximum,Operation\n" +
        "100.0,4000,2,2000.0,1000,3000,[CUDA memcpy HtoD]\n",
      "a_gpumemsizesum.csv":
        "Total,Operations,Average,Minimum,Maximum,Operation\n8.000,2,4,4,4,[CUDA memcpy HtoD]\n",
    }),
  );
  assert.deepEqual(cells(tables.gpu_kernels, "seconds", "median_seconds"), [[1.5, 2e-5]]);
  assert.deepEqual(cells(tables.gpu_copies, "role", "max_seconds", "bytes"), [
    ["to-device", 3e-6, 8192],
  ]);
});

test("profiles in one folder stay apart, and --one-run adds them up as processes", () => {
  const both = folder({
    ...nsysFiles({ kernels: [["k", 10, 1]], calls: [["cudaFree", 1, 1]] }, "a"),
    ...nsysFiles({ kernels: [["k", 30, 2]], calls: [["cudaFree", 1, 1]] }, "b"),
  });
  assert.deepEqual(cells(json(["report", both]).runs, "label"), [["a"], ["b"]]);
  const { gpu_kernels } = report("--one-run", both).tables;
  assert.deepEqual(cells(gpu_kernels, "calls", "seconds", "median_seconds"), [[40, 3, undefined]]);
});

test("a table that has lost rows warns, and its shares stay those of the whole", () => {
  const lines = kernels.split("\n");
  for (const cut of [`${lines[0]}\n${lines[1]}\n`, `${lines[0]}\n${lines[1]}\n13.2,2001`]) {
    const reported = report(file("a.csv", cut));
    assert.ok(warningCodes(reported).includes("truncated"));
    near(reported.tables.gpu_kernels[0].percent, 86.2);
  }
});

test("the loss of a long table's tail is noticed, though each share in it reads 0.0", () => {
  /** @type {import("../support/gpu.js").Rows} */
  const tail = Array.from({ length: 500 }, (_, i) => [`k${i}`, 1, 0.01]);
  const [whole] = Object.values(nsysFiles({ kernels: [["top", 1, 31], ["next", 1, 20], ...tail] }));
  assert.deepEqual(warningCodes(report(file("a.csv", whole))), []);
  const cut = report(file("a.csv", whole.slice(0, whole.indexOf('"k200"\n') + 7)));
  assert.deepEqual(warningCodes(cut), ["truncated"]);
  near(cut.tables.gpu_kernels[0].percent, 55.4);
});

test("a wrong cell, and a table that is not about the GPU, are refused", () => {
  assert.match(refusal(file("a.csv", kernels.replace(",3000,", ",many,"))), /a\.csv:4: column 3/);
  assert.match(refusal(file("a.csv", kernels.replace(",3000,", ",-3,"))), /:4: .*negative/);
  assert.match(refusal(file("a.csv", recorded("osrt_sum"))), /lists no GPU kernels/);
  assert.match(refusal(file("a.csv", "Name,Count,Total\nnails,3,4.5\n")), /not a profile/);
});

test("nsys's table of MPI calls is no table of kernels, wherever it stands", () => {
  const mpi = "Time (%),Total Time (ns),Instances,Source,Name\n100.0,900,3,collectives,MPI_Allreduce\n";
  assert.match(refusal(file("a.csv", mpi)), /lists no GPU kernels/);
  for (const input of [file("a.txt", `${mpi}\n${kernels}`), folder({ "a.csv": mpi, "b.csv": kernels })]) {
    const reported = report(input);
    assert.deepEqual([reported.metrics.gpu_launches, warningCodes(reported)], [4000, []]);
  }
});

test("tables that were exported one by one, under names of their own, make one run", () => {
  const tables = folder({
    ...nsysFiles({ kernels: [["k", 10, 1]] }, "a_kern.csv"),
    ...nsysFiles({ calls: [["cudaFree", 1, 1]] }, "a_api.csv"),
    ...nsysFiles({ calls: [["cudaFree", 1, 1]] }, "b_api.csv"),
  });
  const [a, b] = json(["report", tables]).runs;
  assert.deepEqual([a.label, a.metrics.gpu_launches, a.metrics.gpu_call_seconds], ["a", 10, 1]);
  assert.match(b.verdict, /no kernel times/);
});

const COLUMNS = `${"step 1, residual 0.5\n".repeat(60)}[4/8] Executing 'osrt_sum' stats report

 Time (%)  Total Time (ns)  Num Calls  Name
 --------  ---------------  ---------  ----
    100.0    9,000,000,000          2  poll

 Time (%)  Total Time (ns)  Instances     GridXYZ      Name
 --------  ---------------  ---------  --------------  ------------------
     75.0    3,000,000,000      1,010   128    1    1  sweep(double *, int)
     25.0    1,000,000,000          4     1    1    1  norm

Total (MB)  Count  Max (MB)       Operation
 ----------  -----  ---------  ------------------
  2,048.000      2  1,024.000  [CUDA memcpy HtoD]
`;

test("tables in columns are read among other text, in any locale", () => {
  const german = COLUMNS.replace(/(?<=\d)[.,](?=\d)/g, (mark) => (mark === "." ? "," : "."));
  for (const text of [COLUMNS, german, COLUMNS.replaceAll("\n", "\r\n")]) {
    const reported = report(file("job.out", text));
    const { gpu_kernels, gpu_copies, gpu_calls } = reported.tables;
    assert.deepEqual(cells(gpu_kernels, "name", "calls", "seconds"), [
      ["sweep(double *, int)", 1010, 3],
      ["norm", 4, 1],
    ]);
    assert.deepEqual([gpu_copies[0].bytes, gpu_calls, warningCodes(reported)], [2048e6, undefined, []]);
  }
  assert.equal(json(["report", folder({ "a.out": COLUMNS, "b.out": `${COLUMNS}\n` })]).runs.length, 2);
});

test("columns that are cut, shifted or have lost the ends of names say so", () => {
  const codes = (/** @type {string} */ text) => warningCodes(report(file("job.out", text)));
  assert.ok(codes(COLUMNS.slice(0, COLUMNS.indexOf("000,000          4"))).includes("truncated"));
  assert.match(refusal(file("job.out", COLUMNS.replace("     25.0", "25.0"))), /:70: this row is out of line/);
  const name = `void apply<(int)4, ${"detail::".repeat(10)}…`;
  const alike = report(file("job.out", COLUMNS.replace("GridXYZ", "Devices").replace(/sweep.*|norm/g, name)));
  assert.deepEqual([warningCodes(alike), alike.metrics.gpu_kernel_seconds], [["cut-names"], 4]);
  assert.match(alike.verdict, /goes to void apply<…/);
  const kernels = (/** @type {string} */ text) => json(["export", "gpu_kernels", file("job.out", text)]);
  const plain = COLUMNS.replace("GridXYZ", "Devices");
  const [first, second] = kernels(plain);
  assert.deepEqual(kernels(plain.replace(/sweep.*|norm/g, name)), [
    { ...first, name },
    { ...second, name: `${name} #2` },
  ]);
});

test("for a trace, or columns that have lost their rule, the message says how to get the CSV", () => {
  const columns = " Time (%)  Total Time (ns)  Instances  Name\n";
  for (const text of ["NVIDIA Tegra Profiler Report 2024", columns])
    assert.match(refusal(file("job", text)), /nsys stats --format csv/);
  assert.match(refusal(file("a.csv", '"Index","KernelName","BeginNs","EndNs"\n')), /--stats/);
});

test("kernels whose names are shortened alike are told apart by a word", () => {
  /** @type {(functor: string) => [string, number, number]} */
  const kernel = (functor) => [`void each<${"deep::".repeat(20)}${functor}<float>>(int)`, 1, 1];
  const sized = [kernel("Mul<64>::of"), kernel("Mul<128>::of")];
  const input = folder(nsysFiles({ kernels: [kernel("Add"), ...sized, ["plain", 1, 1]] }));
  const { stdout } = run(["report", input, "--format", "xml"]);
  const notes = [...stdout.matchAll(/<cell [^>]*note="([^"]*)"/g)].map((match) => match[1]);
  assert.deepEqual([...new Set(notes)], ["Add", "Mul, 64", "Mul, 128"]);
});

test("a comparison of kernel times does not pass for one of elapsed times", () => {
  const sides = [4, 2].map((seconds) => folder(nsysFiles({ kernels: [["k", 1, seconds]] })));
  assert.match(run(["compare", ...sides, "--format", "text"]).stdout, /In summed kernel time, /);
});

const OLD = '"Name","Calls","TotalDurationNs","AverageNs","Percentage"\n';
const V3 = OLD.replace("\n", ',"MinNs","MaxNs","StdDev"\n');

test("rocprofv3's files give kernels, copies, calls and ranges", () => {
  const reported = report(
    folder({
      "71_kernel_stats.csv": `${V3}"hipSweep",4,8000,2000.000000,100.00,1000,3000,8.1e+02\n`,
      "71_memory_copy_stats.csv": `${V3}"MEMORY_COPY_DEVICE_TO_HOST",1,500,500,100,500,500,0\n`,
      "71_hip_api_stats.csv": `${V3}"hipStreamSynchronize",2,9000,4500,100,4000,5000,0\n`,
      "71_hsa_api_stats.csv": `${V3}"hsa_signal_wait_scacquire",2,8500,4250,100,4000,4500,0\n`,
      "71_marker_api_stats.csv": `${V3}"step",1,20000,20000,100,20000,20000,0\n`,
      "71_domain_stats.csv": `${V3}"KERNEL_DISPATCH",4,8000,2000,100,1000,3000,0\n`,
    }),
  );
  const { metrics, tables } = reported;
  assert.deepEqual([reported.label, warningCodes(reported)], ["71", []]);
  assert.deepEqual(cells(tables.gpu_kernels, "name", "seconds", "max_seconds"), [
    ["hipSweep", 8e-6, 3e-6],
  ]);
  assert.deepEqual(cells(tables.gpu_copies, "role"), [["to-host"]]);
  assert.deepEqual(cells(tables.gpu_ranges, "name"), [["step"]]);
  assert.deepEqual(cells(tables.gpu_calls, "role"), [["synchronise"], ["inner"]]);
  assert.equal(metrics.gpu_call_seconds, 9e-6);
});

test("rocprof's rows are told apart by their names where the files' names say nothing", () => {
  const { tables } = report(
    file("one.csv", `${OLD}"sweep(float*, int) [clone .kd]",2,600,300,60\n"norm.kd",1,400,400,40\n`),
    file("two.csv", `${OLD}hipMalloc,1,50,50,100.0\n`),
    file("three.csv", `${OLD}CopyHostToDevice,1,70,70,100.0\n`),
  );
  assert.deepEqual(cells(tables.gpu_kernels, "name"), [["sweep(float*, int)"], ["norm"]]);
  assert.deepEqual(cells([...tables.gpu_calls, ...tables.gpu_copies], "role"), [
    ["allocate"],
    ["to-device"],
  ]);
});

test("a spreadsheet's semicolons, decimal commas and row of totals change nothing", () => {
  const saved = "Name;Calls;TotalDurationNs;Percentage\na;4;8000;80,0\nb;2;2000;20,0\nTotal;6;10000;100";
  const { metrics } = report(file("a.csv", saved));
  assert.equal(metrics.gpu_launches, 6);
  near(metrics.gpu_kernel_seconds, 1e-5);
});

test("IPM's CUDA entries fill the same tables", () => {
  const calls = [
    { name: "@CUDA_EXEC_STRM00", seconds: 4, count: 100 },
    { name: "cudaThreadSynchronize", seconds: 3, count: 100 },
  ];
  const log = ipmLog(2, { wall: 10, calls });
  const named = log
    .replaceAll('call="@CUDA_EXEC_STRM00"', '$& ptr="0x4010"')
    .replaceAll("</task>", '<ptrtable>\n<ptr addr="0x4010">_Z5sweepPd</ptr>\n</ptrtable>\n$&');
  for (const [text, name] of [
    [named, "sweep(double*)"],
    [ipmLog(2, { wall: 10, calls, terse: true }), "@CUDA_EXEC_STRM00"],
  ]) {
    const { metrics, tables } = report(file("a.xml", text));
    assert.deepEqual(cells(tables.gpu_kernels, "name", "calls", "seconds"), [[name, 200, 8]]);
    assert.deepEqual(cells(tables.gpu_calls, "role", "seconds"), [["synchronise", 6]]);
    near(metrics.gpu_busy_percent, 40);
  }
});

test("kernels that add up to more than the elapsed time give no utilisation", () => {
  /** @param {number} seconds */
  const busy = (seconds) =>
    report(folder({ "job.xml": ipmLog(2, { wall: 10 }), ...nsysFiles({ kernels: [["k", 1, seconds]] }) }))
      .metrics.gpu_busy_percent;
  assert.deepEqual([busy(5), busy(15)], [50, undefined]);
});
