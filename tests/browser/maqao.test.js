import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, html, open } from "../support/browser.js";
import { file } from "../support/hpcbrief.js";
import { experiment } from "../support/maqao.js";

const report = html("report", experiment("2.16"));

test("a point of a curve leads to its loop, which shows its cycles, paths and flags", async (t) => {
  const page = await open(t, `${report}#global`);
  await page.locator('#speedup-curves a[href="#loop-1"]:visible').last().click();
  await page.locator("#loop-1 .inset").waitFor();
  const text = await page.locator("#loop-1").innerText();
  for (const part of [/solve\.c:30-35/, /As compiled\s+8/, /If fully vectorised\s+2/, /P0, P1/, /-O2 -g/])
    assert.match(text, part);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("loops nest under their function, and a thread opens, without script", async (t) => {
  const page = await open(t, `${report}#functions`, { javaScriptEnabled: false });
  assert.match(await page.locator("#function-1 details .rows").innerText(), /Loop 3[^]*Loop 4/);
  const other = await open(t, `${report}#application`, { javaScriptEnabled: false });
  await other.locator("#place-thread-2 > summary").click();
  assert.match(await other.locator("#place-thread-2 .inset").innerText(), /solve<double, 3>[^]*55/);
});

test("of thousands of loops the tail is one row, and every link has a target", async (t) => {
  const rows = Array.from({ length: 3000 }, (_, n) => `${n},Single,${n < 200 ? 0.11 : 0.01},${n < 2990 ? 1 : 4}`);
  const loops = file("loops.csv", ["Loop,Level,Coverage,Speedup if fully vectorized", ...rows].join("\n"));
  const page = await open(t, `${html("report", loops)}#loops`);
  assert.match(await page.locator("#loop-index [data-rest]").first().innerText(), /2,890 more\s+38\.90/);
  const dead = await page.evaluate(
    `[...document.querySelectorAll('a[href^="#"]')].map((a) => a.getAttribute("href").slice(1))
      .filter((id) => id && !document.getElementById(id))`,
  );
  assert.deepEqual(dead, []);
});
