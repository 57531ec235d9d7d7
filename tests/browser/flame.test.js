// The Call stacks page.
import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, html, open } from "../support/browser.js";
import { file, near } from "../support/hpcbrief.js";
import { perfScript } from "../support/perf.js";

const MARKUP = "</title><img src=x>";
const script = perfScript([
  { stack: "main;solve;dot", count: 100 },
  { stack: "main;solve;solve;dot", count: 20 },
  { stack: "main;setup;dot", count: 20, tid: 101 },
  { stack: "main;setup;tiny", count: 1, tid: 101 },
  { stack: `main;setup;${MARKUP}`, count: 19, tid: 101 },
  { stack: "main;MPI_Wait@/lib/libmpi.so", count: 40 },
]);
const report = html("report", file("app.txt", script));

/** @param {import("playwright-core").Page} page */
function graphOf(page) {
  const figure = page.locator(".flame:visible");
  /** @param {string} name */
  const frame = (name) =>
    figure
      .locator("svg svg")
      .filter({ has: page.locator("title", { hasText: name }) })
      .first()
      .locator("rect");
  /** @param {string} name */
  const share = async (name) =>
    ((await frame(name).boundingBox())?.width ?? 0) / ((await figure.locator(".frames").boundingBox())?.width ?? 0);
  return {
    figure,
    frame,
    share,
    search: figure.getByRole("searchbox"),
    reset: figure.getByRole("button", { name: "Reset" }),
  };
}

test("a click zooms in, and Reset out again", async (t) => {
  const { figure, frame, share, reset } = graphOf(await open(t, `${report}#stacks`));
  near(await share("setup"), 0.2, 0.005);
  await frame("setup").click({ position: { x: 200, y: 8 } });
  near(await share("setup"), 1, 0.005);
  near(await share("tiny"), 1 / 40, 0.005);
  assert.ok(await figure.locator("text", { hasText: "tiny" }).isVisible());
  assert.ok(await frame("MPI_Wait").isHidden());
  assert.equal(await figure.locator("text", { hasText: "<img" }).textContent(), MARKUP);
  await reset.click();
  near(await share("solve"), 0.6, 0.005);
  assert.ok(await reset.isDisabled());
});

test("a search gives the matched share, counting each sample once", async (t) => {
  const { figure, search, reset } = graphOf(await open(t, `${report}#stacks`));
  for (const [wanted, said] of [
    ["SOLVE", "Matched: 60.0\u00a0%"],
    ["(", "No match"],
    ["dot", "Matched: 70.0\u00a0%"],
  ]) {
    await search.fill(wanted);
    assert.equal(await figure.locator("output").textContent(), said);
  }
  assert.equal(await figure.locator(".match").count(), 3);
  await reset.click();
  assert.deepEqual([await search.inputValue(), await figure.locator(".match").count()], ["", 0]);
});

test("the keyboard walks and zooms", async (t) => {
  const page = await open(t, `${report}#stacks`);
  const { figure, share } = graphOf(page);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "Enter"]) await figure.locator(".frames").press(key);
  assert.match(await figure.locator(".flame-bar span").innerText(), /^setup: 20/);
  near(await share("setup"), 1, 0.005);
  await page.keyboard.press("Escape");
  near(await share("setup"), 0.2, 0.005);
  assert.deepEqual(await accessibilityFaults(page), []);
});

test("without script, each thread's graph and the trees can be read", async (t) => {
  const page = await open(t, `${report}#stacks`, { javaScriptEnabled: false });
  const { figure, share } = graphOf(page);
  assert.ok(await figure.locator("text", { hasText: "MPI_Wait" }).isVisible());
  await page.locator("#flame-graph label", { hasText: "Thread 101" }).click();
  near(await share("setup"), 1, 0.005);
  const dot = page.locator("#calls-up details").first();
  await dot.locator("summary").first().click();
  assert.match(await dot.innerText(), /dot.*70.*solve.*60.*setup.*10/s);
});

test("a hot function opens to its callers and callees", async (t) => {
  const page = await open(t, `${report}#functions`);
  const dot = page.locator('#functions details[id^="function-"]').first();
  await dot.locator("summary").first().click();
  assert.match(await dot.locator('[data-name="callers"]').innerText(), /solve.*60.*setup.*10/s);
});

test("in a zoomed graph, a search gives the share of what is shown", async (t) => {
  const { figure, frame, search } = graphOf(await open(t, `${report}#stacks`));
  await search.fill("dot");
  await frame("setup").click({ position: { x: 200, y: 8 } });
  assert.equal(await figure.locator("output").textContent(), "Matched: 50.0\u00a0% within setup");
});

test("in a graph taller than the window, the selected frame stays in view", async (t) => {
  const chain = [...Array(45).keys()].map((depth) => `f${depth}`).join(";");
  const deep = perfScript([{ stack: `main;${chain}`, count: 60 }, { stack: "main;shallow", count: 40 }]);
  const viewport = { width: 900, height: 400 };
  const page = await open(t, `${html("report", file("app.txt", deep))}#stacks`, { viewport });
  const { figure } = graphOf(page);
  const isInView = () =>
    figure.evaluate((graph) => {
      const { top, bottom } = graph.querySelector(".current rect").getBoundingClientRect();
      return top >= graph.querySelector(".flame-bar").getBoundingClientRect().bottom - 3 && bottom <= innerHeight;
    });
  await figure.locator(".frames").focus();
  for (const [key, times] of [["ArrowDown", 40], ["Enter", 1], ["ArrowUp", 25], ["Escape", 1]]) {
    for (let i = 0; i < times; i++) await page.keyboard.press(key);
    assert.ok(await isInView(), `after ${key}`);
  }
});

test("a search survives a reload and Back, until it is reset", async (t) => {
  const page = await open(t, `${report}#stacks`);
  const { figure, search, reset } = graphOf(page);
  await search.fill("dot");
  for (const comeBack of [() => page.reload(), () => page.goto("about:blank").then(() => page.goBack())]) {
    await comeBack();
    assert.equal(await search.inputValue(), "dot");
    assert.equal(await figure.locator("output").textContent(), "Matched: 70.0\u00a0%");
  }
  await reset.click();
  assert.equal(new URL(page.url()).search, "");
});

test("at 400 px a function's figure stands beside its name, under its own heading", async (t) => {
  const viewport = { width: 400, height: 700 };
  const page = await open(t, `${report}#functions`, { viewport, javaScriptEnabled: false });
  const boxes = async (row) => Promise.all((await row.locator("> span").all()).map((cell) => cell.boundingBox()));
  const row = page.locator("#function-tree .rows .row").first();
  const figure = await row.locator(".main").boundingBox();
  assert.ok(figure.x + figure.width <= 400);
  const headings = await boxes(page.locator("#function-tree .head").first());
  assert.deepEqual((await boxes(row)).map(({ x }) => x), headings.map(({ x }) => x));
});

test("at 400 px the shares of a function's callers, and of two runs' calls, are on the screen", async (t) => {
  const viewport = { width: 400, height: 700 };
  const isOnScreen = (cell) =>
    cell.getBoundingClientRect().right <= cell.closest(".panel > .grid").getBoundingClientRect().right;
  const page = await open(t, `${report}#function-1`, { viewport });
  assert.ok(await page.locator('#function-1 [data-name="callers"] td.main').first().evaluate(isOnScreen));
  const other = file("other.txt", `${script}\n`);
  const both = await open(t, `${html("report", "--each", file("app.txt", script), other)}#calls-down`, { viewport });
  assert.ok(await both.locator("#calls-down .rows .row").first().locator(".main").nth(1).evaluate(isOnScreen));
});

test("the heading names the profiler, and not the format of its file", async (t) => {
  assert.match(await (await open(t, report)).locator("header").innerText(), /measured by perf record/);
  const folded = await open(t, html("report", file("app.folded", "main;solve 90\nmain;setup 10\n")));
  assert.match(await folded.locator("header").innerText(), /measured by a stack sampler/);
});
