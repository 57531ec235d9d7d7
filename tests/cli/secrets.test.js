// Passwords, tokens and logins stay out of databases and outputs. tests/unit/test_secrets.c has their spellings.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { contents } from "../support/centre.js";
import { embeddedLines } from "../support/embedded.js";
import { sqlLines } from "../support/frozen.js";
import { example, file, fixture, folder, report, run } from "../support/hpcbrief.js";
import { ipmLog } from "../support/ipm.js";
import { experiment } from "../support/maqao.js";

const ARGUMENTS =
  "--steps 4711 --db-password=hush1 --token hush2 https://bob:hush3@example.org/x " +
  "-p hush99 db.password hush9 -H Cookie: a=hush0; b=hush0 -p 4";
const SHOWN =
  "--steps 4711 --db-password=*** --token *** https://***@example.org/x -p *** db.password *** -H Cookie: *** -p 4";
const VARIABLES = {
  SLURM_EXPORT_ENV: "ALL,DB=hush4",
  SLURM_MAIL_USER: "hush5@example.org",
  OMPI_ARGV: "-x hush6",
  CFLAGS: "-DAPI_TOKEN=hush7",
};

const environment = Object.entries({ ...VARIABLES, OMP_PLACES: "cores" })
  .map(([name, value]) => `<env>${name}=${value}</env>\n`)
  .join("");
const ipm = file("a.xml", ipmLog(1, { command: `./a ${ARGUMENTS}` }).replace("<regions", `${environment}<regions`));
const perfHeader = `# ========\n# cmdline : /usr/bin/perf record -g ./a ${ARGUMENTS}\n# ========\n#\n`;
const mpip = fs.readFileSync(example("mpip/ring.mpiP"), "utf8");

const INPUTS = {
  ipm,
  mpip: file("a.mpiP", mpip.replace(/^@ Command : .*/m, `@ Command : ./a ${ARGUMENTS}`)),
  "perf-script": file("a.txt", `${perfHeader}a 1/1 50.1: 1 cpu-clock: 4005d0 solve (/opt/a)\n`),
  "perf-stat": file(
    "a.txt",
    ` Performance counter stats for './a ${ARGUMENTS}':\n\n 4,000 cycles\n\n 2.0 seconds time elapsed\n`,
  ),
  maqao: experiment("2.16", {
    "shared/run_0/config.lua": `executable = "/opt/my_app"\nrun_command = "<executable> ${ARGUMENTS}"\n`,
    "static_data/sources/compilation_options.csv":
      'module;src_file;score;issue;opts\nmy_app;solve.c;1;"";"GNU C17 12.2.0 -O2 -DPASSWORD=hush8"\n',
  }),
};

const leaks = (text) => [...new Set(text.match(/hush\d/g))];
const bytesOf = (name) => fs.readFileSync(name, "latin1");
const newDatabase = () => path.join(folder(), "runs.db");

/** Everything that can be made of the runs of a database, as one text. */
function outputsOf(db, selector = "@latest") {
  const selection = ["--db", db, selector];
  const [site, merged] = [folder(), newDatabase()];
  run(["site", "-o", site, ...selection]);
  run(["merge", "--db", merged, db]);
  return [
    ...["html", "text", "markdown", "json", "xml"].map(
      (to) => run(["report", "-f", to, "-o", "-", ...selection]).stdout,
    ),
    embeddedLines(run(["report", "--embed-data", "-o", "-", ...selection]).stdout),
    run(["runs", "-f", "json", "--db", db]).stdout,
    ...contents(site).values(),
    bytesOf(merged),
  ].join("\n");
}

for (const [format, input] of Object.entries(INPUTS))
  test(`${format}: secrets reach neither the database nor any output, and other arguments stay`, () => {
    const db = newDatabase();
    run(["ingest", "--db", db, input]);
    assert.deepEqual(leaks(bytesOf(db) + outputsOf(db)), []);
    assert.ok(report(input).command.endsWith(SHOWN), report(input).command);
  });

test("a stored environment is shown, embedded or merged only by a command with --keep-env", () => {
  const [db, merged] = [newDatabase(), newDatabase()];
  run(["ingest", "--keep-env", "--db", db, ipm]);
  assert.deepEqual(leaks(outputsOf(db)), []);
  run(["merge", "--keep-env", "--db", merged, db]);
  const page = file(
    "a.html",
    run(["report", "--keep-env", "--embed-data", "-o", "-", "--db", merged, "@latest"]).stdout,
  );
  const values = (...args) => report(...args).tables.properties.map((row) => row.value);
  assert.deepEqual(leaks(values("--keep-env", page).join()), ["hush4", "hush5", "hush6", "hush7"]);
  assert.deepEqual(leaks(values(page).join()), []);
  assert.ok(values(page).includes("cores"));
});

test("the secrets in a database of format 1 are withheld, and writing to it erases those of commands", () => {
  const db = file("runs.db", gunzipSync(fs.readFileSync(fixture("format-1/runs.db.gz"))));
  const source = "(SELECT max(id) FROM source)";
  const variables = Object.entries(VARIABLES).map(
    ([name, value], i) => `(${source}, ${901 + i}, 'environment', '${name}', '${value}')`,
  );
  sqlLines(
    db,
    `UPDATE source SET command = './a ${ARGUMENTS}' WHERE id = ${source};
     INSERT INTO warning VALUES (${source}, 900, 'truncated', 'cut at ${ARGUMENTS}');
     INSERT INTO property VALUES (${source}, 900, 'tool', 'Recorded with', 'perf record ./a ${ARGUMENTS}'),
       ${variables};
     INSERT INTO tag SELECT run, 'planted', 'yes' FROM source WHERE id = ${source}`,
  );
  const outputs = outputsOf(db, "@planted=yes");
  assert.deepEqual(leaks(outputs), []);
  assert.ok(outputs.includes(SHOWN));
  run(["ingest", "--db", db, ipm]);
  assert.doesNotMatch(bytesOf(db), /hush[123]/);
});

test("the secrets in a page of format 1 stay out of the database", () => {
  const page = fs.readFileSync(fixture("page/format-1.html"), "utf8");
  const data = embeddedLines(page)
    .replace('".\\/halo"', `"./halo ${ARGUMENTS}"`)
    .replace(/.*"table":"property".*\n/, '$&[900,"environment","OMPI_ARGV","hush6"]\n');
  assert.equal(leaks(data).length, 6);
  const db = newDatabase();
  const sent = page.replace(/(hpcbrief-data">)[^<]*/, `$1${gzipSync(data).toString("base64")}`);
  run(["ingest", "--db", db, file("sent.html", sent)]);
  assert.deepEqual(leaks(bytesOf(db)), []);
});

test("a job whose token changes keeps one command", () => {
  const command = (token) => report(file("a.xml", ipmLog(1, { command: `./a --token ${token}` }))).command;
  assert.equal(command("first"), command("second"));
});

test("a label or a tag that quotes a command line keeps no secret", () => {
  const db = path.join(folder(), "runs.db");
  run(["ingest", "--db", db, file("job.xml", ipmLog(1)), "--label", ARGUMENTS, "--tag", `first=${ARGUMENTS}`]);
  assert.equal(report("--db", db, "@latest").label, SHOWN);
  run(["tag", "--db", db, "@latest", `second=${ARGUMENTS}`, "--label", `new ${ARGUMENTS}`]);
  assert.deepEqual(report("--db", db, "@latest").tags, { first: SHOWN, second: SHOWN });
  assert.doesNotMatch(fs.readFileSync(db, "latin1"), /hush/);
});
