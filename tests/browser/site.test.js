// The site from file://, and below a sub-path of a web server on the loopback address.
import assert from "node:assert/strict";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { after, test } from "node:test";
import { accessibilityFaults, browser, open, overflow } from "../support/browser.js";
import { database } from "../support/centre.js";
import { folder, run } from "../support/hpcbrief.js";

const JENKINS = "sandbox allow-same-origin; default-src 'none'; img-src 'self'; style-src 'self'";

const halo = [...Array(9).keys()].map((i) => ({ wall: i < 8 ? 1000 + i : 1500 }));
const others = [{ ranks: 4, wall: 600 }, ...Array(200).fill({ command: "./lmp", ranks: 1, wall: 9 })];
const site = folder();
run(["site", "--db", database([{ command: "./wrf", username: "dara" }, ...halo, ...others]), "-o", site]);

const TYPES = { ".html": "text/html", ".svg": "image/svg+xml", ".json": "application/json" };

/** Serves the site below /hpc/reports/, and with Jenkins' policy below /jenkins/. */
function serve(request, response) {
  const { pathname } = new URL(request.url, "http://localhost");
  const [, prefix, rest] = pathname.match(/^\/(hpc\/reports|jenkins)\/(.*)/) ?? [];
  const name = path.join(site, rest || "index.html");
  if (!prefix || !fs.existsSync(name)) return response.writeHead(404).end();
  const policy = prefix === "jenkins" ? { "Content-Security-Policy": JENKINS } : {};
  response.writeHead(200, { "Content-Type": TYPES[path.extname(name)], ...policy }).end(fs.readFileSync(name));
}

const listener = http.createServer(serve).listen(0, "127.0.0.1");
await once(listener, "listening");
after(() => listener.close().closeAllConnections());
const server = `http://127.0.0.1:${listener.address().port}`;

/** Opens a page of the server, and fails the test if anything is missing or lies outside `base`. */
async function visit(t, base) {
  const page = await browser.newPage();
  const faults = [];
  page.on("response", (response) => response.status() >= 400 && faults.push(response.url()));
  page.on("request", (request) => request.url().startsWith(base) || faults.push(request.url()));
  t.after(() => page.close().then(() => assert.deepEqual(faults, [])));
  await page.goto(base);
  return page;
}

/** Waits for the page with that title, or fails. In Firefox, a click does not wait for its link to load. */
async function arrival(page, title) {
  await page.locator(`h1:text-is('${title}')`).waitFor();
  await page.waitForLoadState();
}

/** From the index to a program, to its regression, and back. */
async function tour(page) {
  await page.click("#most-lost a:text('halo')");
  await arrival(page, "halo");
  assert.ok(await page.locator("#trends circle[r='6']").isVisible());
  await page.click("#regressions a:text('job9')");
  await arrival(page, "job9");
  await page.click("header a:text('All runs')");
  await arrival(page, "Profiled runs");
}

test("the site works from file://", async (t) => tour(await open(t, `${site}/index.html`)));

test("the site works below a sub-path of a web server", async (t) => {
  const page = await visit(t, `${server}/hpc/reports/`);
  await tour(page);
  await page.goto(`${server}/hpc/reports/programs/halo.svg`);
  assert.equal(await page.locator("text").first().textContent(), "halo");
});

test("under Jenkins' policy it is a plain page with every run and chart", async (t) => {
  const page = await visit(t, `${server}/jenkins/`);
  assert.equal(await page.locator("button").count(), 0);
  assert.equal(await page.locator("#all-runs tbody tr:visible").count(), 211);
  await tour(page);
});

test("sorting and filtering reach the rows that are out of view", async (t) => {
  const page = await open(t, `${site}/index.html`);
  await page.click("nav a:text('Runs')");
  const [panel, rows] = [page.locator("#all-runs"), page.locator("#all-runs tbody tr:visible")];
  assert.equal(await rows.count(), 200);
  await panel.locator("[type=search]").fill("dara");
  assert.deepEqual(await rows.locator("a").allInnerTexts(), ["job0", "wrf"]);
  await panel.locator("[type=search]").fill("");
  await panel.locator("[data-key=lost_core_hours] button").click();
  assert.match(await rows.first().innerText(), /^job0\s/);
  await panel.locator("[type=checkbox]").uncheck();
  assert.equal(await rows.count(), 211);
});

test("a program's page is accessible, fits a phone, and its points lead to runs", async (t) => {
  const page = await open(t, `${site}/programs/halo.html`, { viewport: { width: 400, height: 800 } });
  assert.deepEqual(await accessibilityFaults(page), []);
  assert.equal(await overflow(page), 0);
  await page.locator("#setup-1 svg a").first().click();
  await arrival(page, "job1");
});

for (const [where, start] of [
  ["from file://", (t) => open(t, `${site}/index.html`)],
  ["over HTTP", (t) => visit(t, `${server}/hpc/reports/`)],
])
  test(`${where}, the list keeps its filter after Back and after "All runs"`, async (t) => {
    const page = await start(t);
    await page.click("nav a:text('Runs')");
    await page.locator("#all-runs [type=search]").fill('"halo"');
    const toAllRuns = () => page.click("header a:text('All runs')");
    const byWayOfProgram = async () => {
      await page.click("header a:text('Its other runs')");
      await page.locator("#all-runs").waitFor({ state: "attached" });
      await page.waitForLoadState();
      await toAllRuns();
    };
    for (const comeBack of [() => page.goBack(), toAllRuns, byWayOfProgram]) {
      await page.click("#all-runs a:text-is('job9')");
      await arrival(page, "job9");
      await comeBack();
      await page.locator("#all-runs output:text('10 of 211 rows match.')").waitFor();
      assert.equal(await page.locator("#all-runs tbody tr:visible").count(), 10);
    }
  });

test("a run's copied summary leaves out the links to the site's other pages", async (t) => {
  const page = await open(t, path.join(site, "runs", fs.readdirSync(path.join(site, "runs"))[0]));
  const summary = await page.locator("#summary-text").inputValue();
  assert.match(summary, /measured by IPM/);
  assert.doesNotMatch(summary, /All runs|other runs/);
});

test("on a phone, a run's name and its lost core-hours are on the screen together", async (t) => {
  const page = await open(t, `${site}/index.html#all-runs`, { viewport: { width: 400, height: 700 } });
  await page.locator("#all-runs .overflows").waitFor();
  const heading = page.locator("#all-runs [data-key=lost_core_hours]");
  const [name, lost] = [await page.locator("#all-runs tbody td").first().boundingBox(), await heading.boundingBox()];
  assert.ok(name.x >= 0 && name.x + name.width <= lost.x + 1 && lost.x + lost.width <= 400);
  assert.ok(name.height < 40);
});

test("the list of runs says why a trend is blank", async (t) => {
  const small = folder();
  run(["site", "--db", database(halo), "-o", small]);
  const page = await open(t, `${small}/index.html#runs`);
  assert.match(await page.locator("#all-runs").innerText(), /A blank under Trend means that there are too few/);
});
