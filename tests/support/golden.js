// Turns a report's JSON and XML into the short, line-oriented text of tests/golden/.
import { createHash } from "node:crypto";

/** A longer table shows this many rows, and a digest stands for the others. */
const ROWS_SHOWN = 16;

/** What only places or explains a figure. The browser tests look after that. */
const SKIPPED_ELEMENTS = new Set("area bar label layer level point shade tick".split(" "));
const SKIPPED_ATTRIBUTES = new Set(
  "anchor band canvas end exact full-bar generator height help note-width path ranges tips x y zero".split(" "),
);

/** Elements that take one line, with all that they hold. */
const ONE_LINE = new Set("cell fact item note".split(" "));

function shorten(rows) {
  if (rows.length <= ROWS_SHOWN + 1) return rows;
  const rest = rows.slice(ROWS_SHOWN);
  const digest = createHash("sha256").update(rest.join("\n")).digest("hex").slice(0, 8);
  return [...rows.slice(0, ROWS_SHOWN), `... ${rest.length} more, digest ${digest}`];
}

const indent = (lines) => lines.flatMap((line) => line.split("\n")).map((line) => ` ${line}`);
const isObject = (value) => typeof value === "object" && value !== null;

/** Seven digits hide the differences between maths libraries and between orders of summing. */
function rounded(value) {
  if (typeof value !== "number" || Number.isInteger(value)) return value;
  return Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(7));
}

const inline = (value) => JSON.stringify(value, (_, member) => rounded(member));

function jsonLines(key, value, parent) {
  if (!isObject(value)) return [`${key}: ${inline(value)}`];
  if (parent === "tables" && Array.isArray(value)) return [`${key}:`, ...indent(shorten(value.map(inline)))];
  if (!Array.isArray(value)) {
    const keys = Object.keys(value).filter((name) => name !== "generator");
    return [`${key}:`, ...indent(keys.sort().flatMap((name) => jsonLines(name, value[name], key)))];
  }
  const isNested = (item) => isObject(item) && Object.values(item).some(isObject);
  const items = value.map((item) => (isNested(item) ? jsonLines("-", item).join("\n") : inline(item)));
  return [`${key}:`, ...indent(["passed", "not_checkable"].includes(key) ? items.sort() : items)];
}

/** One line for each metric, sentence and table row, with keys sorted. Of many runs, only the ends are shown. */
export function jsonOutline(text) {
  const report = JSON.parse(text);
  report.runs.splice(1, report.runs.length - 2);
  return jsonLines("report", report).join("\n") + "\n";
}

const ENTITIES = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };
const decode = (text) =>
  text.replace(/&(#?)(\w+);/g, (_, hash, name) => (hash ? String.fromCodePoint(Number(`0${name}`)) : ENTITIES[name]));

/** Reads the XML that hpcbrief writes, which has no comments, CDATA or namespaces. */
function parseXml(text) {
  const open = [{ children: [] }];
  for (const [, close, name, rest, empty, words] of text.matchAll(/<\?.*?\?>|<(\/?)([\w-]+)(.*?)(\/?)>|([^<]+)/gs)) {
    if (words?.trim()) open.at(-1).children.push(decode(words));
    else if (close) open.pop();
    else if (name) {
      const attributes = [...rest.matchAll(/([\w-]+)="([^"]*)"/g)].map(([, key, value]) => [key, decode(value)]);
      const element = { name, attributes, children: [] };
      open.at(-1).children.push(element);
      if (!empty) open.push(element);
    }
  }
  return open[0].children[0];
}

/** An element's children without the skipped ones, whose own elements take their place. */
const childrenOf = (element) =>
  element.children.flatMap((child) =>
    SKIPPED_ELEMENTS.has(child.name) ? childrenOf(child).filter(isObject) : [child],
  );

function attributesOf({ name, attributes }) {
  const isGeometry = (key) => SKIPPED_ATTRIBUTES.has(key) || (key === "width" && name !== "panel");
  const kept = attributes.filter(([key]) => !isGeometry(key) && !(name === "cell" && key === "kind"));
  const short = (value) => (/^\d+\.\d{7,}$/.test(value) ? rounded(Number(value)) : value);
  return kept.map(([key, value]) => `${key}=${/^[\w.-]+$/.test(value) ? short(value) : inline(value)}`).sort();
}

const tagOf = (element) => `<${[element.name, ...attributesOf(element)].join(" ")}>`;
const contentOf = (element) =>
  childrenOf(element)
    .map((child) => (isObject(child) ? `${tagOf(child)}${contentOf(child)}</>` : child))
    .join("");
const cellOf = (cell) => [contentOf(cell), ...attributesOf(cell)].join(" ");

function xmlLines(element) {
  const children = childrenOf(element);
  if (ONE_LINE.has(element.name) || !children.every(isObject)) return [`${tagOf(element)} ${contentOf(element)}`];
  const named = (...names) => children.filter((child) => names.includes(child.name));
  const [cells, rows] = [named("cell"), named("row", "frame")];
  const blocks = children.filter((child) => !cells.includes(child) && !rows.includes(child));
  const body = [...blocks.flatMap(xmlLines), ...shorten(rows.flatMap(xmlLines))];
  return [[tagOf(element), ...cells.map(cellOf)].join(" | "), ...indent(body)];
}

/** One line for each block, sentence and table row, without the geometry of charts. */
export const xmlOutline = (text) => xmlLines(parseXml(text)).join("\n").replace(/ +$/gm, "") + "\n";
