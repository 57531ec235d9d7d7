// scripts/test and .ci/run install packages, and must leave no service behind.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { root } from "../support/hpcbrief.js";

const listed = fs.readFileSync(path.join(root, "scripts/packages.txt"), "utf8");
const wanted = listed.match(/(?<=^(?!unpack)\w+ +)[a-z]\S*/gm);

// apt only plans here, as for a machine on which nothing is installed.
const options = ["--simulate", "-o", "Dir::State::status=/dev/null", "--no-install-recommends"];
const plan = spawnSync("apt-get", [...options, "install", ...wanted], { encoding: "utf8" });

/** Whether installing the package enables a unit of systemd. Only an installed package can tell. */
function enablesUnit(name) {
  const script = `/var/lib/dpkg/info/${name}.postinst`;
  return fs.existsSync(script) && /deb-systemd-helper.* enable /.test(fs.readFileSync(script, "utf8"));
}

test(
  "no package that a bare machine gets enables a service",
  { skip: plan.status !== 0 && "needs apt's lists" },
  () => {
    const packages = plan.stdout.match(/(?<=^Inst )\S+/gm);
    assert.ok(packages.includes("chromium"));
    const isService = (name) => /^(nginx|man-db|dbus|systemd)$/.test(name) || enablesUnit(name);
    assert.deepEqual(
      packages.filter((name) => name !== "dpkg" && isService(name)),
      [],
    );
  },
);
