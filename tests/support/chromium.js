import { execFileSync } from "node:child_process";
import { chromium } from "playwright-core";

/** Starts the Chromium on PATH, or the one that $CHROMIUM names. */
export function launch() {
  const name = process.env.CHROMIUM ?? "chromium";
  const found = execFileSync("sh", ["-c", 'command -v "$0"', name], { encoding: "utf8" });
  return chromium.launch({ executablePath: found.trim(), args: ["--disable-gpu", "--disable-quic"] });
}
