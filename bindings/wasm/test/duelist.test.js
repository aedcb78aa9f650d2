// Takes the module from $WASM, and saves a replay at $REPLAY.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { Duelist } from "../src/duelist.js";

const read = (path) => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const module = await WebAssembly.compile(readFileSync(process.env.WASM));
const duelist = await Duelist.load(module);

const cave = duelist.schema("cave.schema", read("c/tests/cave/cave.schema"));
const near = Int32Array.of(1500, 0, 0, 0, 0, 0, 6000, 0);
const spawn = (name, settings) => cave.brain(name, read(`c/tests/cave/${name}`), settings).spawn(1);
const think = (agent) =>
  duelist.step([agent], near, 8).orders.map(({ kind, action, args }) => [kind, action, args[0]]);

function tell(agent, senses, line) {
  const next = () => line.shift();
  agent.setElapsed(next());
  if (next()) agent.started();
  const progress = next();
  if (progress === 1) agent.succeeded();
  if (progress === 2) agent.failed();
  agent.setCommitted(next() === 1);
  for (let left = next(); left > 0; left--) agent.hear(next(), next());
  for (let left = next(); left > 0; left--) senses[next()] = next();
}

function move(old, brain, way) {
  const agent = way < 2 ? old.clone() : brain.spawn(99);
  if (way === 1) assert.deepEqual(agent.reload(brain), []);
  if (way === 2) agent.copyFrom(old);
  if (way === 3) assert.deepEqual(agent.restore(old.snapshot()), []);
  old.free();
  return agent;
}

test("the stream gives its hash, also to an agent that is moved about on the way", () => {
  const schema = duelist.schema("ring.schema", read("stream/ring.schema"));
  const brain = schema.brain("artorias.brain", read("../crates/duelist/fighters/artorias.brain"));
  const lines = read("stream/turns.txt").trim().split("\n");
  const [[seed], ...turns] = lines.map((line) => line.split(" ").map(Number));
  const [agents, stride] = [[brain.spawn(seed), brain.spawn(seed)], schema.senseCount];
  const senses = new Int32Array(2 * stride);
  const hashes = new BigUint64Array(2).fill(0xcbf29ce484222325n);
  agents[0].record();

  for (const [turn, line] of turns.entries()) {
    agents.forEach((agent, i) => tell(agent, senses.subarray(i * stride), [...line]));
    if (turn % 100 === 0) agents[1] = move(agents[1], brain, (turn / 100) % 4);
    if (turn === 300) agents[0].stopRecording();
    const { orders, faults } = duelist.step(agents, senses, stride);
    assert.deepEqual(faults, []);
    for (const { agent, kind, action, args } of orders) {
      for (const word of [turn, ["start", "cancel", "do"].indexOf(kind), action, ...args]) {
        hashes[agent] = (hashes[agent] ^ BigInt(word >>> 0)) * 0x100000001b3n;
      }
    }
  }
  const expected = BigInt(`0x${read("stream/hash.txt")}`);
  assert.deepEqual([...hashes], [expected, expected]);
  writeFileSync(process.env.REPLAY, duelist.replay({ artorias: agents[0] }));
});

test("names and numbers match", () => {
  assert.deepEqual([cave.tickRate, cave.senseCount], [60, 8]);
  assert.deepEqual([cave.senseOffset("wall(right, 1)"), cave.senseName(1)], [6, "dazzled"]);
  assert.deepEqual([cave.actionId("screech"), cave.actionName(1)], [2, "flee"]);
  assert.deepEqual([cave.eventId("lit"), cave.eventName(0)], [1, "hurt"]);
  assert.deepEqual([cave.memberValue("Side", "right"), cave.memberName("Side", 0)], [1, "left"]);
  assert.throws(() => cave.actionId("bité"), { status: "not-found", message: /`bité`/ });
});

test("orders come in sequence, and an edit says what it forgets", () => {
  const bat = spawn("bat.brain");
  think(bat);
  bat.hear(cave.eventId("hurt"), -5);
  assert.equal(think(bat).join(" "), "do,2,-5 cancel,0,0 start,1,6000");
  assert.deepEqual([bat.state, bat.glimpse().variables], ["Hide", [["wounds", "-5"]]]);

  const edited = cave.brain("edited.brain", read("c/tests/cave/edited.brain"));
  assert.match(edited.spawn(2).restore(bat.snapshot())[0], /wounds/);
  assert.match(bat.reload(edited)[0], /wounds/);
  assert.deepEqual(think(bat), []);
  bat.failed();
  assert.deepEqual(think(bat), [["start", 1, 1000]]);
});

test("settings choose a row and set a parameter", () => {
  const tables = { tempers: Buffer.from(read("c/tests/cave/tempers.csv")) };
  const bat = spawn("moody.brain", { params: { temper: "Wild", boost: 3 }, tables });
  assert.deepEqual(think(bat), [["do", 2, 20 + 3]]);
});

test("a replay names each of its agents", () => {
  const cast = { first: spawn("bat.brain"), "the sécond": spawn("bat.brain") };
  for (const bat of Object.values(cast)) {
    bat.record();
    think(bat);
  }
  const files = Object.values(JSON.parse(duelist.replay(cast)).definitions.files).join();
  assert.match(files, /name = "first".*name = "the sécond"/s);
});

test("one agent's fault costs the others nothing", () => {
  const agents = [spawn("dizzy.brain"), spawn("bat.brain"), spawn("bat.brain")];
  agents[1].free();
  const { orders, faults } = duelist.step(agents, new Int32Array(24), 8);
  assert.equal(orders.map((order) => order.agent).join(), "2");
  assert.equal(faults.map((it) => `${it.agent} ${it.status}`).join(), "0 fault,1 bad-handle");
  assert.match(faults[0].message, /dizzy\.brain:/);
});

test("a crowd steps while the memory grows", () => {
  const bat = spawn("bat.brain");
  const crowd = Array.from({ length: 5000 }, () => bat.clone());
  const { orders } = duelist.step(crowd, new Int32Array(5000 * 1000), 1000);
  assert.deepEqual(
    orders.map((order) => order.agent),
    [...crowd.keys()],
  );
});

test("the deepest brain loads, and a deeper one is refused", () => {
  const nested = (depth) =>
    `world cave\nframe { ${"if distance > 1m { ".repeat(depth)}do screech(7)${" }".repeat(depth)} }`;
  assert.deepEqual(think(cave.brain("deep.brain", nested(195)).spawn(1)), [["do", 2, 7]]);
  assert.throws(() => cave.brain("deep.brain", nested(5000)), { status: "invalid" });
});

test("misuse throws", async () => {
  const [bat, other] = [spawn("bat.brain"), await Duelist.load(module)];
  const invalid = { name: "DuelistError", status: "invalid", message: /a\.brain:2/ };
  assert.throws(() => cave.brain("a.brain", "world cave\nplan {"), invalid);
  assert.throws(() => cave.brain("a.brain"), /a string or a Uint8Array/);
  assert.throws(() => cave.actionId(0), /expected a string/);
  assert.throws(() => bat.hear("hurt"), /whole number .* got hurt/);
  assert.throws(() => bat.hear(0, 1.5), /whole number/);
  assert.throws(() => bat.setElapsed(-1), /whole number from 0/);
  assert.throws(() => bat.reload(cave), /expected a brain/);
  assert.throws(() => duelist.step([bat], new Float32Array(8), 8), /Int32Array/);
  assert.throws(() => duelist.step([bat, bat], near, 8), /16 values/);
  assert.throws(() => other.step([bat], near, 8), /the same Duelist/);
  bat.free();
  bat.free();
  assert.throws(() => bat.started(), { status: "bad-handle", message: /freed/ });
});

test("the collector frees what is not freed", async () => {
  // A copy has the same id, and does not keep the original alive.
  const copy = (agent) => Object.setPrototypeOf({ ...agent }, Object.getPrototypeOf(agent));
  const ghost = copy(spawn("bat.brain"));
  ghost.started();
  await assert.rejects(async () => {
    for (let tries = 0; tries < 100; tries++) {
      gc();
      await setImmediate();
      ghost.started();
    }
  }, /freed/);
});
