// The flame graph of a comparison matches frames as the comparison's table of functions does.
import assert from "node:assert/strict";
import { test } from "node:test";
import { file, run } from "../support/hpcbrief.js";

/** A program that spends its time in `solve`, which a function without a symbol calls. */
function profile(program, samples) {
  const stack = `\t1100 solve (/opt/${program})\n\t1200 [unknown] (/opt/${program})\n\t1300 main (/opt/${program})\n`;
  const sample = (_, i) => `${program} 1/1 ${(1 + i / 100).toFixed(6)}: 10000000 cpu-clock:\n${stack}\n`;
  return file(`${program}.script`, Array.from({ length: samples }, sample).join(""));
}

test("unnamed code is the same frame in two builds that have different file names", () => {
  const { stdout } = run(["compare", profile("app-old", 400), profile("app-new", 800), "--format", "xml", "-o", "-"]);
  const flame = stdout.match(/<panel id="changed-stacks".*?<\/flame>/s)[0];
  assert.match(flame, /detail="from 4 s to 8 s" label="solve"/);
});

test("side by side, the calls below unnamed code share their rows across such builds", () => {
  const { stdout } = run(["report", profile("app-old", 400), profile("app-new", 800), "--format", "xml"]);
  const tree = stdout.match(/<panel id="calls-down".*?<\/panel>/s)[0];
  assert.equal(tree.match(/>solve</g).length, 1);
});
