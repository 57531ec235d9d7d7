// What a reader does with a finding: follows its link, and copies the summary into a ticket.
import assert from "node:assert/strict";
import { test } from "node:test";
import { html, open } from "../support/browser.js";
import { example, file, run } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";

const log = example("ipm/imbalance.ipm.xml");
const uneven = html("report", log);

/** What marks an element out: its background or that of its row, its outline and its shadow. */
const looks = (element) =>
  [element, element.firstElementChild ?? element]
    .map((part) => getComputedStyle(part))
    .map(({ backgroundColor, outlineStyle, boxShadow }) => [backgroundColor, outlineStyle, boxShadow].join())
    .join();

/** Follows the finding's link, checks that its target is in sight and marked, and gives its text. */
async function follow(page, rule) {
  await page.click('nav a[href="#summary"]');
  const link = page.locator(`#finding-${rule} .basis a`).first();
  const target = page.locator(`[id="${(await link.getAttribute("href")).slice(1)}"]`);
  const before = await target.evaluate(looks);
  await link.click();
  await target.waitFor();
  assert.notEqual(await target.evaluate(looks), before, `${rule} marks nothing`);
  const { y, height } = await target.boundingBox();
  assert.ok(y + height > 0 && y < page.viewportSize().height, `${rule} leads out of sight`);
  return target.textContent();
}

for (const javaScriptEnabled of [true, false])
  test(`${javaScriptEnabled ? "with" : "without"} script, a finding's link marks its chart or row`, async (t) => {
    const page = await open(t, uneven, { javaScriptEnabled });
    assert.match(await follow(page, "rank-imbalance"), /^\s*Time by rank/);
    assert.match(await follow(page, "collective-wait"), /^\s*MPI_Allreduce/);
    assert.match(await follow(page, "inefficient-region"), /^\s*solve/);
  });

test("a finding's link marks the function that it blames", async (t) => {
  const page = await open(t, html("report", example("perf/churn.script.txt.gz")));
  assert.match(await follow(page, "library-time"), /^\s*main/);
});

test('"the caveat below" leads to the caveat, for one run, several runs and a comparison', async (t) => {
  const brief = (name, allocating) =>
    file(name, perfScript([{ stack: "main;malloc@/lib/libc.so.6", count: allocating }, { stack: "main", count: 200 }]));
  const [before, after] = [brief("before.txt", 300), brief("after.txt", 1)];
  for (const args of [["report", before], ["report", "--each", after, before], ["compare", before, after]]) {
    const page = await open(t, html(...args));
    const links = await page.locator(".basis a", { hasText: "the caveat below" }).all();
    assert.equal(links.length, await page.locator(".basis", { hasText: "caveat" }).count());
    assert.ok(links.length);
    for (const link of links) {
      await link.dispatchEvent("click");
      assert.match(await page.locator(":target:visible").innerText(), /Little data/);
    }
  }
});

const markdown = run(["report", "--format", "markdown", log]).stdout;

test("Copy summary puts the Markdown on the clipboard", async (t) => {
  const page = await open(t, uneven, { permissions: ["clipboard-read", "clipboard-write"] });
  await page.getByRole("button", { name: "Copy summary" }).click();
  await page.getByRole("button", { name: "Copied" }).waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), markdown);
});

test("without a clipboard, the Markdown is shown and selected", async (t) => {
  const page = await open(t, uneven);
  await page.evaluate(() => Object.defineProperty(navigator, "clipboard", { value: undefined }));
  await page.getByRole("button", { name: "Copy summary" }).click();
  const text = page.locator("#summary-text");
  await text.waitFor();
  const selected = (/** @type {HTMLTextAreaElement} */ area) =>
    area.value.slice(area.selectionStart, area.selectionEnd);
  assert.equal(await text.evaluate(selected), markdown);
});
