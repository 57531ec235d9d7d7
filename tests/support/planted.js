// A small profile of every format, with text of the test's choice in each of its text fields.
import fs from "node:fs";
import path from "node:path";
import { cubex, path as callPath } from "./cube.js";
import { darshanLog, darshanText, GiB, requests } from "./darshan.js";
import { folder, run } from "./hpcbrief.js";
import { ipmLog } from "./ipm.js";
import { mpirunText } from "./likwid.js";
import { at, block, openssFile } from "./openss.js";

/**
 * @typedef {object} Seeds Each gives the text for the field of that name, which has no blanks.
 * @property {(field: string) => string} secret for what --redact must hide
 * @property {(field: string) => string} open for what it keeps: names of code and of machinery
 *
 * @typedef {(seeds: Seeds) => Record<string, string | Uint8Array>} Planter contents by file name
 */

/** @param {string} text */
const quoted = (text) => `"${text.replaceAll('"', '""')}"`;

/** @type {Planter} */
function ipm({ secret, open }) {
  /** IPM escapes nothing, so only this can end a value early. @param {string} text */
  const attribute = (text) => text.replaceAll('">', '"');
  const calls = [{ name: `MPI_${open("call").replace(/["<&\p{Cc}]/gu, "")}`, seconds: 1, bytes: 8 }];
  const counters = { [attribute(open("counter"))]: 5 };
  const program = `/${secret("bin")}/${open("app")}`;
  const log = ipmLog(4, (rank) => ({
    host: secret("host"),
    job: secret("job"),
    username: attribute(secret("user")),
    command: "COMMAND",
    regions: [{ label: open("region"), wall: rank ? 4 : 9, calls, counters }],
  }));
  const more = [
    `<exec><pre>${program}: ELF 64-bit</pre></exec>`,
    `<exec_bin><pre>libm.so => /${secret("lib")}/${open("library")} (0x7f)</pre></exec_bin>`,
    `<env>SLURM_JOB_ACCOUNT=${secret("account")}</env>`,
    `<env>PATH=/${secret("path")}</env>`,
    `<env>OMP_NUM_THREADS=${secret("threads")}</env>`,
    `<env>OMP_${open("variable")}=${secret("value")}</env>`,
    `<internal rank="0" log_i="1" log_t="1" report_delta="1" fname="${attribute(secret("log"))}" >`,
    "</internal>\n</task>",
  ];
  const planted = log
    .replaceAll("/opt/bin/COMMAND", () => attribute(program))
    .replaceAll("COMMAND", () => `${program} --in ${secret("argument")}`)
    .replaceAll('allocationname="unknown"', () => `allocationname="${attribute(secret("group"))}"`)
    .replaceAll('code="unknown"', () => `code="${attribute(secret("codename"))}"`)
    .replaceAll("nocookie", () => attribute(secret("cookie")))
    .replaceAll("x86_64_Linux", () => attribute(open("system")))
    .replaceAll("</task>", () => more.join("\n"));
  return { "a.ipm.xml": planted.slice(0, planted.lastIndexOf("<regions")) }; // cut, for a warning
}

/** @type {Planter} */
const mpip = ({ secret, open }) => ({
  "a.mpiP": `@ mpiP
@ Command : /${secret("bin")}/${open("app")} ${secret("argument")}
@ Version                  : 3.5.0
@ Timer Used               : ${open("timer")}
@ MPIP env var             : -f ${secret("option")}
@ Final Output Dir         : ${secret("output")}
@ MPI Task Assignment      : 0 ${secret("host")}

@--- MPI Time (seconds) ---
Task    AppTime    MPITime     MPI%
   0         10          2    20.00
   *         10          2    20.00
@--- Callsites: 1 ---
 ID Lev File/Address        Line Parent_Funct             MPI_Call
  1   0 /${secret("source")}/${open("file")} 12 ${open("function")} Barrier
  1   1 ${secret("outer")}/main.c 40 ${open("caller")}
@--- Callsite Time statistics (all, milliseconds): 1 ---
Name              Site Rank  Count      Max     Mean      Min   App%   MPI%
Barrier              1    0      2     1000     1000     1000  20.00 100.00
Barrier              1    *      2     1000     1000     1000  20.00 100.00
`,
});

/** @type {Planter} */
const nsys = ({ secret, open }) => ({
  "a.csv": `Processing [/${secret("report")}/a.sqlite] with [cuda_gpu_kern_sum.py]...
Time (%),Total Time (ns),Instances,Avg (ns),Med (ns),Min (ns),Max (ns),StdDev (ns),Name
60.0,6000,2,3000,3000,3000,3000,0,${quoted(open("kernel"))}
40.0,4000,2,2000,2000,2000,2000,0,reduce
`,
});

/** @type {Planter} */
const rocprof = ({ open }) => ({
  "a.csv": `"Name","Calls","TotalDurationNs","AverageNs","Percentage"
${quoted(open("kernel"))},2,6000,3000,100.0
`,
});

/** @type {Planter} */
const perfStat = ({ secret, open }) => ({
  "a.txt": `
 Performance counter stats for '/${secret("bin")}/${open("app")} ${secret("argument")}':

            822.79 msec task-clock                       #    0.999 CPUs utilized
               568      ${open("event")}

       0.823000000 seconds time elapsed
`,
});

/** @param {Seeds} seeds */
const perfHeader = ({ secret, open }) => `# ========
# hostname : ${secret("host")}
# os release : ${open("release")}
# cpudesc : ${open("cpu")}
# cmdline : /${secret("tools")}/perf record -o ${secret("output")} /${secret("bin")}/heat ${secret("argument")}
# ========
#`;

/** @type {Planter} */
const perfScript = ({ secret, open }) => ({
  "a.txt": `${perfHeader({ secret, open })}
${[1, 2, 3]
  .map(
    (second) => `${open("thread")}   500    2${second}.001000:    1000000 cpu-clock:
\t            1240 ${open("function")}+0x10 (/${secret("lib")}/${open("module")})
  /${secret("source")}/${open("file")}:12
\t            1180 [unknown] (/${secret("stripped")}/libx.so)
\t            1150 main+0x30 (/${secret("bin")}/heat)
`,
  )
  .join("\n")}
${secret("stray")}
`,
});

/** @type {Planter} */
const perfReport = ({ secret, open }) => ({
  "a.txt": `${perfHeader({ secret, open })}
# Samples: 488  of event 'cpu-clock'
# Event count (approx.): 977955904
#
# Overhead  ${"Command".padEnd(200)}  ${"Shared Object".padEnd(400)}  Symbol
# ........  ${".".repeat(200)}  ${".".repeat(400)}  ......
#
   100.00%  ${open("thread").padEnd(200)}  ${`/${secret("lib")}/${open("module")}`.padEnd(400)}  [.] ${open("function")}
`,
});

/** @type {Planter} */
const folded = ({ secret, open }) => ({
  "a.folded": `main;solve (/${secret("source")}/a.py:3);${open("function")} 70
main;step (${secret("package")}/b.py:9) 30
`,
});

/** @type {Planter} */
function openss({ secret, open }) {
  /** @param {string} text */
  const literal = (text) => `'${text.replaceAll("'", "''")}'`;
  const then = `UPDATE Threads SET host = ${literal(secret("host"))};
    UPDATE Functions SET name = ${literal(open("function"))} WHERE id = 2;
    UPDATE Files SET path = ${literal(`/${secret("bin")}/${open("app")}`)} WHERE id = 1;
    UPDATE Files SET path = ${literal(`/${secret("lib")}/${open("module")}`)} WHERE id = 2;
    UPDATE Files SET path = ${literal(`${secret("source")}/${open("file")}`)} WHERE id = 3`;
  return { "a.openss": fs.readFileSync(openssFile([block([9, at.solve], [1, at.wait])], { then })) };
}

/** @type {Planter} */
const cbtf = ({ secret, open }) => ({
  "a.csv": `host,pid,rank,tid,posix_tid,executable,total_time_seconds
${quoted(secret("host"))},100,1,0,140000,${quoted(open("app"))},10.000000
maxrss_kB,utime_seconds,stime_seconds
2048,7.000000,0.500000
PAPI_TOT_CYC,${quoted(`PAPI_${open("event")}`)}
1000,1500
`,
});

/** @type {Planter} */
function maqao({ secret, open }) {
  /** @param {...(string | number)[]} rows */
  const csv = (...rows) => rows.map((row) => row.map((cell) => quoted(`${cell}`)).join(";") + "\n").join("");
  const [module, name] = [open("module"), open("function")];
  const source = `/${secret("source")}/${open("file")}`;
  const flags = `GNU C17 12.2.0 -O1 -I/${secret("include")} -DWHO=${secret("macro")} -f${open("flag")}`;
  const config = {
    experiment_name: secret("experiment"),
    comments: secret("comment"),
    base_run_name: secret("run"),
    executable: `/${secret("bin")}/${open("app")}`,
    run_command: `<executable> ${secret("argument")}`,
    mpi_command: `mpirun --host ${secret("host")}`,
    environment_variables: [{ name: "OMP_PLACES", value: secret("value") }],
  };
  const lprof = "shared/lprof_npsu_run_0/lprof";
  return {
    "shared/run_0/config.json": JSON.stringify({ config }),
    "shared/run_0/local_vars.csv": csv(
      ["metric", "value"],
      ["hostname", secret("host")],
      ["os_version", `Linux ${secret("host")} ${open("release")}`],
      ["cpui_model_name", open("cpu")],
    ),
    [`${lprof}_categorization.csv`]: csv(
      ["Node", "Process", "Thread", "Binary (%)", "System (%)", "Time (s)"],
      [secret("host"), 7, 7, 90, 10, 20],
    ),
    [`${lprof}_functions.csv`]: csv(
      ["function_id", "module", "function_name", "source_info", "time_p", "time_s"],
      [1, module, name, `${source}:1-30`, 90, 18],
    ),
    [`${lprof}_loops.csv`]: csv(
      ["loop_id", "module", "function_name", "function_id", "source_info", "level", "time_p", "time_s"],
      [4, module, name, 1, `${source}:10-12`, "Innermost", 80, 16],
      [5, module, name, 1, `${source}:20-22`, "Innermost", secret("cell"), 1],
    ),
    [`${lprof}_libraries.csv`]: csv(["name"], [`/${secret("lib")}/${open("library")}`]),
    "static_data/sources/compilation_options.csv": csv(
      ["module", "src_file", "score", "issue", "opts"],
      [module, source, 50, open("issue"), flags],
    ),
  };
}

/** @param {string} text */
const xmlText = (text) => text.replace(/[&<>"]/g, (c) => `&#${c.charCodeAt(0)};`);

/** @type {Planter} */
function cube({ secret, open }) {
  const roots = [callPath("APP|measurement|artificial", 0, callPath("FUNCTION", [5, 1]), callPath("MPI_Wait", [1, 5]))];
  /** @param {string} anchor */
  const fill = (anchor) =>
    anchor
      .replace("APP", () => xmlText(`/${secret("bin")}/${open("app")}`))
      .replace("FUNCTION", () => xmlText(open("function")))
      .replaceAll("/home/dara", () => xmlText(`/${secret("source")}`))
      .replaceAll("cn0", () => xmlText(secret("host")));
  const edit = (members) => [...members.slice(0, -1), ["anchor.xml", Buffer.from(fill(String(members.at(-1)[1])))]];
  return { "a.cubex": cubex(roots, { ranks: 2, edit }) };
}

/** @type {Planter} */
function tau({ secret, open }) {
  const program = `/${secret("bin")}/${open("app")}`;
  const facts = {
    Hostname: secret("host"),
    Executable: program,
    "Command Line": `${program} ${secret("argument")}`,
    CWD: `/${secret("cwd")}`,
    username: secret("user"),
    SLURM_JOB_ID: secret("job"),
  };
  const metadata = Object.entries(facts).map(
    ([name, value]) => `<attribute><name>${name}</name><value>${xmlText(value)}</value></attribute>`,
  );
  const source = `/${secret("source")}/a.c`;
  return {
    "profile.0.0.0": `2 templated_functions_MULTI_TIME
# Name Calls Subrs Excl Incl ProfileCalls # <metadata>${metadata.join("")}</metadata>
"${open("function")} [{${source}} {3,1}-{9,1}]" 1 1 3000000 5000000 0 GROUP="TAU_USER"
"for (loop body) [OpenMP location: file:${source} <5, 8>]" 1 0 2000000 2000000 0 GROUP="OpenMP"
0 aggregates
`,
  };
}

/** @type {Planter} */
function gprof({ secret, open }) {
  const place = `/${secret("source").replaceAll(":", "")}/a.c:3 @ 11c9`;
  const listing = `Flat profile:

Each sample counts as 0.01 seconds.
  %   cumulative   self              self     total
 time   seconds   seconds    calls  ms/call  ms/call  name
100.00      2.00     2.00        1     2.00     2.00  ${open("function")} (${place})
`;
  return { "a.txt": listing };
}

/** In the tools whose columns bars part, no text can hold one. @param {string} text */
const barless = (text) => text.replaceAll("|", "");

/** @type {Planter} */
function likwid({ secret, open }) {
  const host = barless(secret("host")).replaceAll(":", "");
  const block = { region: open("region"), columns: [`${host}:0:0`, `${host}:1:1`], mflops: 3000 };
  return { "a.txt": mpirunText({ ...block, events: [[barless(open("event")), "PMC0", 5]] }) };
}

/** @param {Seeds} seeds */
const darshanJob = ({ secret, open }) => ({
  command: `/${secret("bin")}/${open("app")} ${secret("argument")}`,
  records: [
    {
      path: `/scratch/${secret("folder")}/${secret("file")}`,
      ...requests("WRITE", { count: 8, bytes: GiB, seconds: 80 }),
    },
  ],
});

/** @type {Planter} */
function sacct({ secret, open }) {
  const names = [open("app"), secret("user"), secret("account"), secret("node"), `sbatch ${secret("script")}`];
  const heading = "JobID|JobName|User|Account|NodeList|SubmitLine|State|Elapsed|AllocCPUS|TotalCPU";
  return { "a.txt": `${heading}\n70|${names.map(barless).join("|")}|COMPLETED|01:00:00|8|01:00:00\n` };
}

/** @type {Planter} */
function record(seeds) {
  const { secret, open } = seeds;
  const facts = {
    version: 1,
    host: secret("host"),
    user: secret("user"),
    job: secret("job"),
    command: `/${secret("bin")}/${open("app")} ${secret("argument")}`,
    program: open("app"),
    wall_seconds: 2,
    exit_status: 1,
    samples: 1,
    usage: { user_seconds: 1, system_seconds: 0.5 },
    machine: { "Model Name": open("cpu") },
    environment: { PATH: `/${secret("path")}`, OMP_PLACES: secret("places") },
    threads: [{ pid: 1, tid: 1, name: secret("thread"), cpus: "0", sleeps: [{ call: open("call"), seconds: 0.5 }] }],
  };
  return {
    "hpcbrief-record": "",
    "launcher.json": JSON.stringify({ ...facts, command: `mpirun -H ${secret("hosts")} ${facts.command}` }),
    "process.json": JSON.stringify(facts),
    "process.samples.gz": Object.values(perfScript(seeds))[0],
  };
}

/** By the name that --from takes. @type {Record<string, Planter>} */
export const planters = {
  ipm,
  mpip,
  nsys,
  rocprof,
  "perf-stat": perfStat,
  "perf-script": perfScript,
  "perf-report": perfReport,
  folded,
  openss,
  cbtf,
  maqao,
  cube,
  tau,
  gprof,
  record,
  likwid,
  darshan: (seeds) => ({ "a.darshan": darshanLog(darshanJob(seeds)) }),
  "darshan-text": (seeds) => ({ "a.txt": darshanText(darshanJob(seeds)) }),
  sacct,
};

/**
 * Markup, quotes, a formula, Markdown and terminal escapes. No output may obey any of them.
 * @param {string} field
 */
const hostileText = (field) =>
  `=zq|'"><zq>&lt]]><!--*zq*[zq](zq:x)\`$(zq)\x1b[31m\x07\u009b\u202e${field}`;

/** @type {Seeds} */
export const hostile = { secret: hostileText, open: hostileText };

/**
 * Writes a format's profile, whose folder and files are named by seeds too, and returns the folder.
 * @param {string} format
 * @param {Seeds} seeds
 */
export function plant(format, seeds) {
  /** @param {string} field */
  const name = (field) => seeds.secret(field).replaceAll("/", "");
  const inner = `my ${name("folder")}`;
  const files = Object.entries(planters[format](seeds)).map(([file, content]) => [
    path.join(inner, file.replace(/^a\./, () => `${name("name")}.`)),
    content,
  ]);
  return path.join(folder(Object.fromEntries(files)), inner);
}

/**
 * Publishes a run of every format, and gives the text of each file of the site by its path.
 * @param {Seeds} seeds
 * @param {...string} options for `hpcbrief site`
 */
export function plantSite(seeds, ...options) {
  const [db, site] = [path.join(folder(), "runs.db"), folder()];
  const inputs = Object.keys(planters).map((format) => plant(format, seeds));
  run(["ingest", "--db", db, "--tag", `project=${seeds.secret("tag")}`, "--each", ...inputs]);
  run(["site", "--db", db, "-o", site, ...options]);
  /** @type {(name: string) => [string, string][]} */
  const below = (name) =>
    fs.statSync(name).isDirectory()
      ? fs.readdirSync(name).flatMap((inner) => below(path.join(name, inner)))
      : [[name, fs.readFileSync(name, "utf8")]];
  return below(site);
}
