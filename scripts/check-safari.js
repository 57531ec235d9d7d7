// Fails if a script in assets/ uses a browser API that Safari 15.0 lacks: node scripts/check-safari.js
// TypeScript tells which interface each name belongs to, and MDN's data tell since when Safari has it.
// Newer syntax is caught by eslint.config.js, and newer built-in objects by tsconfig.json.
import { createRequire } from "node:module";
import process from "node:process";
import ts from "typescript";

const OLDEST_SAFARI = 15;

const { api } = createRequire(import.meta.url)("@mdn/browser-compat-data");
const { config } = ts.readConfigFile("tsconfig.json", ts.sys.readFile);
const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, ".");
const files = process.argv.length > 2 ? process.argv.slice(2) : fileNames;
const program = ts.createProgram(files, options);
const checker = program.getTypeChecker();

/** @param {any} feature an entry of MDN's data @returns {boolean} */
function isInOldestSafari(feature) {
  /** @param {any} support */
  const isEarlyEnough = (support) =>
    !support.prefix &&
    !support.alternative_name &&
    !support.flags &&
    parseFloat(String(support.version_added).replace("\u2264", "")) <= OLDEST_SAFARI;
  return [feature.__compat.support.safari].flat().some(isEarlyEnough);
}

/** The names of a type and of all that it extends, the most specific first.
 * @param {ts.Type} type @returns {string[]} */
function interfacesOf(type) {
  const parts = type.isUnionOrIntersection() ? type.types : (type.getBaseTypes() ?? []);
  return [type.symbol?.name ?? [], parts.flatMap(interfacesOf)].flat();
}

/** MDN's entry for the member or the global that a name stands for, if it has one. @param {ts.Identifier} name */
function featureOf(name) {
  const declarations = checker.getSymbolAtLocation(name)?.declarations ?? [];
  if (!declarations.some((each) => each.getSourceFile().fileName.includes("lib.dom"))) return undefined;
  if (!ts.isPropertyAccessExpression(name.parent) || name.parent.name !== name)
    return api[name.text] ?? api.Window[name.text];
  const owner = name.parent.expression;
  const members = interfacesOf(checker.getTypeAtLocation(owner)).map((each) => api[each]?.[name.text]);
  return members.find(Boolean) ?? api[owner.getText()]?.[`${name.text}_static`] ?? api[name.text];
}

/** @param {ts.Node} node */
function visit(node) {
  const feature = ts.isIdentifier(node) ? featureOf(node) : undefined;
  if (feature && !isInOldestSafari(feature)) {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    console.error(`${file.fileName}:${line + 1}: Safari ${OLDEST_SAFARI} lacks ${node.getText()}.`);
    process.exitCode = 1;
  }
  ts.forEachChild(node, visit);
}

for (const name of files) visit(/** @type {ts.Node} */ (program.getSourceFile(name)));
