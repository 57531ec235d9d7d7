import assert from "node:assert/strict";
import { test } from "node:test";
import { accessibilityFaults, open } from "../support/browser.js";
import { file } from "../support/hpcbrief.js";

test("the accessibility check finds a picture without words", async (t) => {
  const page = await open(t, file("page.html", "<!DOCTYPE html><img src='data:,'>"));
  assert.match((await accessibilityFaults(page)).join(), /image-alt/);
});
