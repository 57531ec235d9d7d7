// Keys that the compiler cannot check: those inside SQL, and those of sentences and their placeholders.
import assert from "node:assert/strict";
import { test } from "node:test";
import { FOLDERS, cFiles, captures, code, filesIn, literals, read } from "../support/sources.js";

const sources = new Map(cFiles(FOLDERS).map((name) => [name, code(name)]));
const keysOf = (list) => new Map([...read(list).matchAll(/^\w+\((\w+), "(\w+)"\)/gm)].map((m) => [m[2], m[1]]));
const measures = keysOf("store/measures.def");

/** "FILE: ITEM" for each item that `find` gives for one of the files. */
const findings = (files, find) =>
  [...files].flatMap((name) => find(sources.get(name), name).map((item) => `${name}: ${item}`));

test("each key is spelt like its constant, and each measure says what it means", () => {
  for (const [prefix, keys] of [["MEASURE", measures], ["METRIC", keysOf("analysis/metrics.def")]]) {
    assert.ok(keys.size > 50);
    assert.deepEqual([...keys].filter(([key, constant]) => constant !== `${prefix}_${key.toUpperCase()}`), []);
  }
  assert.deepEqual(captures(read("store/measures.def"), /(?<!\*\/\n)^(?:FIGURE|FLAG)\((\w+)/gm), []);
});

test("each measure that SQL names exists", () => {
  const schema = filesIn("store/schema", /\.sql$/).map((name) => [name, read(name)]);
  const named = [...sources, ...schema].flatMap(([name, text]) =>
    captures(text.replace(/"[\s\\]*"/g, ""), /MEASURE_SQL\("(\w+)"|\bmeasure\b[^;]{0,120}?\bkey = '(\w+)'/g)
      .map((key) => ({ name, key })));
  assert.ok(named.length > 10);
  assert.deepEqual(named.filter(({ key }) => !measures.has(key)), []);
});

test("a yes-or-no measure is used only as a flag, and no other is", () => {
  const flags = new Set(captures(read("store/measures.def"), /^FLAG\((\w+)/gm));
  const misuses = (text) =>
    [...text.matchAll(/\b(?:source|writer)_(flag|measure)\([^;]*?\b(MEASURE_\w+)/g)]
      .filter(([, accessor, key]) => flags.has(key) !== (accessor === "flag"))
      .map(([, , key]) => key);
  assert.deepEqual(findings(sources.keys(), misuses), []);
});

const written = filesIn("templates/words", /\.xml$/)
  .flatMap((name) => [...read(name).matchAll(/<say key="([^"]*)"(?:\/>|>(.*?)<\/say>)/gs)])
  .map(([, key, text]) => [key, text ?? ""]);
const sentences = new Map(written);
const speakers = [...sources.keys()].filter((name) => !/^(base|store|ingest)\//.test(name));
const strings = new Map(speakers.map((name) => [name, new Set(literals(sources.get(name)))]));
const filesWith = (string) => speakers.filter((name) => strings.get(name).has(string));
const includedBy = (key) => captures(sentences.get(key) ?? "", /<with key="([^"]*)"/g);

/** The placeholders of a sentence and of those that it includes. A shell's ${NAME} is none. */
const placeholdersOf = (key) => [
  ...captures(sentences.get(key) ?? "", /(?<!\$)\{([^:|}]*)|has="([^"]*)"/g),
  ...includedBy(key).flatMap(placeholdersOf),
];

/** The file that defines each rule. */
const rules = new Map(speakers.flatMap((name) =>
  captures(sources.get(name), /const Rule \w+\[\] = \{(.*?)\n\};/gs)
    .flatMap((list) => captures(list, /\{\s*(?:\.name = )?"([^"]*)"/g))
    .map((rule) => [rule, name])));
const RULE_KEY = /^([\w-]+)\.(title|text|advice|link|verdict|passed|topic|counters)(?:\/(.+))?$/;

/** The files that may fire a rule or fill its placeholders: its own, and those that all rules share. */
const filesOfRule = (rule) => [
  ...filesWith(rule),
  ...speakers.filter((name) => name.startsWith("analysis/findings/") && ![...rules.values()].includes(name)),
];

// Where the code builds a key as "STEM.%s", this has the files that hold the stem.
const filesOfStem = (stem) =>
  speakers.filter((name) => strings.get(name).has(`${stem}%s`) ||
    (strings.get(name).has("%s.%s") && strings.get(name).has(stem.slice(0, -1))));
const allStrings = new Set([...sources.values()].flatMap(literals));

/** The files that say a sentence, by its whole key or by a stem and an ending that the code has too. */
function filesSaying(key) {
  const [, rule, , variant] = key.match(RULE_KEY) ?? [];
  if (rules.has(rule))
    return !variant || filesOfRule(rule).some((name) => strings.get(name).has(variant)) ? filesOfRule(rule) : [];
  const base = key.replace(/^(need\..*)\.name$/, "$1").replace(/^(blank\..*)\/.*/, "$1");
  const built = [...base.matchAll(/[.-]/g)].flatMap(({ index }) => {
    const [stem, ending] = [base.slice(0, index + 1), base.slice(index + 1)];
    if (!allStrings.has(ending)) return [];
    return filesOfStem(stem.replace(/^panel\.(?=.)/, "")); // A panel's id may itself be built.
  });
  return [...filesWith(key), ...built];
}

const included = new Set([...sentences.keys()].flatMap(includedBy));
const sayers = new Map([...sentences.keys()].map((key) => [key, filesSaying(key)]));

test("each sentence is written once, and is used", () => {
  assert.ok(sentences.size > 500 && rules.size > 30);
  assert.deepEqual(written.map(([key]) => key).filter((key, i, keys) => keys.indexOf(key) !== i), []);
  assert.deepEqual([...included].filter((key) => !sentences.has(key)), []);
  assert.deepEqual([...sentences.keys()].filter((key) => !sayers.get(key).length && !included.has(key)), []);
});

test("each key in the code is that of a sentence or a threshold", () => {
  const thresholds = new Set(captures(read("analysis/findings/thresholds.tsv"), /^[\w.-]+/gm));
  const isKey = (text) => /^[a-z][\w-]*(\.[\w-]+)+(\/[\w-]+)?$/.test(text);
  const isFileName = (text) => /\.(xsl|js|sha256|json|html|svg|data|txt|csv|xml|gz|log|db|so)$/.test(text);
  const unknown = (text) =>
    literals(text).filter((key) => isKey(key) && !isFileName(key) && !sentences.has(key) && !thresholds.has(key));
  assert.deepEqual(findings(speakers, unknown), []);
});

/** The words that those expressions can give, without the strings that they only pass to a function. */
const outcomes = (expressions) =>
  expressions.flatMap((text) => captures(text, /(?:^|[?:])\s*"([^"]*)"/g));

/** The expressions that the functions with such names return. */
const returned = (text, names) =>
  captures(text, new RegExp(`^(?:static )?const char \\*(?:${names})\\(.*?\\n\\}`, "gms"))
    .flatMap((body) => captures(body, /return ([^;]*);/g));

test("each need, variant and topic that a rule names has a sentence", () => {
  const files = speakers.filter((name) => name.startsWith("analysis/"));
  const needs = (text) => [
    ...outcomes([...captures(text, /check_needs\(&?context,([^;]*);/g), ...returned(text, "need_for\\w*")]),
    ...captures(text, /same\([\w>.-]*needs, "([^"]*)"/g),
  ];
  assert.ok(findings(files, needs).length > 50);
  assert.deepEqual(findings(files, (text) => needs(text).filter((need) => !sentences.has(`need.${need}`))), []);

  const variants = (text) =>
    outcomes([...captures(text, /\bvariant =([^;]*?)(?:;|,\s*\.|\}\))/g), ...returned(text, "\\w*variant")]);
  const hasVariant = (name, variant) =>
    [...sayers].some(([key, users]) => key.endsWith(`/${variant}`) && users.includes(name));
  assert.ok(findings(files, variants).length > 30);
  assert.deepEqual(findings(files, (text, name) => variants(text).filter((each) => !hasVariant(name, each))), []);

  const topics = (text) => captures(text, /\.topic = "([^"]*)"/g).filter((topic) => !sentences.has(`${topic}.topic`));
  assert.ok(findings(files, (text) => captures(text, /\.topic = "([^"]*)"/g)).length > 5);
  assert.deepEqual(findings(files, topics), []);
});

test("each placeholder of a sentence is filled by the code that says it", () => {
  // These fill placeholders for sentences whose keys other files choose.
  const helpers = speakers.filter((name) =>
    /joined|suggestion|findings\/findings\.c|comparison_words|time\/breakdown|compare\/items/.test(name));
  const isSaidAlone = (key) => sayers.get(key).length && (!included.has(key) || filesWith(key).length);
  const unfilled = [...sentences.keys()].filter(isSaidAlone).flatMap((key) =>
    placeholdersOf(key)
      .filter((placeholder) => ![...sayers.get(key), ...helpers].some((name) => strings.get(name).has(placeholder)))
      .map((placeholder) => `${key}: ${placeholder}`));
  assert.deepEqual([...new Set(unfilled)], []);
});

test("each argument that the code fills is in a sentence", () => {
  const ONLY_IN_JSON = ["load_balance"];
  const used = new Set([...[...sentences.keys()].flatMap(placeholdersOf), ...ONLY_IN_JSON]);
  const filled = (text) =>
    captures(text, /\{"([\w-]+)", \w+,\s+(?:NUMBER|TEXT)\(|_ARG\(\s*"([^"]*)"|_arg\(context, "([^"]*)"/g);
  assert.ok(findings(speakers, filled).length > 300);
  assert.deepEqual(findings(speakers, (text) => filled(text).filter((placeholder) => !used.has(placeholder))), []);
});
