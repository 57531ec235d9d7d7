// The commands that pages and the manual suggest stand in one place, and work for an ordinary user.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { example, report, root, run } from "../support/hpcbrief.js";
import { bin, compile, sampling, sh, workplace } from "../support/recording.js";

const read = (name) => fs.readFileSync(path.join(root, name), "utf8");
const sayings = new Map(
  [...read("templates/words/commands.xml").matchAll(/<say key="(.*?)">(.*?)<\/say>/gs)].map((m) => [m[1], m[2]]),
);

const expanded = (key) => sayings.get(key).replace(/<with\s+key="(.*?)"\/>/g, (_, piece) => expanded(piece));

/** A command as a page words it, for ./app on so many ranks. */
const worded = (key, ranks) =>
  expanded(key)
    .replace(/<if\s+has="(\w+)">(.*?)<\/if>/gs, (_, blank, text) => (blank === "ranks" && ranks ? text : ""))
    .replace(/<unless\s+has="ranks">(.*?)<\/unless>/gs, (_, text) => (ranks ? "" : text))
    .replace(/<.*?>/gs, "")
    .replaceAll("{ranks}", `${ranks}`)
    .replace(/\s+/g, " ")
    .trim();

const keys = [...sayings.keys()].filter((key) => key.startsWith("command."));

test("the guide lists exactly the commands that pages suggest, and no page words its own", () => {
  const table = read("docs/guide.md").split("## The commands that a report suggests")[1];
  assert.deepEqual(
    [...table.matchAll(/\| `(.*)` \|/g)].map((m) => m[1]).sort(),
    keys.map((key) => worded(key, 4)).sort(),
  );
  const own = /<code>(hpcbrief run|perf (record|stat) |rocprofv3 |nsys profile|maqao oneview -R1)|LD_PRELOAD=/;
  const files = fs.readdirSync(path.join(root, "templates/words")).filter((name) => name !== "commands.xml");
  assert.deepEqual(
    files.filter((name) => own.test(read(`templates/words/${name}`))),
    [],
  );
});

test("a page names the user's own command, and gets IPM's settings to every node", () => {
  const textOf = (name) => run(["report", "--format", "markdown", example(name)]).stdout;
  assert.match(textOf("ipm/healthy.ipm.xml"), /`hpcbrief run -- mpirun -n 8 \S*halo -w 2000 -i 20 -n 2048`/);
  assert.match(textOf("perf/halo"), /libipmf.*`mpirun -n 4 env IPM_LOG=full LD_PRELOAD=libipm\.so \.\/halo`/);
  const plain = run(["report", "--format", "text", example("perf/halo")]).stdout;
  assert.match(plain, /^ +mpirun -n 4 env IPM_LOG=full LD_PRELOAD=libipm\.so \.\/halo$/m);
});

compile("cc", "job.c", "job", "-fopenmp");
const env = { OMPI_MCA_rmaps_base_oversubscribe: "1", PRTE_MCA_rmaps_default_mapping_policy: ":oversubscribe" };

/** Runs commands in a folder that has an ./app, and gives that folder. */
function tryOut(commands) {
  const cwd = workplace();
  fs.writeFileSync(path.join(cwd, "app"), `#!/bin/sh\nexec ${bin}/job brief\n`, { mode: 0o755 });
  sh(`set -e\n${commands}`, { cwd, env });
  return cwd;
}

for (const key of keys.filter((each) => /^(hpcbrief|perf) /.test(worded(each))))
  test(`${key} runs, alone and under mpirun`, sampling, () => {
    for (const command of new Set([worded(key), worded(key, 2)])) {
      const cwd = tryOut(key === "command.try-counters" ? `${command} 2>&1 | grep cycles` : command);
      if (key.includes("run")) assert.match(fs.readFileSync(path.join(cwd, "app.html"), "utf8"), /relax/);
      if (key === "command.perf-stat") assert.ok(report(cwd).metrics.wall_seconds > 0);
    }
  });

test("the manual's recipes for perf record work, and give call stacks", sampling, () => {
  const section = read("docs/perf.md").split(/^## /m)[1];
  const recipes = section.match(/(^ {4}.*\n)+/gm).filter((block) => block.includes("perf record"));
  assert.equal(recipes.length, 2);
  for (const recipe of recipes) {
    const cwd = tryOut(recipe);
    const page = fs.readdirSync(cwd).find((name) => name.endsWith(".html"));
    assert.match(fs.readFileSync(path.join(cwd, page), "utf8"), /__libc_start/);
  }
  for (const page of ["docs/formats.md", "docs/counters.md"])
    for (const [, recipe] of read(page).matchAll(/`(perf record [^`]*\.\/app)`/g)) tryOut(recipe);
});
