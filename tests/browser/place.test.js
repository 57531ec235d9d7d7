// Working with tables and charts: what is filtered, sorted and chosen stays so, and stays in view.
import assert from "node:assert/strict";
import { test } from "node:test";
import { csvOf, html, open, plotBox, serve } from "../support/browser.js";
import { example, file } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";
import { chromiumOnly } from "../support/launch.js";
import { perfScript } from "../support/perf.js";
import { scheduled } from "../support/schedule.js";

const regions = html("report", example("ipm/regions-and-io.ipm.xml"));
const ranks = html("report", ipmFile(48, (rank) => ({ wall: 9 + ((rank * 5) % 48) })));
const listed = html("report", ipmFile(14, (rank) => ({ wall: 9 + ((rank * 5) % 14) })));
const leaves = [...Array(150).keys()].map((i) => ({ stack: `main;${i % 3 ? "solve" : "vfs_write"};f${i}`, count: 3 }));
const deep = html("report", file("app.txt", perfScript(leaves)));

const names = (grid) => grid.locator("tbody tr:visible > :first-child").allTextContents();
const download = async (page, panel) => (await csvOf(page, panel)).trim().split("\r\n");

test("a filter counts, takes several words and exact names, and its CSV has only the matches", async (t) => {
  const page = await open(t, `${listed}#rank-list`);
  const panel = page.locator("#rank-list");
  for (const [text, said] of [
    ["1", "9 of 14 rows match."],
    ["nothing", "No row matches."],
    ['node1 "5"', "1 of 14 rows matches."],
    ['"node1"', "4 of 14 rows match."],
  ]) {
    await panel.getByRole("searchbox").fill(text);
    assert.equal(await panel.locator("output").textContent(), said);
  }
  const lines = await download(page, panel);
  assert.deepEqual(lines.map((line) => line.split(",")[0]), ["Rank", "4", "5", "6", "7"]);
});

test("a CSV has units, the ranks beside Least and Most, and the region", async (t) => {
  const page = await open(t, `${regions}#mpi-calls`);
  const panel = page.locator("#mpi-calls");
  await panel.getByText("solve", { exact: true }).click();
  const [headings, first] = await download(page, panel);
  assert.match(headings, /\(B\).*Least \(s\),Rank[^,]*,Most \(s\),Rank[^,]*,Region$/);
  assert.match(first, /,\d,[\d.e-]+,\d,solve$/);
});

test("filter, sort and scroll position survive Back and a reload", async (t) => {
  const page = await open(t, `${listed}#rank-list`);
  const panel = page.locator("#rank-list");
  await panel.getByRole("searchbox").fill("node1");
  await panel.getByRole("button", { name: "Wall" }).click();
  const shown = await names(panel);
  assert.deepEqual(shown, ["5", "7", "4", "6"]);
  await page.evaluate(() => scrollTo(0, 123));
  await page.locator('nav a[href="#about"]').dispatchEvent("click");
  await page.locator("#about").waitFor();
  for (const step of ["goBack", "reload"]) {
    await page[step]();
    await page.waitForFunction(() => Math.round(scrollY) === 123, null, { polling: 50 });
    assert.deepEqual(await names(panel), shown);
    assert.equal(await panel.getByRole("searchbox").inputValue(), "node1");
  }
});

test("a view survives a reload, and a link to a call shows one region in every panel", async (t) => {
  const page = await open(t, `${regions}#mpi`);
  const chosen = () =>
    page
      .locator('#mpi [data-group="region"] > label > :checked')
      .evaluateAll((all) => [...new Set(all.map((button) => button.parentElement.textContent))]);
  await page.locator("#mpi-calls").getByText("solve", { exact: true }).click();
  await page.reload();
  assert.deepEqual(await chosen(), ["solve"]);
  await page.evaluate(() => (location.hash = document.querySelector('[id^="call-"]').id));
  await page.locator("tr:target").waitFor();
  assert.deepEqual(await chosen(), ["Whole run"]);
});

for (const [where, locate] of [
  ["from file://", (page) => page],
  ["over HTTP", serve],
])
  test(`${where}, a panel with nothing in the chosen region says so, and does not show the whole run`, async (t) => {
    const page = await open(t, `${await locate(html("report", example("ipm/healthy.ipm.xml")))}#mpi`);
    await page.locator("#mpi-calls").getByText("Outside regions", { exact: true }).click();
    assert.equal(await page.locator("#topology figure:visible").count(), 0);
    assert.match(await page.locator("#topology .view:visible").innerText(), /nothing of this kind/);
  });

test("a row without an id offers a link that leads back to it", async (t) => {
  const page = await open(t, `${regions}#mpi`);
  const row = page.locator("#mpi tbody.rows tr:not([id]):visible").nth(3);
  await row.hover();
  const text = await row.textContent();
  await page.goto(await row.locator(".row-link").getAttribute("href"));
  assert.equal(await page.locator(".linked:visible").textContent(), text);
});

for (const width of [1200, 400])
  test(`at ${width} px the headings and the first column stay in view`, async (t) => {
    const page = await open(t, `${deep}#functions`, { viewport: { width, height: 600 } });
    await page.locator("#function-tree > .grid > :is(.fits, .overflows)").waitFor();
    await page.evaluate(() => {
      document.querySelector("#function-tree .scroll").scrollLeft = 200;
      scrollTo(0, 1000);
    });
    const isPinned = () => {
      const name = document.querySelector("#function-tree .rows .row > *").getBoundingClientRect();
      return Math.abs(document.querySelector("#function-tree .head").getBoundingClientRect().top) < 2 && name.left > 0;
    };
    assert.ok(await page.waitForFunction(isPinned));
  });

test("a caller without time of its own is listed and opens, and a cut table says so", async (t) => {
  const panel = (await open(t, `${deep}#functions`)).locator("#function-tree");
  const filter = panel.getByRole("searchbox").first();
  await filter.fill("absent");
  assert.match(await panel.locator("output").first().textContent(), /^No row matches\. This table leaves out/);
  await filter.fill("vfs_write");
  await panel.locator("summary:visible").click();
  assert.match(await panel.locator('[data-name="callers"]:visible').innerText(), /main/);
});

test("a chart gives its values to the keyboard", async (t) => {
  const page = await open(t, `${ranks}#rank-times`);
  const canvas = page.locator("#rank-times .canvas:visible");
  for (let i = 0; i < 3; i++) await canvas.press("ArrowRight");
  assert.match(await page.locator(".tip:visible").innerText(), /^Rank 2 /);
});

test("the arrow keys keep a zoom, and stay inside it", async (t) => {
  const page = await open(t, `${await serve(ranks)}?rank-times.zoom=0.25-0.3125#rank-times`);
  const seen = [];
  for (const key of ["ArrowRight", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight"]) {
    await page.locator("#rank-times .canvas:visible").press(key);
    seen.push(Number((await page.locator(".tip:visible").innerText()).match(/^Rank (\d+)/)[1]));
  }
  assert.deepEqual(seen, [12, 12, 13, 14, 14]);
  assert.equal(await page.locator("#rank-times .zoomed").count(), 1);
});

test("a chart gives its values to a touch", chromiumOnly("Playwright cannot tap in Firefox"), async (t) => {
  const page = await open(t, `${ranks}#rank-times`, { hasTouch: true });
  const { x, y, width, height } = await plotBox(page.locator("#rank-times figure:visible"));
  await page.touchscreen.tap(x + (20.5 / 48) * width, y + height / 2);
  await page.locator(".tip:visible", { hasText: "Rank 20 " }).waitFor();
});

test("a zoomed chart keeps labels on its axis, and Reset zoom lies below it", async (t) => {
  const page = await open(t, `${ranks}#rank-times`);
  const chart = page.locator("#rank-times figure:visible");
  const { x, y, width, height } = await plotBox(chart);
  await page.mouse.move(x + (21.1 / 48) * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + (22.9 / 48) * width, y + height / 2);
  await page.mouse.up();
  assert.deepEqual(await chart.locator(".zoom-tick").allTextContents(), ["Rank 22 on node5", "Rank 21 on node5"]);
  assert.ok((await chart.getByText("Reset zoom").boundingBox()).y > y + height);
});

test("the last label of a zoomed chart stays inside the chart", async (t) => {
  const page = await open(t, `${ranks}#rank-times`);
  const chart = page.locator("#rank-times figure:visible");
  const { x, y, width, height } = await plotBox(chart);
  await page.mouse.move(x + (21.1 / 48) * width, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + (22.1 / 48) * width, y + height / 2);
  await page.mouse.up();
  const rightOf = (part) => part.evaluate((element) => element.getBoundingClientRect().right);
  assert.ok((await rightOf(chart.locator(".zoom-tick", { hasText: "Rank 22" }))) <= (await rightOf(chart)) + 1);
});

test("rows of no weight are left out, and IPM's name for the rest of the run is not shown", async (t) => {
  const stacks = [
    { stack: "__libc_start_main@/lib/libc.so.6;main;solve", count: 995 },
    { stack: "__libc_start_main@/lib/libc.so.6;main;log_step;format_line;put_digit", count: 5 },
  ];
  const page = await open(t, html("report", file("app.txt", perfScript(stacks))));
  const firstCells = (name) => page.locator(`[data-name="${name}"] tbody tr > :first-child`).allTextContents();
  assert.deepEqual(await firstCells("categories"), ["Binary"]);
  assert.deepEqual(await firstCells("modules"), ["app"]);
  const functions = await page.locator('#function-tree [id^="function-"]').evaluateAll((rows) =>
    rows.map((row) => row.querySelector("span").textContent));
  assert.deepEqual(functions.sort(), ["__libc_start_main", "main", "put_digit", "solve"]);
  assert.doesNotMatch(await (await open(t, regions)).locator("body").textContent(), /ipm_noregion/);
});

test("a comparison calls the rest of the run what the other tabs call it", async (t) => {
  const page = await open(t, html("compare", example("ipm/healthy.ipm.xml"), example("ipm/imbalance.ipm.xml")));
  assert.match(await page.locator("#changed-regions").textContent(), /Outside regions/);
  assert.doesNotMatch(await page.locator("body").textContent(), /ipm_noregion/);
});

test("a function with 1 % of the time opens to its callers, though 30 others have more", async (t) => {
  const hotter = [...Array(30).keys()].map((i) => ({ stack: `main;f${i}`, count: 32 }));
  const stacks = [...hotter, { stack: "main;exchange;pack", count: 15 }];
  const page = await open(t, `${html("report", file("app.txt", perfScript(stacks)))}#functions`);
  await page.locator("#function-tree summary", { hasText: "pack" }).click();
  assert.match(await page.locator('[data-name="callers"]:visible').innerText(), /exchange/);
});

test("a mostly blank column says why", async (t) => {
  const page = await open(t, `${html("report", example("counters"))}#counters`);
  assert.match(await page.locator('[data-name="counters"]').textContent(), /A blank under Total means .* not counted/);
  const tree = (await open(t, `${html("report", example("mpip/ring.mpiP"))}#call-sites`)).locator("#call-sites");
  assert.match(await tree.innerText(), /A blank under Mean size means that the call moves no data/);
});

test("a thread that a finding names keeps its row, though its computation is average", async (t) => {
  const faulting = ["run", 6, "main;fill;asm_exc_page_fault@kernel"];
  const threads = [...Array(40).keys()].map((i) => ({
    steps: [["run", 4 + i / 20, "main;solve"], ...(i === 20 ? [faulting] : [])],
  }));
  const page = await open(t, html("report", file("app.txt", scheduled(threads, { period: 0.02, switches: false }))));
  assert.match(await page.locator("#finding-page-faults").innerText(), /thread 520/);
  const workers = page.locator('[data-name="workers"] tbody tr');
  assert.equal(await workers.count(), 17);
  assert.equal(await workers.filter({ has: page.locator("td:text-is('520')") }).count(), 1);
});

test("a short region that a finding names keeps its row", async (t) => {
  const steps = [...Array(70).keys()].map((i) => ({ label: `step${i}`, wall: 0.5 }));
  const waiting = [{ name: "MPI_Barrier", seconds: 12 }];
  const log = ipmFile(32, (rank) => ({
    wall: 48,
    calls: rank === 5 ? [] : waiting,
    regions: [...steps, { label: "dump", wall: rank === 5 ? 12 : 0.01 }],
  }));
  const page = await open(t, html("report", log));
  assert.match(await page.locator("#finding-rank-imbalance").innerText(), /dump/);
  for (const table of ["region_times", "regions"])
    assert.match(await page.locator(`[data-name="${table}"]`).textContent(), /dump/, table);
});

test("a rank that a finding names keeps its row in the tree, though its computation is average", async (t) => {
  const log = ipmFile(400, (rank) => ({ wall: 10 + rank / 1000, gbyte: rank === 201 ? 30 : 1 }));
  const page = await open(t, html("report", log));
  assert.match(await page.locator("#finding-memory-imbalance").textContent(), /rank 201/i);
  assert.match(await page.locator('[data-name="categorization"]').textContent(), /rank 201/i);
});
