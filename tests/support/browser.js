// Opens reports in the browser that launch.js starts. One browser serves a file of tests.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createRequire } from "node:module";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { launch } from "./launch.js";
import { folder, run } from "./hpcbrief.js";

/** @typedef {import("playwright-core").Page} Page */

export const browser = await launch();
after(() => browser.close());

/**
 * Runs a command that writes a page, such as html("report", log), and returns the page's path.
 * @param {...string} args
 */
export function html(...args) {
  const output = path.join(folder(), "report.html");
  run([...args, "-o", output]);
  return output;
}

/**
 * Serves a page on the loopback address until the file's tests end, and returns its URL.
 * @param {string} file
 */
export async function serve(file) {
  const server = http.createServer((_, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(fs.readFileSync(file)),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/report.html`;
}

/**
 * Opens a page for one test, which fails if the page logs an error or asks for anything.
 * Following a link to another local page is allowed.
 * @param {import("node:test").TestContext} test
 * @param {string} file its path, which may end in a #fragment, or a whole URL
 * @param {import("playwright-core").BrowserContextOptions} [options] such as javaScriptEnabled
 * @returns {Promise<Page>}
 */
export async function open(test, file, options = {}) {
  const isServed = file.startsWith("http:");
  const context = await browser.newContext({ offline: !isServed, ...options });
  context.setDefaultTimeout(20_000);
  const page = await context.newPage();
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("request", (request) => {
    const allowed = request.isNavigationRequest() ? /^(file|blob):/ : /^(data|blob):/;
    const isOwn = isServed && request.isNavigationRequest() && new URL(request.url()).host === new URL(file).host;
    if (!isOwn && !allowed.test(request.url())) faults.push(`asked for ${request.url()}`);
  });
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  const [location, fragment] = file.split("#");
  await page.goto(URL.canParse(file) ? file : pathToFileURL(location).href + (fragment ? `#${fragment}` : ""));
  return page;
}

/**
 * Presses a table's CSV button and gives the text. It is read in the page, as Firefox reports no downloads.
 * @param {Page} page
 * @param {import("playwright-core").Locator} panel its first visible table is taken
 * @returns {Promise<string>}
 */
export async function csvOf(page, panel) {
  await page.evaluate(`{
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => create((window.saved = blob));
  }`);
  await panel.locator("button:text('CSV'):visible").first().click();
  return page.evaluate("window.saved.text()");
}

/**
 * Where a chart draws its bars. Browsers disagree on the box of a nested <svg>, so a grid line tells.
 * @param {import("playwright-core").Locator} chart
 */
export async function plotBox(chart) {
  const axis = chart.locator("g > line").first();
  const { x, y, width } = await axis.evaluate((line) => line.getBoundingClientRect().toJSON());
  return { x, y: y - 170, width, height: 170 };
}

/**
 * By how many pixels the page is wider than its window. Firefox's scroll bar takes some of the window.
 * @param {Page} page
 */
export const overflow = (page) =>
  page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");

/**
 * What axe-core finds wrong with the visible part of the page, a line for each rule.
 * @param {Page} page
 * @param {string[]} [runOnly] the rules to check; all unless given
 * @returns {Promise<string[]>}
 */
export async function accessibilityFaults(page, runOnly) {
  if (!(await page.evaluate("'axe' in window"))) {
    const source = createRequire(import.meta.url).resolve("axe-core/axe.min.js");
    await page.evaluate(fs.readFileSync(source, "utf8"));
  }
  const options = JSON.stringify({ resultTypes: ["violations"], runOnly });
  return page.evaluate(`axe.run(${options}).then(({ violations }) =>
    violations.map((fault) => fault.id + ": " + fault.nodes[0].html.slice(0, 200)))`);
}
