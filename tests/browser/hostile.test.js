// Text from a profile stays text in a page, its charts and its downloads.
import assert from "node:assert/strict";
import test from "node:test";
import { csvOf, html, open } from "../support/browser.js";
import { chromiumOnly, isFirefox } from "../support/launch.js";
import { hostile, plant, planters, plantSite } from "../support/planted.js";

// Browsers parse HTML alike, so the second one reads only the pages of two formats.
const formats = isFirefox ? ["ipm", "perf-script"] : Object.keys(planters);
const inputs = formats.map((format) => plant(format, hostile));
const words = ["--title", hostile.open("title"), "--note", hostile.open("note")];

/** What the planted text would have made, had it been taken for markup. */
function madeByText() {
  const comments = document.createTreeWalker(document, NodeFilter.SHOW_COMMENT);
  const strangers = [...document.querySelectorAll("*")].filter(
    (element) =>
      element.localName === "zq" ||
      element.getAttributeNames().some((name) => /zq|["'<]/.test(name)) ||
      /^(?!data:)\w*:|[<"]/.test(element.getAttribute("href") ?? ""),
  );
  return [...strangers.map((element) => element.outerHTML), comments.nextNode()?.nodeValue ?? []].flat();
}

const pages = [
  ...formats.map((name, i) => ({ name, args: [inputs[i], "--embed-data"] })),
  { name: "all formats side by side", args: ["--each", ...inputs] },
];
for (const { name, args } of pages)
  test(`${name}: the page obeys nothing`, async (t) => {
    const page = await open(t, html("report", ...args, ...words));
    assert.deepEqual(await page.evaluate(madeByText), []);
    assert.ok((await page.locator("main").textContent())?.includes("<zq>"));
    assert.match((await page.locator("h1").textContent()) ?? "", /^=zq\|'"><zq>&lt]]><!--.*title$/);
  });

test("a site's index and programs obey nothing", chromiumOnly("browsers parse HTML alike"), async (t) => {
  const names = plantSite(hostile).map(([name]) => name);
  const lists = names.filter((name) => name.endsWith(".html") && !name.includes("/runs/"));
  assert.ok(lists.length > 1);
  for (const name of lists) assert.deepEqual(await (await open(t, name)).evaluate(madeByText), []);
});

test("a downloaded table holds no formula", async (t) => {
  const page = await open(t, html("report", plant("nsys", hostile)) + "#gpu");
  const csv = await csvOf(page, page.locator("#gpu"));
  assert.match(csv, /'=zq/);
  assert.doesNotMatch(csv, /(^|,)"?=/m);
});
