// The fighter schema must have the keys, kinds and choices that the product's source has.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fault, schema } from "./fighter.js";
import { captured, constant, read } from "./project.js";

const { definitions } = schema;
const FIGHTERS = "crates/duelist-bench/src";
const LANE = "crates/duelist-worlds/src/lane";
const ASSUME = "crates/duelist-souls/src/assume.rs";
const ring = read("crates/duelist-worlds/src/ring/spec.rs");
const lane = read(`${LANE}/fighter.rs`) + read(`${LANE}/range.rs`);

/**
 * What is between the braces after `heading`.
 * @param {string} source
 * @param {string} heading
 */
function inside(source, heading) {
  const [, , body] =
    source.match(new RegExp(`^( *)(?:pub )?${heading} \\{\n([^]*?)^\\1\\}`, "m")) ??
    assert.fail(`no ${heading}`);
  return body;
}

/**
 * The fields under these headings. One is required if it is no `Option` and has no default.
 * @param {string} source
 * @param {string[]} headings
 */
function fields(source, ...headings) {
  const text = headings.map((heading) => inside(source, heading)).join("");
  const field = /(#\[serde\(default.*\s+)?^ *(?:pub )?(\w+): (?:(Option)<(.+)>|(.+)),$/gm;
  return [...text.matchAll(field)].map(([, defaulted, key, optional, inner, type]) => ({
    key,
    type: inner ?? type,
    required: !defaulted && !optional,
  }));
}

const TIMELINE = ["optional", "defaulted"];
const struct = (/** @type {string} */ name) => `struct ${name}`;
const camel = (/** @type {string} */ name) => name[0].toLowerCase() + name.slice(1);
const keysOf = (/** @type {import("./fighter.js").Schema} */ table) =>
  Object.keys(table.properties ?? {}).sort();

const shared = {
  arena: { ring: fields(ring, struct("Arena")), lane: fields(lane, struct("Arena")) },
  body: { ring: fields(ring, struct("Body")), lane: fields(lane, struct("Body")) },
  move: {
    ring: [
      ...fields(ring, struct("Move"), ...TIMELINE),
      // The loader takes these out before the ring reads a move.
      ...captured(read(`${FIGHTERS}/script.rs`), /own\.take\("(\w+)"\)/g).map((key) => ({
        key,
        type: "bool",
      })),
    ],
    lane: fields(lane, struct("WrittenTech")),
  },
};

/** Definitions that are not simply named after their Rust type. @type {Record<string, string>} */
const KINDS = {
  u32: "count",
  i32: "integer",
  bool: "flag",
  EffectName: "text",
  "Vec<EffectName>": "texts",
  "Vec<String>": "texts",
  "Vec<Travel>": "travels",
  "Vec<Hit>": "hits",
  "Vec<Shot>": "shots",
  "Vec<Area>": "areas",
  "Vec<Apply>": "applies",
  "IndexMap<String, Variant>": "variants",
};

/**
 * @param {string} name of a definition
 * @param {{ key: string, type: string }[]} fields where a key comes twice, the last counts
 */
function assertMirrors(name, fields) {
  const kinds = fields.map(({ key, type }) => [key, KINDS[type] ?? camel(type)]);
  const own = Object.entries(definitions[name].properties ?? {});
  assert.deepEqual(
    { [name]: Object.fromEntries(own.map(([key, { $ref }]) => [key, $ref?.split("/")[2]])) },
    { [name]: Object.fromEntries(kinds) },
  );
  assert.equal(definitions[name].additionalProperties, false);
}

test("the top level has the loader's keys", () => {
  const keys = ["KEYS", "SECTIONS"].flatMap((name) => constant(`${FIGHTERS}/sheet.rs`, name));
  assert.deepEqual(keysOf(schema), keys.sort());
});

test("the tables of both worlds have the fields of both", () => {
  for (const [name, { ring, lane }] of Object.entries(shared)) {
    // The lane's walking speed is the wider kind, as it may be a class.
    assertMirrors(name, [...lane, ...ring, ...lane.filter(({ key }) => key === "walk_speed")]);
  }
});

test("a stated world refuses exactly the keys that only the other has", () => {
  for (const [name, worlds] of Object.entries(shared)) {
    const [table, path] = name === "move" ? ["moves.a", "/moves/a"] : [name, `/${name}`];
    for (const [world, own] of Object.entries(worlds)) {
      for (const key of keysOf(definitions[name])) {
        const refused = fault(`world = "${world}"\n${table}.${key} = 0`) === path;
        assert.equal(refused, !own.some((it) => it.key === key), `${key} in the ${world}`);
      }
    }
  }
});

test("every other struct of the ring has its fields", () => {
  assertMirrors("variant", fields(ring, struct("Variant"), ...TIMELINE));
  for (const name of captured(ring, /^pub struct (\w+) \{/gm)) {
    if (name !== "Fighter" && !(camel(name) in shared))
      assertMirrors(camel(name), fields(ring, struct(name)));
  }
});

test("an item of a list needs the fields that have no default", () => {
  for (const name of captured(ring, /Vec<(?!EffectName)(\w+)>/g)) {
    const needed = fields(ring, struct(name)).filter(({ required }) => required);
    const { items } = definitions[KINDS[`Vec<${name}>`]];
    assert.deepEqual(items?.required?.toSorted(), needed.map(({ key }) => key).sort());
  }
});

test("the choices are the product's", () => {
  const choices = (/** @type {string} */ name) => definitions[name].anyOf?.[0].enum;
  for (const name of captured(ring + lane, /^pub enum (\w+)/gm)) {
    const variants = inside(ring + lane, `enum ${name}`).matchAll(
      /(?:rename = "(\w+)".*\n)?^ *(\w+),$/gm,
    );
    assert.deepEqual(
      choices(camel(name)),
      [...variants].map(([, renamed, own]) => renamed ?? own.toLowerCase()),
    );
  }
  assert.deepEqual(choices("speedClass"), constant(`${LANE}/measure.rs`, "CLASSES"));
  assert.deepEqual(
    choices("game"),
    captured(read("crates/duelist-souls/src/game.rs"), /=> \("(\w+)", "/g),
  );
});

test("the assumptions are those that every script can have", () => {
  const points = constant(ASSUME, "OPEN_POINTS", /\(\s*"(\w+)",/g);
  const answers = captured(read(ASSUME), /const \w+: &str = "(\w+)";/g);
  assert.deepEqual(keysOf(definitions.assume), [...points, ...answers].sort());
});

test("every key has a description", () => {
  for (const table of [schema, ...Object.values(definitions)]) {
    const named = table.additionalProperties ? { "*": table.additionalProperties } : {};
    for (const [key, { description }] of Object.entries({ ...table.properties, ...named })) {
      assert.match(description ?? "", /\w.*\.$/, key);
    }
  }
});
