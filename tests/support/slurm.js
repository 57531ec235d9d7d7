// A Slurm of one node that belongs to the tests' user. It runs from the packages that
// scripts/provide unpacks, so that nothing is installed as a service.
import fs from "node:fs";
import net from "node:net";
import os from "node:os";
import path from "node:path";
import { once } from "node:events";
import { setTimeout } from "node:timers/promises";
import { root } from "./hpcbrief.js";
import { sh, start, workplace } from "./recording.js";

const unpacked = path.join(root, "build/unpacked/usr");
export const hasSlurm = fs.existsSync(path.join(unpacked, "bin/srun"));

async function freePort() {
  const server = net.createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

async function configuration(cwd, plugins) {
  const name = sh("id -un").stdout.trim();
  const host = os.hostname().split(".")[0];
  return `ClusterName=test
SlurmctldHost=${host}(127.0.0.1)
SlurmctldPort=${await freePort()}
SlurmdPort=${await freePort()}
SlurmUser=${name}
SlurmdUser=${name}
AuthInfo=socket=${cwd}/munge.socket
PluginDir=${plugins}
StateSaveLocation=${cwd}/state
SlurmdSpoolDir=${cwd}/spool
SlurmctldPidFile=${cwd}/slurmctld.pid
SlurmdPidFile=${cwd}/slurmd.pid
ProctrackType=proctrack/pgid
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SlurmdParameters=config_overrides
ReturnToService=2
NodeName=${host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
`;
}

/** Calls `use` with the environment in which srun and sbatch work, and then stops the daemons. */
export async function withSlurm(use) {
  const cwd = workplace();
  fs.cpSync(unpacked, path.join(cwd, "usr"), {
    recursive: true,
    verbatimSymlinks: true,
    filter: (name) => !name.endsWith("/share"),
  });
  const find = (folder, pattern) =>
    path.join(
      cwd,
      folder,
      fs.readdirSync(path.join(cwd, folder)).find((name) => pattern.test(name)),
    );
  const plugins = path.join(find("usr/lib", /-linux-/), "slurm-wlm");
  const env = {
    SLURM_CONF: path.join(cwd, "slurm.conf"),
    LD_LIBRARY_PATH: plugins,
    SLURM_BIN: path.join(cwd, "usr/bin"),
  };
  fs.writeFileSync(env.SLURM_CONF, await configuration(cwd, plugins));
  sh("mkdir state spool && usr/sbin/mungekey --create --keyfile=munge.key", { cwd });

  const daemons = [];
  const launch = (...words) => daemons.push(start(words, { cwd, env, stdio: "ignore" }));
  const ends = [];
  try {
    launch(
      find("usr/sbin", /^munged/),
      "--foreground",
      "--force",
      `--socket=${cwd}/munge.socket`,
      `--key-file=${cwd}/munge.key`,
      `--pid-file=${cwd}/munge.pid`,
      `--seed-file=${cwd}/munge.seed`,
    );
    for (let i = 0; i < 300 && !fs.existsSync(path.join(cwd, "munge.socket")); i++) await setTimeout(100);
    launch(find("usr/sbin", /^slurmctld/), "-D");
    launch(find("usr/sbin", /^slurmd/), "-D", "-d", find("usr/sbin", /^slurmstepd/));
    ends.push(...daemons.map((daemon) => once(daemon, "exit")));
    sh('for i in $(seq 60); do "$SLURM_BIN/sinfo" -h -o %t | grep -qx idle && exit; sleep 0.5; done; exit 1', { env });
    await use(env);
  } finally {
    for (const daemon of daemons) daemon.kill("SIGKILL");
    await Promise.all(ends);
  }
}
