// What the fighter schema says of its keys. `cargo test` checks that they are the product's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fault, schema } from "./fighter.js";
import { runAmong } from "./project.js";

/** @typedef {import("./fighter.js").Schema} Schema */

/** @param {Schema} it */
const resolve = (it) => (it.$ref ? schema.definitions[it.$ref.split("/")[2]] : it);

/**
 * Each key of a table and of the tables that are written out in it. `*` is a name of the user's.
 * @param {Schema} table
 * @param {string} path
 * @returns {[string, Schema][]}
 */
function keysWithin(table, path) {
  const named = table.additionalProperties ? { "*": table.additionalProperties } : {};
  const own = table.properties ? Object.entries({ ...table.properties, ...named }) : [];
  return own.flatMap(([key, it]) => [[path + key, it], ...keysWithin(it, `${path}${key}.`)]);
}

test("every key has a description in sentences, with none of Rust's links", () => {
  const tables = Object.entries({ fighter: schema, ...schema.definitions });
  for (const [path, it] of tables.flatMap(([name, table]) => keysWithin(table, `${name}.`))) {
    const description = it.description ?? resolve(it).description ?? "";
    assert.match(description, /^[A-Z`].*\.$/s, path);
    assert.doesNotMatch(description, /\[`|::/, path);
  }
});

for (const [world, fighter] of Object.entries({ ring: "knight", lane: "kaiju" })) {
  test(`a file that states the ${world} is refused exactly the keys that it does not read`, () => {
    const shared = keysWithin(schema, "").filter(([path]) =>
      /^(arena|body|moves\.\*)\.\w+$/.test(path),
    );
    assert.notEqual(shared.length, 0);
    for (const [path, { description = "" }] of shared) {
      const key = path.replace("*", "jab");
      const text = `extends = "${fighter}"\nworld = "${world}"\n${key} = 0\n`;
      const isRefused = fault(text) === `/${key.split(".").slice(0, -1).join("/")}`;
      const isForeign = /^In the/.test(description) && !description.includes(`In the ${world}:`);
      assert.equal(isRefused, isForeign, text);
      // A script's key is unknown to any other brain.
      if (!key.endsWith(".placeholder")) assertDuelistKnows(text, key, !isRefused);
    }
  });
}

/**
 * Asserts that `duelist check` does or does not know the last part of `key`, if $DUELIST is set.
 * @param {string} text
 * @param {string} key
 * @param {boolean} isKnown
 */
function assertDuelistKnows(text, key, isKnown) {
  if (!process.env.DUELIST) return;
  const { output } = runAmong({ "a.toml": text }, process.env.DUELIST, "check", "a.toml");
  assert.equal(
    !output.includes(`unknown key \`${key.split(".").at(-1)}\``),
    isKnown,
    text + output,
  );
}
