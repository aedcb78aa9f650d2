import assert from "node:assert/strict";
import { test } from "node:test";
import { fault } from "./fighter.js";
import { assertDuelistAgrees, blocks, files, read, root, runAmong } from "./project.js";

const RING = 'extends = "knight"\n';
const LANE = 'extends = "kaiju"\n';
const LUA = 'brain = "script.lua"\n';
const SKY = 'brain = "harpy.brain"\nschema = "air.schema"\n';
const SCENARIO = `${SKY}[scenario]\n`;
const MOVE = `${RING}[moves.jab]\nlength = "30f"\n`;
const HIT = 'at = "5f", damage = 1, reach = 2';

const neighbours = {
  "script.lua": `RegisterTableGoal(GOAL_Plain_Battle, "Plain_Battle")
    function Goal.Activate(self, ai, goal)
      goal:AddSubGoal(GOAL_COMMON_AttackTunableSpin, 9, 3000, TARGET_ENE_0, 999, 0, 0)
    end`,
  "harpy.brain": read("examples/harpy/harpy.brain"),
  "air.schema": read("examples/harpy/sky.schema"),
};

/**
 * The start of a file, values that it can end with, and slips.
 * @type {[string, string[], string[]][]}
 */
const VALUES = [
  [`${RING}format`, ["1", '"1"'], ["2", '"one"']],
  [`${RING}name`, ['"Sir"', "7"], ['["Sir"]', "{}"]],
  [`${RING}rival`, ['"masher"', '["masher", "poke"]'], ['{ name = "masher" }']],
  ['brain = "harpy.brain"\nschema', ['"air.schema"'], ['["air.schema"]']],
  [`${RING}params`, ["{ slashes_per_cycle = 3 }"], ["3", "{ slashes_per_cycle = [[3]] }"]],
  [`${RING}body`, ["false", "{}"], ["true", '"big"', "[]", "{ helth = 1 }"]],
  [`${RING}body.health`, ["90", "90.0", '"90"', '" 90.00 % "'], ["-1", "1.5", '"lots"', "true"]],
  [`${RING}body.radius`, ["0.3", '".3"', '"30 CM"', '"+3_00mm"'], ["-1", '"-1m"', '"1s"', '"m"']],
  [`${RING}body.guard_width`, ["90", '"90deg"', '"90°"'], ['"1rad"', '"90m"']],
  [`${RING}body.stagger`, ["0", '"0"', '"9f"', '"0.5s"', '"200ms"'], ["9", '"9"', '"9m"']],
  [`${RING}body.run_speed`, ["4", '"4"', '"4m/s"', '"9 cm / F"', '"4/s"'], ['"4m"', '"4m/h"']],
  [`${RING}body.turn_rate`, ["360", '"12deg/f"'], ['"12deg"', '"12m/s"']],
  [`${RING}effects.hot.damage_dealt`, ["1.2", '"120%"'], ["120", '"+20%"', '"2m"']],
  [`${RING}effects.hot.replaces`, ["[]", '""'], ["{}"]],
  [`${RING}moves.jab`, ['{ length = "1s" }'], ['"1s"', '{ length = "1s", lenght = "1s" }']],
  [`${MOVE}steady`, ["true", '"Yes"', '"no"'], ["1", '"maybe"']],
  [
    `${MOVE}hits`,
    [`[{ ${HIT} }]`, `{ ${HIT} }`, "[]", '""'],
    ["3", "[false]", '[{ at = "5f" }]', `[{ ${HIT}, dmg = 1 }]`, `{ ${HIT}, dmg = 1 }`],
  ],
  [`${MOVE}warp.at = "1f"\nwarp.distance = 2\nwarp.to`, ['"left"', '" Behind"'], ['"up"', "1"]],
  [`effects.hot = {}\n${MOVE}when.hot`, ["{ steady = true }"], ["{ stamina = 1 }"]],
  [`${LANE}body.life`, ["900", '"900"'], ['"lots"', "0.5"]],
  [`${LANE}body.size`, ["60", '"60.5"'], ['"60m"']],
  [`${LANE}body.walk_speed`, ["2.2", '"quick"', '"SLOW"'], ['"brisk"']],
  [`${LANE}body.techs = "Tail Whip"\nmoves."Tail Whip".range`, ['"melee"', '"Mid"'], ['"far"']],
  [`${LANE}world = "lane"\nbody`, ["{ life = 9 }"], ["{ health = 9 }", '{ walk_speed = "2m/s" }']],
  [`${RING}world = "ring"\nbody`, ["{ health = 9 }"], ["{ life = 9 }", '{ walk_speed = "slow" }']],
  [`${LUA}game`, ['"er"', '"Elden Ring"'], ['"doom"']],
  [`${LUA}assume.hold_cooling`, ["false", '"On"', "0"], ['"often"']],
  [`${LUA}assume.on_error`, ['"replan"'], ['"retry"']],
  [`${SKY}scenario`, ["{}"], ["true", '{ lenght = "9s" }']],
  [`${SCENARIO}length`, ['"90s"', '"600 F"'], ["90", '"90m"', '"1s..2s"']],
  [`${SCENARIO}goals.dive`, ["{}", "{ committed = true }"], ['"1s"', '{ take = "1s" }']],
  [
    `${SCENARIO}goals.dive.takes`,
    ['"1.2s"', '"400ms..0.6s"', '"1 .. 2s"', '"0..9f"', "0"],
    ["2", '"1..2"', '"1s.."', '"-1s"', '"1s..2s..3s"', '["1s", "2s"]'],
  ],
  [`${SCENARIO}goals.dive.fails`, ['"10%"', "0"], ["0.1", '"10"', '"often"', '"1%..2%"']],
  [`${SCENARIO}goals.preen.sets`, ["{ feathers = 5 }"], ["5", "{ feathers = [5] }"]],
  [`${SCENARIO}instants.throw`, ["{ sets.feathers = 0 }"], ['{ takes = "1s" }']],
  [`${SCENARIO}senses.hp`, ['"50%"', '{ from = "100%", to = "0%" }'], ['["100%", "0%"]']],
  [
    `${SCENARIO}senses.distance`,
    ["2", '{ wanders = "1m..9m", speed = "8m/s" }'],
    ['{ wanders = ["1m", "9m"] }'],
  ],
  [`${SCENARIO}events.shot`, ['{ every = "1s..4s" }'], ['"1s"', "{ every = 1 }", '{ at = "1s" }']],
  [`${RING}world = "ring"\nscenario`, [], ['{ length = "9s" }']],
  [`${RING}extend`, [], ['"knight"']],
];

for (const [start, values, slips] of VALUES) {
  test(`the schema and Duelist agree about \`${start.split("\n").at(-1)}\``, () => {
    for (const value of [...values, ...slips]) {
      const [text, valid] = [`${start} = ${value}\n`, values.includes(value)];
      assert.equal(fault(text) === undefined, valid, text);
      assertDuelistAgrees({ "a.toml": text, ...neighbours }, valid);
    }
  });
}

test("a file may give part of a move that it inherits", () => {
  const base = `${MOVE}parry = { from = "1f", to = "5f" }\nhits = { ${HIT} }`;
  for (const part of ['.parry.to = "9f"', ".hits.damage = 2", ".hits = false", " = false"]) {
    const text = `extends = "base.toml"\nmoves.jab${part}`;
    assert.equal(fault(text), undefined, text);
    assertDuelistAgrees({ "a.toml": text, "base.toml": base }, true);
  }
});

test("a file may give or remove part of a scenario that it inherits", () => {
  const base = `${SCENARIO}events.shot.every = "1s"\nsenses.hp = { from = "90%", to = "0%" }`;
  for (const part of ['.senses.hp.to = "9%"', ".events.shot = false", " = false"]) {
    const text = `extends = "base.toml"\nscenario${part}`;
    assert.equal(fault(text), undefined, text);
    assertDuelistAgrees({ "a.toml": text, "base.toml": base, ...neighbours }, true);
  }
});

test("the bundled fighters, the saved samples and the docs' fighters are valid", () => {
  const isOfAnotherTool = /^\[(\[rule\]|(dev-)?dependencies)\]/m;
  const shown = blocks("toml").filter(({ text }) => !isOfAnotherTool.test(text));
  assert.notEqual(shown.length, 0);
  const kept = files(".toml", "crates/duelist/fighters", "crates/duelist/tests/saved");
  for (const { name, text } of [...kept, ...shown]) assert.equal(fault(text), undefined, name);
});

test("the example in the docs works with Taplo", () => {
  const page = "docs/editors.md ";
  const shown = blocks("toml").filter(({ name }) => name.startsWith(page));
  const { "squire.toml": squire, ".taplo.toml": rule } = Object.fromEntries(
    shown.map(({ name, text }) => [name.slice(page.length), text]),
  );
  const [command] = blocks("sh").filter(({ name }) => name === page.trim());
  const args = command.text.trim().split(" ").slice(2);
  const taplo = (/** @type {Record<string, string>} */ contents) =>
    runAmong(
      { "fighter.schema.json": read("editors/fighter.schema.json"), ...contents },
      `${root}/editors/test/node_modules/.bin/taplo`,
      ...args,
    );

  const sound = taplo({ "squire.toml": squire });
  assert.ok(sound.passed, sound.output);
  assertDuelistAgrees({ "squire.toml": squire }, true);

  const slip = squire.replace("health", "helth");
  assert.match(taplo({ "squire.toml": slip }).output, /'helth' was unexpected/);
  const ruled = taplo({ "squire.toml": slip.replace(/^#:schema.*/, ""), ".taplo.toml": rule });
  assert.match(ruled.output, /'helth' was unexpected/);
});
