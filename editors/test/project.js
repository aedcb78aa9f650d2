// The repository's files, and the product that the editors' files must agree with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {{ name: string, text: string }} Sample */

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** @param {string} path from the repository's root */
export const read = (path) => readFileSync(join(root, path), "utf8");

/**
 * @param {string} extension
 * @param {string[]} folders each must have such a file, at any depth
 * @returns {Sample[]}
 */
export function files(extension, ...folders) {
  return folders.flatMap((folder) => {
    const all = readdirSync(join(root, folder), { recursive: true, encoding: "utf8" });
    const names = all.filter((name) => name.endsWith(extension)).map((it) => join(folder, it));
    assert.notEqual(names.length, 0, `${folder} has no ${extension} file`);
    return names.map((name) => ({ name, text: read(name) }));
  });
}

/**
 * The fenced blocks of the docs. Each is named by its page and by what follows its language.
 * @param {string} language
 * @returns {Sample[]}
 */
export function blocks(language) {
  const fence = new RegExp(`^\`\`\`${language}( .*)?\n([^]*?)^\`\`\``, "gm");
  const pages = [{ name: "README.md", text: read("README.md") }, ...files(".md", "docs")];
  return pages.flatMap(({ name, text }) =>
    [...text.matchAll(fence)].map(([, title = "", text]) => ({ name: name + title, text })),
  );
}

/**
 * The first group of each match.
 * @param {string} text
 * @param {RegExp} pattern
 */
export function captured(text, pattern) {
  const found = [...text.matchAll(pattern)].map((match) => match[1]);
  assert.notEqual(found.length, 0, `nothing matches ${pattern}`);
  return found;
}

/**
 * The strings in a Rust constant, or those that `item` picks.
 * @param {string} path
 * @param {string} name
 */
export function constant(path, name, item = /"([^"]+)"/g) {
  const [value] = captured(read(path), new RegExp(`const ${name}:[^=]+=([^]*?)\\];\n`, "g"));
  return captured(value, item);
}

/**
 * Runs a program in a new folder that holds these files.
 * @param {Record<string, string>} contents
 * @param {string} program
 * @param {string[]} args
 */
export function runAmong(contents, program, ...args) {
  const cwd = mkdtempSync(join(tmpdir(), "duelist-editors-"));
  try {
    for (const [name, text] of Object.entries(contents)) writeFileSync(join(cwd, name), text);
    const { status, stdout, stderr, error } = spawnSync(program, args, { cwd, encoding: "utf8" });
    assert.ifError(error);
    return { passed: status === 0, output: stdout + stderr };
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/**
 * Asserts that `duelist check` on the first file does or does not find an error, if $DUELIST is set.
 * @param {Record<string, string>} contents
 * @param {boolean} valid
 */
export function assertDuelistAgrees(contents, valid) {
  if (!process.env.DUELIST) return;
  const [[name, text]] = Object.entries(contents);
  const { passed, output } = runAmong(contents, process.env.DUELIST, "check", name);
  assert.ok(valid ? passed : /^error/m.test(output), `Duelist disagrees:\n${text}\n${output}`);
}
