// `hpcbrief templates` and --templates.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import test from "node:test";
import { folder, run } from "../support/hpcbrief.js";
import { ipmFile } from "../support/ipm.js";

const log = ipmFile();

/** A stylesheet whose third line is `body`. @param {string} body */
const sheet = (body) =>
  `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:import href="hpcbrief:/html.xsl"/>
  ${body}
  </xsl:stylesheet>`;

/** @param {string} body */
const footer = (body) => sheet(`<xsl:template name="hook-footer">${body}</xsl:template>`);

/** @type {(dir: string, status?: number) => {stdout: string, stderr: string}} */
const render = (dir, status) => run(["report", "--templates", dir, log, "-o", "-"], { status });

test("the starting point adds a logo, a colour, a panel and a footer", () => {
  const dir = path.join(folder(), "our centre");
  run(["templates", dir]);
  const { stdout } = render(dir);
  const logo = fs.readFileSync(path.join(dir, "logo.svg")).toString("base64");
  assert.ok(stdout.includes(`src="data:image/svg+xml;base64,${logo}"`));
  assert.match(stdout, /--brand: #1f4d3f/);
  assert.equal(stdout.match(/Getting help/g)?.length, 1);
  assert.match(stdout, /Provided by our centre/);
});

test("it never replaces a file", () => {
  const dir = folder({ "style.css": "mine" });
  assert.match(run(["templates", dir], { status: 1 }).stderr, /style\.css exists/);
  assert.deepEqual(fs.readdirSync(dir), ["style.css"]);
});

test("templates that override nothing change nothing", () => {
  assert.equal(render(folder({ "html.xsl": sheet("") })).stdout, run(["report", log, "-o", "-"]).stdout);
});

test("a chart's colour can be replaced, from an included file", () => {
  const dir = folder({
    "html.xsl": sheet('<xsl:include href="parts/colours.xsl"/>'),
    "parts/colours.xsl": sheet(
      `<xsl:variable name="own-palette" select="document('../mine.xml')/palette/colour"/>`,
    ).replace(/<xsl:import.*/, ""),
    "mine.xml": '<palette><colour name="MPI" value="#abcdef"/></palette>',
  });
  const { stdout } = render(dir);
  assert.match(stdout, /fill="#abcdef"/);
  assert.match(stdout, /fill="#2f74b5"/);
});

/** @type {[string, string, RegExp][]} */
const mistakes = [
  ["an unclosed tag", footer("<p>"), /tag mismatch/],
  ["a bad expression", footer('<xsl:value-of select="a[["/>'), /a\[\[/],
  ["an unknown variable", footer('<xsl:value-of select="$nope"/>'), /nope/],
  ["an unknown instruction", footer("<xsl:nope/>"), /nope/],
  ["a missing image", footer(`<img src="{document('nope.png')}"/>`), /nope\.png: No such/],
  ["a misspelt hook", sheet('<xsl:template name="hook-foot"/>'), /no hook called hook-foot/],
  ["endless recursion", footer('<xsl:call-template name="hook-footer"/>'), /recursion/],
];
for (const [name, content, reason] of mistakes)
  test(`${name} is named with its file and line`, () => {
    const dir = folder({ "html.xsl": content });
    const { stdout, stderr } = render(dir, 1);
    assert.ok(stderr.includes(`${dir}/html.xsl:3: `), stderr);
    assert.match(stderr, reason);
    assert.equal(stdout, "");
  });

test("a folder without templates is refused", () => {
  assert.match(render(folder(), 2).stderr, /has no html\.xsl/);
});

test("templates read nothing outside their folder, and write nothing", () => {
  const outside = folder({ "other.xml": "<a>elsewhere</a>", "own/html.xsl": "" });
  const [dir, other] = [path.join(outside, "own"), path.join(outside, "other.xml")];
  fs.symlinkSync(other, path.join(dir, "link.xml"));
  const names = [other, `file://${other}`, "../other.xml", "%2E%2E/other.xml", "link.xml"];
  const attempts = [
    ...names.map((name) => footer(`<xsl:value-of select="document('${name}')"/>`)),
    ...names.map((name) => sheet(`<xsl:include href="${name}"/>`)),
    `<!DOCTYPE x [<!ENTITY e SYSTEM "${other}">]>${footer("&e;")}`,
    footer(`<xsl:document href="${outside}/made.txt">text</xsl:document>`),
  ];
  for (const attempt of attempts) {
    fs.writeFileSync(path.join(dir, "html.xsl"), attempt);
    const { stdout, stderr } = render(dir, 1);
    assert.doesNotMatch(stdout + stderr, /elsewhere/);
    assert.match(stderr, /cannot read|refused/);
  }
  assert.deepEqual(fs.readdirSync(outside).sort(), ["other.xml", "own"]);
});
