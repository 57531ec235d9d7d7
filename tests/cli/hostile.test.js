// Text from a profile stays text. tests/browser/hostile.test.js does the same for pages.
import assert from "node:assert/strict";
import path from "node:path";
import test from "node:test";
import { folder, report, run } from "../support/hpcbrief.js";
import { hostile, plant, planters, plantSite } from "../support/planted.js";

/** What a terminal would obey: control characters, and the marks that turn text around. */
const ORDERS = /(?![\n\t])\p{Cc}|[\u202a-\u202e\u2066-\u2069]/u;

/** @param {string} csv */
const cellsOf = (csv) =>
  (csv.match(/"(?:[^"]|"")*"|[^,\r\n]+/g) ?? []).map((cell) => cell.replace(/^"/, ""));

/** What Markdown would interpret: not code, and not what a backslash disarms. @param {string} text */
const live = (text) => text.replace(/\\.|(`+)(?!`).*?(?<!`)\1(?!`)/g, "_");

/** @type {Record<string, (output: string) => void>} */
const checks = {
  text: () => {},
  json: (output) => JSON.parse(output),
  xml: (output) => assert.doesNotMatch(output, /<zq|<!--|&lt\]/),
  junit: (output) => assert.doesNotMatch(output, /<zq|<!--|&lt\]/),
  markdown: (output) => assert.doesNotMatch(live(output), /<zq|<!--|\*zq\*|\[zq\]\(|=zq\|/),
  csv: (output) => assert.deepEqual(cellsOf(output).filter((cell) => /^[=+@]/.test(cell)), []),
};

/** The formats that a command offers, but for HTML. @param {...string} command */
function formatsOf(...command) {
  const { stderr } = run([...command, "--format", "none"], { status: 2 });
  const formats = stderr.match(/Choose from (.*)\./)?.[1].split("|") ?? [];
  assert.ok(formats.length, stderr);
  return formats.filter((format) => format !== "html");
}

/** @type {(args: string[], format: string, status?: number) => void} */
function staysText(args, format, status) {
  const { stdout, stderr } = run([...args, "--format", format], { status });
  assert.doesNotMatch(stdout.replaceAll("\r\n", "\n") + stderr, ORDERS);
  checks[format](stdout);
}

const reportFormats = formatsOf("report", "x");
const inputs = Object.keys(planters).map((format) => [format, plant(format, hostile)]);

for (const [name, input] of inputs)
  test(`${name}: reports and tables obey nothing`, () => {
    const { tables, command } = report(input);
    assert.match(JSON.stringify([tables, command]), /<zq>/);
    for (const format of reportFormats) staysText(["report", input], format);
    const { stdout, stderr } = run(["report", input], { cwd: folder() });
    assert.doesNotMatch(stdout + stderr, ORDERS);
  });

test("no table of any format holds a formula", () => {
  const db = path.join(folder(), "runs.db");
  const { stdout } = run(["ingest", "--db", db, "--tag", "all=yes", "--each", ...inputs.map(([, input]) => input)]);
  assert.doesNotMatch(stdout, ORDERS);
  for (const format of formatsOf("runs", "--db", db)) staysText(["runs", "--db", db], format);
  const tables = run(["export", "--list", "--db", db, "@all=yes"]).stdout.match(/^\w+/gm) ?? [];
  assert.ok(tables.length > 10);
  for (const table of tables) staysText(["export", table, "--db", db, "@all=yes"], "csv");
});

test("a command that a report suggests runs nothing from the profile", () => {
  for (const [, input] of inputs) {
    const { stdout } = run(["report", input, "--format", "xml"]);
    const commands = stdout.match(/<code>[^<]*(perf (record|stat)|maqao|mpirun|LD_PRELOAD)[^<]*/g);
    assert.ok(commands);
    assert.doesNotMatch(commands.join("\n"), /zq/);
  }
});

test("a site's addresses and badges obey nothing", () => {
  const files = plantSite(hostile);
  for (const [name] of files) assert.match(path.basename(name), /^[\w.~-]+$/);
  const badges = files.filter(([name]) => name.endsWith(".svg"));
  assert.ok(badges.length);
  for (const [, svg] of badges) checks.xml(svg);
});

test("comparisons and checks obey nothing", () => {
  const words = ["--title", hostile.open("title"), "--note", hostile.open("note")];
  for (const name of ["ipm", "perf-script"]) {
    const sides = [plant(name, hostile), plant(name, hostile), ...words];
    const isCut = name === "ipm"; // so the outputs quote why it is incomplete
    for (const format of formatsOf("compare", "a", "b")) staysText(["compare", ...sides], format, isCut ? 1 : 0);
    for (const format of formatsOf("check", "a", "b")) staysText(["check", ...sides], format, isCut ? 1 : 4);
  }
});
