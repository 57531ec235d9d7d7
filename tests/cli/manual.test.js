// What is installed beside the program stays in step with it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { program, root, run } from "../support/hpcbrief.js";

const terms = (text, heading, pattern) =>
  [...text.split(heading)[1].split("\n\n")[0].matchAll(pattern)].map((match) => match[1]);
const commands = terms(run(["--help"]).stdout, "Commands:", /^ {2}(\w+)/gm);
const helps = new Map(commands.map((name) => [name, run([name, "--help"]).stdout]));
const optionsOf = (name) => terms(helps.get(name), "Options:", /^ {2}... (--[\w-]+)/gm);
const squeezed = (text) => text.replace(/\s/g, "");

test("the manual page says all that --help does, without a warning", () => {
  const { stdout, stderr } = spawnSync("groff", ["-man", "-wmac", "-Tascii", "-P-cbou", `${program}.1`], {
    encoding: "utf8",
  });
  assert.equal(stderr, "");
  assert.ok(commands.length >= 10);
  for (const [name, help] of helps)
    for (const paragraph of help.replace(/^(Usage|Options):/gm, "").split("\n\n"))
      assert.ok(squeezed(stdout).includes(squeezed(paragraph)), `${name}: ${paragraph}`);
});

/** What bash offers for the last of the words. */
function complete(...words) {
  const script = `. packaging/hpcbrief.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
    _hpcbrief "$1" "\${COMP_WORDS[-1]}" "\${COMP_WORDS[-2]}"; echo "\${COMPREPLY[@]}"`;
  const output = execFileSync("bash", ["-c", script, "bash", program, ...words], { cwd: root });
  return output.toString().match(/\S+/g) ?? [];
}

test("bash completes every command, option and format, and leaves files to itself", () => {
  assert.deepEqual(complete(""), commands);
  for (const name of commands) assert.deepEqual(complete(name, "--"), optionsOf(name));
  assert.deepEqual(complete("runs", "--format", ""), ["text", "csv", "json"]);
  assert.deepEqual(complete("check", "--format", "ju"), ["junit"]);
  assert.deepEqual(complete("report", "--from", "ip"), ["ipm"]);
  assert.deepEqual(complete("report", "job"), []);
});

test("the packages have the program's version", () => {
  const version = run(["--version"]).stdout.trim().split(" ")[1];
  for (const name of ["debian/changelog", "conda/recipe.yaml", "spack/package.py"])
    assert.ok(fs.readFileSync(path.join(root, "packaging", name), "utf8").includes(version), name);
});
