// Reads the project's own sources, for the tests that check how they fit together.
import fs from "node:fs";
import path from "node:path";
import { root } from "./hpcbrief.js";

export const read = (name) => fs.readFileSync(path.join(root, name), "utf8");

/** The files below a folder whose names match, as paths from the project's root. */
export const filesIn = (folder, pattern) =>
  fs.readdirSync(path.join(root, folder), { recursive: true })
    .filter((entry) => pattern.test(entry))
    .map((entry) => `${folder}/${entry}`);

/** Each folder that holds C code of the program. */
export const FOLDERS = [...read("Makefile.in").match(/^LAYERS = (.*)/m)[1].split(" "), "cli"];

export const cFiles = (folders) => folders.flatMap((folder) => filesIn(folder, /\.[ch]$/));

/** For each match of a global pattern, the first of its groups that took part, or else the whole match. */
export const captures = (text, pattern) =>
  [...text.matchAll(pattern)].map((match) => match.slice(1).find((group) => group !== undefined) ?? match[0]);

const TOKEN = /\/\*.*?\*\/|'(?:\\.|[^'\\])'|("(?:\\.|[^"\\\n])*")/gs;

/** A C file without its comments and character constants. */
export const code = (name) => read(name).replace(TOKEN, "$1");

/** The string literals in a piece of code(). */
export const literals = (text) => captures(text.replace(/^#include.*/gm, ""), /"((?:\\.|[^"\\\n])*)"/g);
