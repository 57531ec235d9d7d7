// Starts the system's own browser. Playwright downloads none.
import { execFileSync } from "node:child_process";
import { chromium, firefox } from "playwright-core";

export const isFirefox = process.env.TEST_BROWSER === "firefox";

/** The options of a test that would show nothing new in a second browser, or that cannot run in Firefox.
 * @param {string} reason */
export const chromiumOnly = (reason) => ({ skip: isFirefox && reason });

/** @param {string} name a program on PATH, or its path */
const find = (name) => execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" }).trim();

/** Starts Chromium, or Firefox if $TEST_BROWSER says so. $CHROMIUM and $FIREFOX name other programs. */
export function launch() {
  // This channel drives an unpatched Firefox, through WebDriver BiDi.
  if (isFirefox)
    return firefox.launch({
      channel: "moz-firefox",
      executablePath: find(process.env.FIREFOX ?? "firefox-esr"),
      // Playwright would wait for ever for a page that Back restores from the cache. So Back reloads it.
      firefoxUserPrefs: { "browser.sessionhistory.max_total_viewers": 0 },
    });
  return chromium.launch({
    executablePath: find(process.env.CHROMIUM ?? "chromium"),
    args: ["--disable-gpu", "--disable-quic"],
  });
}
