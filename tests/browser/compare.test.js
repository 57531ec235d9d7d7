// The Compare, Check and Scaling tabs.
import assert from "node:assert/strict";
import test from "node:test";
import { accessibilityFaults, csvOf, html, open, overflow } from "../support/browser.js";
import { example, file } from "../support/hpcbrief.js";
import { samples } from "../support/sides.js";

test("compare opens on its verdict, with noise in grey and no script", async (t) => {
  const made = html("compare", example("compare/O0"), example("compare/O2"));
  const page = await open(t, made, { javaScriptEnabled: false });
  assert.match(await page.locator(".verdict:visible").innerText(), /O2 is \d+ % faster.*smooth/);
  const rows = page.locator("#changed-functions tbody tr");
  assert.match(await rows.first().innerText(), /smooth[^]*significant/);
  assert.equal(await rows.first().locator(".faint").count(), 0);
  assert.ok(await rows.filter({ hasText: "shuffle" }).locator(".faint").count());
  const bar = rows.first().locator(".divergence > rect");
  const zero = await rows.first().locator(".divergence > line").getAttribute("x1");
  assert.ok(parseFloat((await bar.getAttribute("x")) ?? "") < parseFloat(zero ?? ""));
});

test("the flame graph colours frames by their change in seconds", async (t) => {
  const before = file("a.txt", samples({ spmv: 600, dot: 300 }));
  const after = file("b.txt", samples({ spmv: 100, dot: 300, "halo<&>": 200 }));
  const page = await open(t, html("compare", before, after));
  const layers = await page.locator("#changed-stacks .view:visible g").allTextContents();
  const layerOf = (/** @type {string} */ name) => layers.findIndex((text) => text.includes(name));
  assert.ok(layerOf("spmv") < layerOf("dot") && layerOf("dot") < layerOf("halo<&>"));
  assert.match(layers[layerOf("spmv")], /from 600 ms to 100 ms/);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("the Scaling tab advises a size, calls a guess a guess, and fits a phone", async (t) => {
  const made = html("report", example("ipm/scaling"));
  const page = await open(t, `${made}#scaling`, { viewport: { width: 400, height: 800 } });
  assert.match(await page.locator("#job-size").innerText(), /workers?:[^]*Strong scaling.*guess/);
  assert.equal(await page.locator("#scaling figure").count(), 4);
  assert.equal(await overflow(page), 0);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("a heading over several runs' columns is not covered by the next column", async (t) => {
  const page = await open(t, `${html("report", example("ipm/scaling"))}#mpi-calls`);
  const isOnTop = await page.locator("#mpi-calls .opens .over").first().evaluate((heading) => {
    const { right, top, height } = heading.getBoundingClientRect();
    return document.elementFromPoint(right - 2, top + height / 2) === heading;
  });
  assert.ok(isOnTop);
});

test("the CSV of a comparison has no column for its bars", async (t) => {
  const page = await open(t, html("compare", example("compare/O0"), example("compare/O2")));
  for (const id of ["#comparison", "#changed-functions"]) {
    const csv = await csvOf(page, page.locator(id));
    assert.match(csv, /,Change/);
    assert.doesNotMatch(csv, /Against the base|Less or more/);
  }
});

test("runs side by side show no row without a figure", async (t) => {
  const page = await open(t, html("report", example("ipm/scaling")));
  const rows = await page.locator('[data-name="mpi_calls"]').first().locator("tbody tr").allTextContents();
  assert.ok(rows.length > 1);
  assert.deepEqual(rows.filter((row) => !/\d/.test(row)), []);
});
