// Builds small IPM 2.x logs. Like IPM, it escapes nothing.
import { file } from "./hpcbrief.js";

/**
 * @typedef {object} Call One `func` element, and in a full log one `hent`.
 * @property {string} name
 * @property {number} seconds
 * @property {number} [count]
 * @property {number} [bytes] of each call
 * @property {number} [peer]
 * @property {string} [key] the last eight digits of the hash key, which mark a special peer
 *
 * @typedef {object} Region
 * @property {string} label
 * @property {number} wall
 * @property {Call[]} [calls]
 * @property {Record<string, number>} [counters]
 *
 * @typedef {object} Task Every field has a default, and rank r's is: 10 s, 2 of them in MPI.
 * @property {number} [rank]
 * @property {number} [ranks] the job's size, as declared
 * @property {string} [host] four ranks share a node
 * @property {number} [wall]
 * @property {number} [user]
 * @property {number} [system]
 * @property {number} [gbyte]
 * @property {Call[]} [calls] outside all regions
 * @property {Record<string, number>} [counters] outside all regions
 * @property {Region[]} [regions]
 * @property {boolean} [terse]
 * @property {string} [command]
 * @property {string} [username]
 * @property {string} [job]
 * @property {number} [start] Unix time
 */

export const HEADER = '<?xml version="1.0" encoding="iso-8859-1"?>\n<ipm_job_profile>\n';
export const FOOTER = "</ipm_job_profile>\n";

/** @param {number[]} numbers */
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

/** @param {Call[]} calls */
const mpiSeconds = (calls) =>
  sum(calls.filter((call) => call.name.startsWith("MPI_")).map((call) => call.seconds));

/** @type {(number: number) => string} */
const hex = (number) => (number >>> 0).toString(16).toUpperCase().padStart(8, "0");

/** @type {(region: Region, id: number) => string[]} */
const regionLines = ({ label, wall, calls = [], counters = {} }, id) => [
  `<region label="${label}" nexits="1" wtime="${wall}" utime="${wall}" stime="0" ` +
    `mtime="${mpiSeconds(calls)}" id="${id}">`,
  `<hpm api="PAPI" ncounter="${Object.keys(counters).length}" eventset="0" gflop="0" >`,
  ...Object.entries(counters).map(([name, n]) => `<counter name="${name}" > ${n} </counter>`),
  "</hpm>",
  ...calls.map(
    ({ name, seconds, count = 1, bytes = 0 }) =>
      `<func name="${name}" count="${count}" bytes="${count * bytes}" > ${seconds} </func>`,
  ),
  "</region>",
];

/** @type {(region: Region, id: number) => string[]} */
const hashLines = ({ calls = [] }, id) =>
  calls.map(
    ({ name, seconds, count = 1, bytes = 0, peer = 0, key = hex(peer) }) =>
      `<hent key="0000010000000000${hex(bytes)}${key}" call="${name}" bytes="${bytes}" ` +
      `orank="${peer}" region="${id}" callsite="0" count="${count}" tid="0" >` +
      `${seconds} ${seconds / count / 2} ${Math.min(seconds, (2 * seconds) / count)}</hent>`,
  );

/** One rank's `task` element. @param {Task} [task] */
export function ipmTask(task = {}) {
  const { rank = 0, ranks = 1, wall = 10, regions = [], counters, start = 1_700_000_000 } = task;
  const { host = `node${Math.floor(rank / 4)}`, command = "./halo", job = "42" } = task;
  const { user = wall, system = 0, gbyte = 1 + rank / 1024, username = "demo" } = task;
  const calls = task.calls ?? [
    { name: "MPI_Allreduce", count: 100, seconds: 1.5, bytes: 8 },
    { name: "MPI_Send", count: 10, seconds: 0.5, bytes: 1024, peer: (rank + 1) % ranks },
  ];
  const rest = wall - sum(regions.map((region) => region.wall));
  const all = [{ label: "ipm_noregion", wall: rest, calls, counters }, ...regions];
  const mpi = mpiSeconds(all.flatMap((region) => region.calls ?? []));
  const hash = all.flatMap(hashLines);
  return [
    `<task ipm_version="2.0.6" cookie="nocookie" mpi_rank="${rank}" mpi_size="${ranks}" ` +
      `stamp_init="${start}" stamp_final="${start + wall}" username="${username}" ` +
      `allocationname="unknown" flags="0" pid="${1000 + rank}" >`,
    `<job nhosts="1" ntasks="${ranks}" start="${start}" final="${Math.floor(start + wall)}" ` +
      `cookie="nocookie" code="unknown" >${job}</job>`,
    `<host mach_name="x86_64" mach_info="x86_64_Linux" >${host}</host>`,
    `<perf wtime="${wall}" utime="${user}" stime="${system}" mtime="${mpi}" gflop="0" ` +
      `gbyte="${gbyte}" ></perf>`,
    `<cmdline realpath="/opt/bin/${command.split(" ")[0].split("/").pop()}" md5sum="0" >` +
      `${command} </cmdline>`,
    `<regions n="${all.length}" >`,
    ...all.flatMap(regionLines),
    "</regions>",
    ...(task.terse ? [] : [`<hash nlog="0" nkey="${hash.length}" >`, ...hash, "</hash>"]),
    "</task>\n",
  ].join("\n");
}

/**
 * The text of a log: ipmLog(8, (rank) => ({ wall: rank === 5 ? 30 : 10 })).
 * @param {number} [ranks]
 * @param {Task | ((rank: number) => Task)} [task] what differs from the defaults
 */
export function ipmLog(ranks = 4, task = {}) {
  const tasks = Array.from({ length: ranks }, (_, rank) =>
    ipmTask({ rank, ranks, ...(typeof task === "function" ? task(rank) : task) }),
  );
  return HEADER + tasks.join("") + FOOTER;
}

/**
 * The path of a new job.ipm.xml with that log in it.
 * @param {number} [ranks]
 * @param {Task | ((rank: number) => Task)} [task]
 */
export const ipmFile = (ranks, task) => file("job.ipm.xml", ipmLog(ranks, task));
