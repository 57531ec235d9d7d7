// Renews the README's picture. In the project's root: scripts/demo && node scripts/picture.js
import { pathToFileURL } from "node:url";
import { launch } from "../tests/support/launch.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1200, height: 756 } });
await page.goto(pathToFileURL("build/demo/imbalance.html").href);
await page.screenshot({ path: "docs/summary.png" });
await browser.close();
