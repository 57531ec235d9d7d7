// A small MAQAO experiment in each of its layouts. All hold the same run, whose figures are round.
import { folder } from "./hpcbrief.js";

/** @param {...string} rows */
const table = (...rows) => rows.map((row) => `${row};\n`).join("");

export const SOLVE = "solve<double, 3>(Grid&, int)";
export const FLAGS = "GNU C17 12.2.0 -O2 -g";

const categorization = table(
  "Node;Process;Thread;OMP (%);Binary (%);Time (s);libown.so (%);Others (%)",
  "_ALL;_ALL;_ALL;25;70;10;5;0",
  "my_host;_ALL;_ALL;25;70;10;5;0",
  "my_host;100;101;40;55;10;5;0",
  "my_host;100;_ALL;25;70;10;5;0",
  "my_host;100;100;10;85;10;5;0",
);

const amounts = table(
  "Metric;Node;Process;Thread;#total;OMP;TBB;Exe;Time (s);libown.so;#elapsed_time",
  "cycles;_ALL;_ALL;_ALL;20e9;5e9;0;14e9;10;1e9;11",
  "cycles;my_host;100;101;10e9;3e9;1e9;5.5e9;10;0.5e9;11",
  "cycles;my_host;100;100;10e9;1e9;0;8.5e9;10;0.5e9;11",
);

/** @param {boolean} isSplit whether each time comes with and without inner loops */
function codeTables(isSplit) {
  const names = "time_p;time_s;time_s_max";
  const heading = isSplit ? `${names.replace(/time/g, "inc_time")};${names.replace(/time/g, "exc_time")}` : names;
  /** @param {number} percent */
  const times = (percent) => `${percent};${percent / 10};${percent / 8}`;
  /** @type {(right: number, wrong: number, isLoop?: boolean) => string} */
  const both = (right, wrong, isLoop) =>
    !isSplit ? times(right) : (isLoop ? [wrong, right] : [right, wrong]).map(times).join(";");
  const functions = `function_id;module;function_name;source_info;${heading};nb_threads;cats`;
  return {
    "lprof_functions.csv": table(
      functions,
      `1;my_app;${SOLVE};vector.h:1-400,solve.c:10-20,solve.c:24-60,solve.c:900-901;${both(60, 0)};2;"100,0,0"`,
      `-1;libgomp.so.1;unknown_function;;${both(25, 25)};2;"0,0,100"`,
      `2;my_app;setup;setup.c:5-9;${both(15, 5)};1;"100,0,0"`,
    ),
    "lprof_functions_my_host_100_101.csv": table(functions, `1;my_app;${SOLVE};;${both(55, 0)};;`),
    "lprof_functions_old_host_7_7.csv": table(functions, `9;my_app;stale;;${both(99, 0)};;`),
    "lprof_loops.csv": table(
      `loop_id;module;function_name;function_id;source_info;level;${heading};nb_threads`,
      `3;my_app;${SOLVE};1;solve.c:30-35;Innermost;${both(40, 40, true)};2`,
      `4;my_app;${SOLVE};1;solve.c:40-45;Innermost;${both(16, 16, true)};2`,
      `1;my_app;${SOLVE};1;solve.c:24-60;Outermost;${both(4, 60, true)};2`,
      `7;my_app;setup;2;setup.c:6-7;Single;${both(8, 8, true)};1`,
    ),
  };
}

const MODEL =
  "path ID;nb paths;cycles L1;cycles L1 if clean;cycles L1 if FP arith vectorized;" +
  "cycles L1 if fully vectorized;cycles L1 if only FP;cycles L1 if only FP arith;packed ratio all;" +
  "stride_0;stride_1;stride_n;stride_unknown;stride_indirect;bottlenecks;comp_str";

const models = {
  "my_app_3_cqa.csv": table(
    MODEL,
    `1;2;6;6;3;1;1;3;0;0;3;0;0;0;P0, P1, ;${FLAGS}`,
    `2;2;10;10;5;3;1;5;0;0;0;0;0;1;P5, ;${FLAGS}`,
    `AVG;2;8;8;4;2;1;4;0;0;1.5;0;0;0.5;;${FLAGS}`,
  ),
  "my_app_4_cqa.csv": table(
    MODEL,
    "1;6;4;2;4;2;1;NA;50;NA;NA;NA;NA;NA;P0, ;NA",
    "AVG;6;4;2;4;2;1;NA;50;NA;NA;NA;NA;NA;P0, ;NA",
  ),
};

// Loop 2 was never sampled.
const luaNest = `__fct = {\n loops = {\n  _1 = {\n src = "a}",\n _2 = { _3 = {}, },\n _4 = {},\n },\n },\n}`;
const jsonNest = `{"__fct": {"loops": {"_1": {"src_regions": [], "_2": {"_3": {},}, "_4": {},},},},}`;

/**
 * @param {string} prefix
 * @param {Record<string, string>} files
 */
const below = (prefix, files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`${prefix}/${name}`, text]));

/** @type {Record<string, Record<string, string>>} the files by version and name */
export const layouts = {
  2.12: {
    "config.lua": `-- binary = "wrong"\nbinary = "/opt/my_app" -- it\nrun_command = '<binary> -n 3'\n`,
    "local_vars.txt":
      'oneview.local_vars.list["one"] = {}\noneview.local_vars.application_time = 11\n' +
      'oneview.local_vars.maqao_version = "2.12.0"\noneview.local_vars.max_frequency = "2400000"\n',
    "shared/global_metrics.lua":
      `_report = {\n help = { loops_time = "x" },\n metrics = {\n loops_time = 1,\n` +
      ` compilation_flags = "my_app: ${FLAGS} \\n",\n` +
      ` compilation_options = "my_app:  -march=(target) is missing. -funroll-loops is missing. \\n",\n },\n}`,
    "shared/hierarchy/my_app_fct_1.lua": luaNest,
    ...below("shared/lprof", { "lprof_categorization.csv": categorization, ...codeTables(false) }),
    ...below("cqa", models),
  },
  2.16: {
    "shared/run_0/config.lua":
      'executable = "/opt/my_app"\nrun_command = "<executable> -n 3"\nbase_run_name = "small"\n' +
      'environment_variables = {\n {name = "OMP_NUM_THREADS", value = "2"},\n {name = "MY_TOKEN", value = "hush"},\n}',
    "shared/run_0/expert_run.csv": table("time;profiled_time", "11;10"),
    "shared/run_0/local_vars.csv": table("max_frequency;maqao_version", "2400000;2.16.0"),
    "shared/run_0/lprof_categorization.csv": categorization,
    "static_data/hierarchy/fct_my_app_1.lua": luaNest,
    "static_data/sources/compilation_options.csv": table(
      "module;src_file;score;issue;opts",
      `my_app;solve.c;0.5;"-march=(target) is missing. ";"${FLAGS} "`,
      'my_app;solve.c;;"-funroll-loops is missing. ";""',
      `my_app;setup.c;1;"";"${FLAGS} -march=native"`,
    ),
    ...below("shared/lprof_npsu_run_0", codeTables(false)),
    ...below("static_data/cqa", models),
  },
  2026: {
    "shared/run_0/config.json":
      '{"config": {"#": "a", "#": "b", "executable": "/opt/my_app", "run_command": "<executable> -n 3",},}',
    "shared/run_0/local_vars.csv": table("metric;value", "max_frequency;2400000", "maqao_version;2026.1.0"),
    "shared/run_0/global_metrics.csv": table(
      "metric;help;value;color;details",
      'experiment_type;;"MPI; OpenMP; ";;',
      'compilation_options;"a; b";25;;',
    ),
    "shared/run_0/lprof_categorization.csv": amounts,
    "shared/lprof_run_0/lprof_libraries.csv": table("name", "/lib/libgomp.so.1"),
    "static_data/hierarchy/fct_my_app_1.json": jsonNest,
    ...below("shared/lprof_run_0", codeTables(true)),
    ...below("static_data/cqa", models),
  },
};

/**
 * The path of a new experiment called "exp".
 * @param {string} version a key of `layouts`
 * @param {Record<string, string>} [changes] files to add or replace
 */
export const experiment = (version, changes = {}) =>
  `${folder(below("exp", { ...layouts[version], ...changes }))}/exp`;
