// The address holds the zoom of charts, heat maps and flame graphs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { html, open, plotBox, serve } from "../support/browser.js";
import { example, file } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";
import { perfScript } from "../support/perf.js";

const ranks = html("report", ipmFile(48, (rank) => ({ wall: 9 + ((rank * 5) % 48) })));
const regions = html("report", example("ipm/regions-and-io.ipm.xml"));
const script = perfScript([
  { stack: "main;solve;dot", count: 100 },
  { stack: "main;setup;dot;inner", count: 20, tid: 101 },
  { stack: "main;setup;read", count: 40, tid: 101 },
]);
const stacks = html("report", file("app.txt", script));
const served = new Map();
for (const report of [ranks, regions, stacks]) served.set(report, await serve(report));

async function drag(page, { x, y, width, height }, [fromX, fromY], [toX, toY]) {
  await page.mouse.move(x + fromX * width, y + fromY * height);
  await page.mouse.down();
  await page.mouse.move(x + toX * width, y + toY * height);
  await page.mouse.up();
}

const painted = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/** What a zoom changes in a figure: where its parts lie, and what they say. */
async function lookOf(figure) {
  await figure.waitFor();
  await painted(figure.page());
  return figure.locator(".plot, .zoom-tick, .unzoom, .frames svg:not(.away)").evaluateAll((parts) =>
    parts.map((part) => [...["x", "y", "width", "height"].map((name) => part.getAttribute(name)), part.textContent]));
}

const FIGURES = [
  {
    kind: "chart",
    report: ranks,
    panel: "#rank-times",
    reset: "Reset zoom",
    zoomIn: async (page, figure) => drag(page, await plotBox(figure), [21.1 / 48, 0.5], [22.9 / 48, 0.5]),
    key: "rank-times.zoom",
  },
  {
    kind: "heat map",
    report: regions,
    panel: "#topology",
    reset: "Reset zoom",
    zoomIn: async (page, figure) => drag(page, await figure.locator(".canvas").boundingBox(), [0.3, 0.5], [0.6, 0.7]),
    key: "topology.zoom",
  },
  {
    kind: "flame graph",
    report: stacks,
    panel: "#flame-graph",
    reset: "Reset",
    // Two frames have this name, and this is the second.
    zoomIn: (_, figure) => figure.locator("svg svg:has(title:text-matches('^dot')) rect").last().dispatchEvent("click"),
    key: "flame.zoom",
  },
];

for (const { kind, report, panel, reset, zoomIn, key } of FIGURES) {
  const figureIn = (page) => page.locator(`${panel} figure:visible`).first();
  const local = pathToFileURL(report).href;

  for (const [where, url] of [["from file://", local], ["over HTTP", served.get(report)]])
    test(`${where}, a ${kind}'s zoom survives a reload, Back and a copied link`, async (t) => {
      const page = await open(t, url + panel);
      const figure = figureIn(page);
      const whole = await lookOf(figure);
      await zoomIn(page, figure);
      const zoomed = await lookOf(figure);
      assert.notDeepEqual(zoomed, whole);
      const link = new URL(await page.evaluate(() => location.href));
      assert.deepEqual([...link.searchParams.keys()], [key]);

      await page.reload();
      assert.deepEqual(await lookOf(figure), zoomed);

      await page.evaluate((hash) => (location.hash = hash), await figure.evaluate((it) => it.closest(".page").id));
      await figure.getByRole("button", { name: reset }).click();
      assert.deepEqual([await lookOf(figure), await page.evaluate(() => location.search)], [whole, ""]);
      await page.goBack();
      assert.deepEqual(await lookOf(figure), zoomed);

      link.hash = "about";
      const copy = await open(t, link.href);
      await copy.evaluate((hash) => (location.hash = hash), panel);
      assert.deepEqual(await lookOf(figureIn(copy)), zoomed);
    });

  test(`nonsense in the address leaves a ${kind} whole`, async (t) => {
    const page = await open(t, local + panel);
    const whole = await lookOf(figureIn(page));
    for (const text of ["<img src=x>", "-", "0.5", "0.6-0.2", "0.6-0.2-0", "0-Infinity", "0-9-9", "dot~9"]) {
      await page.goto(`${local}?${new URLSearchParams({ [key]: text })}${panel}`);
      assert.deepEqual(await lookOf(figureIn(page)), whole, text);
    }
  });
}

test("a zoom in a view that is hidden at load is there when the view is chosen", async (t) => {
  const page = await open(t, `${regions}#rank-times`);
  const views = page.locator("#rank-times .views > label");
  const figure = page.locator("#rank-times figure:visible");
  await views.last().click();
  await drag(page, await plotBox(figure), [0.3, 0.5], [0.7, 0.5]);
  const zoomed = await lookOf(figure);
  assert.ok((await figure.locator(".zoom-tick").count()) > 1);
  await views.first().click();
  await page.reload();
  assert.equal(await figure.locator(".unzoom").count(), 0);
  await views.last().click();
  assert.deepEqual(await lookOf(figure), zoomed);
});

test("restoring a zoom does not scroll to the zoomed frame", async (t) => {
  const chain = [...Array(45).keys()].map((depth) => `f${depth}`).join(";");
  const deep = html("report", file("app.txt", perfScript([{ stack: `main;${chain}`, count: 60 }])));
  const page = await open(t, `${pathToFileURL(deep)}?flame.zoom=f40#stacks`, { viewport: { width: 900, height: 400 } });
  assert.match(await page.locator(".flame .current title").textContent(), /^f40/);
  assert.equal(await page.evaluate(() => scrollY), 0);

  await page.evaluate(() => (location.hash = "flame-graph"));
  await page.locator(".flame").getByRole("button", { name: "Reset" }).click();
  await page.goBack();
  await page.locator(".flame .above").first().waitFor({ state: "attached" });
  await painted(page);
  assert.equal(await page.evaluate(() => scrollY), 0);
});
