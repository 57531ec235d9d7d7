// What a recorded compiler line says about optimisation, and which flags are advised for it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { folder, report } from "../support/hpcbrief.js";

/** @type {(line: string) => any} */
const finding = (line) =>
  report(
    folder({
      "functions.csv": "Function,Module,Source,Coverage (%)\naxpy,app,axpy.c:1-5,100\n",
      "threads.csv": "Thread,Time (s),Binary (%)\n0,100,100\n",
      "loops.csv": `Loop ID,Module,Function,Source,Coverage (%),Speedup if fully vectorized,Compiler\n` +
        `1,app,axpy,axpy.c:3-4,90,4,"${line}"\n`,
    }),
  ).findings.find((/** @type {any} */ it) => it.rule === "compiler-flags");

test("a compiler is told by the words before its first flag, and has its own defaults", () => {
  /** @type {[string, RegExp][]} */
  const lacking = [
    ["GNU C17 11.4.1 (Red Hat 11.4.1-3) -march=x86-64-v2 -g -O2", /-march=native/],
    ["GNU Fortran2008 11.2.0 (Cray Inc.) -march=znver2 -g", /-O0/],
    ["GNU C17 11.2.0 (Cray Inc.) -O2", /-march=native/],
    ["clang version 14 /opt/intel/bin/clang -O2 -I /opt/intel/oneapi/mkl/include", /-march=native/],
    ["Intel(R) oneAPI DPC++/C++ Compiler 2024.1.0 icx -xHost -g", /-O0/],
    ["Intel(R) Fortran Intel(R) 64 Compiler 19.1 -g -xHost -I/opt/gcc/include", /-O0/],
    ["GNU C17 12.2.0 -O -march=znver3", /-O\b/],
  ];
  for (const [line, words] of lacking) assert.match(JSON.stringify(finding(line) ?? line.length), words, line);
  const sound = ["icx -O -g -xHost", "icx -xHost", "ifort -g -O3 -xHost", "GNU C17 12.2.0 -O2 -march=x86-64-v3"];
  for (const line of sound) assert.equal(finding(line), undefined, line);
});
