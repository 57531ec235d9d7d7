// Prints, as JSON, how many seconds Chromium takes to show a report and its slowest tab.
import { pathToFileURL } from "node:url";
import { launch } from "../tests/support/launch.js";

const ROUNDS = 3;
const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/** Runs in the page. A frame has been painted when the next one starts. */
async function measure() {
  const painted = () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  await painted();
  const seconds = { load: performance.now() / 1000, tab: 0 };
  for (const tab of document.querySelectorAll("nav a")) {
    const started = performance.now();
    tab.click();
    await painted();
    seconds.tab = Math.max(seconds.tab, (performance.now() - started) / 1000);
  }
  return { ...seconds, elements: document.querySelectorAll("*").length };
}

const browser = await launch();
const rounds = [];
while (rounds.length < ROUNDS) {
  const page = await browser.newPage();
  await page.goto(pathToFileURL(process.argv[2]).href);
  rounds.push(await page.evaluate(measure));
  await page.close();
}
await browser.close();
const typical = Object.keys(rounds[0]).map((key) => [key, median(rounds.map((round) => round[key]))]);
console.log(JSON.stringify(Object.fromEntries(typical)));
