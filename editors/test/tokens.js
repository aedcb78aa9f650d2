// Loads the grammars as VS Code does, through the extension's manifest.

import assert from "node:assert/strict";
import oniguruma from "vscode-oniguruma";
import textmate from "vscode-textmate";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { read } from "./project.js";

/**
 * @type {{
 *   grammars: { scopeName: string, path: string }[],
 *   languages: { id: string, firstLine?: string, configuration: string }[],
 * }}
 */
export const contributes = JSON.parse(read("editors/package.json")).contributes;

const wasm = createRequire(import.meta.url).resolve("vscode-oniguruma/release/onig.wasm");
await oniguruma.loadWASM(readFileSync(wasm));

export const registry = new textmate.Registry({
  onigLib: Promise.resolve(oniguruma),
  async loadGrammar(scope) {
    const path = contributes.grammars.find(({ scopeName }) => scopeName === scope)?.path;
    return path ? textmate.parseRawGrammar(read(`editors/${path}`), path) : null;
  },
});

/** @param {string} scopeName */
export async function language(scopeName) {
  const grammar = (await registry.loadGrammar(scopeName)) ?? assert.fail(`no ${scopeName}`);

  /**
   * Each token but white space, with its innermost scope, and whether every region has ended.
   * @param {string} source
   */
  function tokenize(source) {
    let stack = textmate.INITIAL;
    const tokens = source.split("\n").flatMap((line) => {
      const { tokens, ruleStack } = grammar.tokenizeLine(line, stack);
      stack = ruleStack;
      return tokens.map(({ startIndex, endIndex, scopes }) => ({
        text: line.slice(startIndex, endIndex),
        scope: scopes[scopes.length - 1],
      }));
    });
    return { tokens: tokens.filter(({ text }) => text.trim()), closed: stack.depth === 1 };
  }

  return {
    /**
     * Asserts that the tokens marked `«so»` have scopes that start with these, in order.
     * @param {string} marked
     * @param {string[]} scopes
     */
    assertScopes(marked, ...scopes) {
      const { tokens } = tokenize(marked.replace(/[«»]/g, ""));
      const squeeze = (/** @type {string} */ text) => text.replace(/[\s«»]/g, "");
      const found = [...marked.matchAll(/«(.*?)»/g)].map((mark, n) => {
        let before = squeeze(marked.slice(0, mark.index)).length;
        const token = tokens.find(({ text }) => (before -= squeeze(text).length) < 0);
        assert.equal(token?.text, mark[1], marked);
        return token.scope.startsWith(`${scopes[n]}.`) ? scopes[n] : token.scope;
      });
      assert.deepEqual(found, scopes, `${marked}\nhas ${found.join(", ")}`);
    },

    /** @param {import("./project.js").Sample} sample */
    assertClean({ name, text }) {
      const { tokens, closed } = tokenize(text);
      const strays = tokens.filter(({ scope }) => /^(invalid|source)\./.test(scope));
      assert.deepEqual({ name, strays, closed }, { name, strays: [], closed: true });
    },
  };
}
