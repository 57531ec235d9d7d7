// What every report does: tabs, trees, tables and charts, with script and without.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { accessibilityFaults, csvOf, html, open, plotBox } from "../support/browser.js";
import { example, file } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";
import { chromiumOnly } from "../support/launch.js";

const regions = html("report", example("ipm/regions-and-io.ipm.xml"));
const uneven = html("report", ipmFile(14, (rank) => ({ wall: 9 + ((rank * 5) % 14) })));

const openTabs = (page) => page.locator(".page:visible").evaluateAll((all) => all.map(({ id }) => id));
const tabIds = (page) => page.locator("nav a").evaluateAll((all) => all.map(({ hash }) => hash.slice(1)));
const boldTabs = (page) =>
  page.locator("nav a").evaluateAll((all) =>
    all.filter((tab) => getComputedStyle(tab).fontWeight === "600").map(({ hash }) => hash.slice(1)));
const firstCells = (grid) => grid.locator("tbody tr:visible > :first-child").allTextContents();

for (const javaScriptEnabled of [true, false]) {
  const mode = javaScriptEnabled ? "with script" : "without script";

  test(`${mode}, each tab opens alone, and the back button returns`, async (t) => {
    const page = await open(t, regions, { javaScriptEnabled });
    const tabs = await tabIds(page);
    assert.deepEqual(tabs, ["summary", "global", "application", "mpi", "balance", "io", "about"]);
    assert.deepEqual(await openTabs(page), ["summary"]);
    for (const tab of tabs) {
      await page.click(`nav a[href="#${tab}"]`);
      assert.deepEqual(await openTabs(page), [tab]);
      if (javaScriptEnabled) await page.locator(`nav a[href="#${tab}"][aria-current]`).waitFor();
      assert.deepEqual(await boldTabs(page), [tab]);
    }
    await page.goBack();
    assert.deepEqual(await openTabs(page), ["io"]);
  });

  test(`${mode}, a tree opens by keyboard, and a region has its own view`, async (t) => {
    const page = await open(t, regions, { javaScriptEnabled });
    const exchange = page.locator("#region-3");
    const waits = exchange.getByText("MPI_Waitall");
    assert.equal(await waits.isVisible(), false);
    await exchange.locator("summary").first().press("Enter");
    assert.equal(await waits.isVisible(), true);

    await page.click('nav a[href="#mpi"]');
    const calls = page.locator("#mpi-calls");
    assert.ok((await firstCells(calls)).includes("MPI_Comm_split"));
    await calls.getByText("solve", { exact: true }).click();
    assert.ok((await firstCells(calls)).includes("MPI_Waitall"));
    assert.ok(!(await firstCells(calls)).includes("MPI_Comm_split"));
  });
}

test("an address opens the tab and the tree around what it names", async (t) => {
  const page = await open(t, `${regions}#topology`);
  assert.deepEqual(await openTabs(page), ["mpi"]);
  await page.evaluate(() => (location.hash = "region-3"));
  await page.locator("#region-3").getByText("MPI_Waitall").waitFor();
});

test("Expand all opens every row, and then closes them", async (t) => {
  const tree = (await open(t, regions)).locator("#regions");
  await tree.getByRole("button", { name: "Expand all" }).click();
  assert.equal(await tree.locator("details:not([open])").count(), 0);
  await tree.getByRole("button", { name: "Collapse all" }).click();
  assert.equal(await tree.locator("details[open]").count(), 0);
});

test("a table sorts by number, filters, and downloads", async (t) => {
  const page = await open(t, `${uneven}#rank-list`);
  const grid = page.locator("#rank-list");
  const wall = grid.getByRole("button", { name: "Wall" });
  await wall.click();
  assert.deepEqual((await firstCells(grid)).slice(0, 3), ["11", "8", "5"]);
  await wall.click();
  assert.deepEqual((await firstCells(grid)).slice(0, 3), ["0", "3", "6"]);
  assert.equal(await grid.locator("[aria-sort=ascending]").count(), 1);

  assert.match(await csvOf(page, grid), /^Rank,Host,.*\r\n0,node0,7,2,9,/);
  await grid.getByRole("searchbox").fill("NODE3");
  assert.deepEqual(await firstCells(grid), ["12", "13"]);
});

test("the CSV button saves a file", chromiumOnly("Firefox reports no downloads to Playwright"), async (t) => {
  const page = await open(t, `${uneven}#rank-list`);
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#rank-list :text('CSV')")]);
  assert.equal(download.suggestedFilename(), "ranks.csv");
  assert.match(fs.readFileSync(await download.path(), "utf8"), /^Rank,Host,/);
});

test("a chart gives its values under the pointer, and zooms", async (t) => {
  const page = await open(t, `${uneven}#rank-times`);
  const chart = page.locator("#rank-times figure:visible");
  const { x, y, width, height } = await plotBox(chart);
  const barsWidth = () => chart.locator(".marks path").first().evaluate((path) => path.getBoundingClientRect().width);
  const before = await barsWidth();
  await page.mouse.move(x + (5.5 / 14) * width, y + height / 2);
  assert.match(await page.locator(".tip").innerText(), /Rank 5 on node1.*Computation\s*18\.0/s);
  await page.mouse.down();
  await page.mouse.move(x + 0.9 * width, y + height / 2);
  await page.mouse.up();
  assert.ok((await barsWidth()) > 1.5 * before);
  await chart.getByText("Reset zoom").click();
  assert.equal(await barsWidth(), before);
});

test("stripped of style and script, as Jenkins does, it is one long page", async (t) => {
  const bare = fs.readFileSync(regions, "utf8").replace(/<(style|script)>.*?<\/\1>/gs, "");
  const page = await open(t, file("bare.html", bare));
  assert.deepEqual(await openTabs(page), await tabIds(page));
  const bar = page.locator("#rank-times .marks path").first();
  assert.ok((await bar.boundingBox()).height > 50);
  assert.notEqual(await bar.evaluate((path) => getComputedStyle(path).fill), "rgb(0, 0, 0)");
});

test("in print every tab is there", chromiumOnly("Playwright cannot emulate print in Firefox"), async (t) => {
  const page = await open(t, regions);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await openTabs(page), await tabIds(page));
});

test("the page's policy forbids requests", async (t) => {
  const page = await open(t, regions);
  const policy = await page.getAttribute("meta[http-equiv=Content-Security-Policy]", "content");
  assert.match(policy, /^default-src 'none'; script-src 'sha256-[^ ]*';/);
});

const reports = {
  "an IPM log": regions,
  "samples and counters": html("report", example("counters")),
  "call sites and a GPU": html("report", example("mpip/ring.mpiP"), "--one-run", example("nsys")),
  "two runs' samples, with a note and their data": html(
    "report",
    ...["before", "after"].map((name) => example(`perf/spmv-${name}.script.txt.gz`)),
    ...["--note", "Is the gain real?", "--embed-data"],
  ),
  "sampled ranks": html("report", example("perf/halo")),
  "a comparison": html("compare", example("compare/O0"), example("compare/O2")),
  "a scaling study": html("report", example("ipm/scaling")),
};

for (const [name, report] of Object.entries(reports)) {
  test(`${name}: no tab is wider than a phone, and every link leads somewhere`, async (t) => {
    const page = await open(t, report, { viewport: { width: 400, height: 700 } });
    const faults = await page.evaluate(() => {
      const links = [...document.querySelectorAll("a[href^='#']")].map((link) => link.getAttribute("href"));
      const ids = [...document.querySelectorAll("[id]")].map(({ id }) => id);
      const isWide = ({ id }) => {
        location.hash = id;
        return document.documentElement.scrollWidth > document.documentElement.clientWidth;
      };
      return {
        wide: [...document.querySelectorAll(".page")].filter(isWide).map(({ id }) => id),
        dangling: links.filter((link) => !document.getElementById(link.slice(1))),
        repeated: ids.filter((id, place) => ids.indexOf(id) !== place),
      };
    });
    assert.deepEqual(faults, { wide: [], dangling: [], repeated: [] });
  });

  test(`${name}: axe-core finds no fault, in light or dark`, chromiumOnly("it judges the markup"), async (t) => {
    const page = await open(t, report);
    await page.addStyleTag({ content: ".page { display: grid !important }" });
    assert.deepEqual(await accessibilityFaults(page), []);
    await page.emulateMedia({ colorScheme: "dark" });
    assert.deepEqual(await accessibilityFaults(page, ["color-contrast"]), []);
  });
}
