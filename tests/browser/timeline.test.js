// The Timeline and Counters tabs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, html, open } from "../support/browser.js";
import { folder } from "../support/hpcbrief.js";
import { samplesOver, statIntervals } from "../support/timeline.js";

const counts = {
  "cpu_core/cycles/": 400,
  "cpu_core/instructions/": 800,
  "cpu_core/branches/": 80,
  "cpu_atom/cycles/": 100,
  "cpu_atom/instructions/": 75,
  "power/energy-pkg/": 40,
};
const report = html(
  "report",
  folder({
    "app.txt": samplesOver([[500, "load"], [1500, "solve"]], { threads: 30 }),
    "app.csv": statIntervals([counts, counts]),
  }),
);

test("a phase lies under its part of the chart, and names itself", async (t) => {
  const page = await open(t, `${report}#timeline`);
  assert.deepEqual(await accessibilityFaults(page), []);
  const chart = await page.locator("#activity .marks path").first().boundingBox();
  const phase = await page.locator("#phases .marks path").last().boundingBox();
  assert.ok(chart && phase && Math.abs(phase.x - (chart.x + chart.width / 4)) < 10);
  await page.locator("#phases .marks path").last().hover();
  assert.equal(await page.locator(".tip").innerText(), "solve");
});

test("many threads share lanes, and all of it shows without script", async (t) => {
  const page = await open(t, `${report}#timeline`, { javaScriptEnabled: false });
  assert.equal(await page.locator("#lanes text", { hasText: "Mean of 2" }).count(), 15);
  assert.ok(await page.locator("#power-over-time .canvas").isVisible());
});

test("each kind of core has its own figures", async (t) => {
  const page = await open(t, `${report}#counters`);
  const panel = page.locator("#counter-throughput");
  assert.match(await panel.innerText(), /\t2$/m);
  await panel.getByText("cpu_atom").first().click();
  assert.match(await panel.innerText(), /0\.750/);
  assert.deepEqual(await accessibilityFaults(page), []);
});
