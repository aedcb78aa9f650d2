// The situation that the odds are asked for: what the user has set, and what is sent for it.

import { batch, computed, signal } from "@preact/signals";
import type { ConditionSense, NumberSense, OddsSetup } from "../protocol";
import { cast, moment, onReply, timeline } from "../store";

/** Keys and values, as `--at` takes them. */
export type Situation = [key: string, value: string][];

/** Effects that a decision has read. Those of a script are not known until it asks for them. */
const discovered = signal<ConditionSense[]>([]);

export const setup = computed((): OddsSetup | null => {
  const given = cast.value?.odds_setup;
  if (!given) return null;
  const isNew = ({ key }: ConditionSense) => given.conditions.every((known) => known.key !== key);
  return { ...given, conditions: [...given.conditions, ...discovered.value.filter(isNew)] };
});

onReply("odds", ({ read }) => {
  const { numbers = [], choices = [], conditions = [] } = setup.value ?? {};
  const known = new Set([...numbers, ...choices, ...conditions].map(({ key }) => key));
  for (const [key, value] of read) {
    const label = /^has\((.+)\)$/.exec(key)?.[1];
    if (label && !known.has(key)) {
      discovered.value = [...discovered.value, { key, label, on: value === "true" }];
    }
  }
});

/** Changes only when another fighter is opened, and not when this one is reloaded. */
export const subject = computed(() => cast.value?.fighters[0]?.name);

// Only what the user has touched is kept and sent, so the rest is as `duelist odds` has it.
export const numbers = signal<Record<string, number>>({});
export const choices = signal<Record<string, string>>({});
export const conditions = signal<Record<string, boolean>>({});
export const state = signal<string | null>(null);
export const cooling = signal<string[]>([]);

export function reset() {
  batch(() => {
    state.value = null;
    numbers.value = {};
    choices.value = {};
    conditions.value = {};
    cooling.value = [];
  });
}

subject.subscribe(() => {
  discovered.value = [];
  reset();
});

/** Copies what the first fighter senses at the playhead, with its state and what is cooling. */
export function copyFight() {
  const known = setup.value;
  const now = moment.value;
  const mind = now?.minds[0];
  if (!known || !now || !mind) return;
  const senses = new Map(mind.senses);
  const effects = now.scene?.figures[0]?.effects ?? [];
  const numberNow = (sense: NumberSense) => {
    const sensed = parseFloat(senses.get(sense.key) ?? `${sense.value}`);
    // A time of "never" is no number.
    return Number.isNaN(sensed) ? sense.high : snap(sense, sensed);
  };
  const holds = ({ key, label }: ConditionSense) =>
    senses.get(key) === "true" || effects.includes(label);
  const tracks = timeline.value?.tracks ?? [];
  batch(() => {
    numbers.value = byKey(known.numbers, numberNow);
    choices.value = byKey(known.choices, ({ key, value }) => senses.get(key) ?? value);
    conditions.value = byKey(known.conditions, holds);
    state.value = mind.state;
    cooling.value = tracks
      .filter(({ seat, kind }) => seat === 0 && kind === "cooldown")
      .filter(({ spans }) => spans.some(({ from, to }) => from <= now.frame && now.frame < to))
      .flatMap(({ name }) => name ?? []);
  });
}

function byKey<S extends { key: string }, V>(senses: S[], valueOf: (sense: S) => V) {
  return Object.fromEntries(senses.map((sense) => [sense.key, valueOf(sense)]));
}

/** What the user has set for a key. A sense may have the name of something that objects inherit. */
export function setFor<V>(values: Record<string, V>, key: string): V | undefined {
  return Object.hasOwn(values, key) ? values[key] : undefined;
}

/** The finest change worth making to a number. */
export function stepOf({ unit, low, high, whole }: NumberSense) {
  if (whole) return 1;
  if (high - low <= 2) return 0.01;
  return unit === "m" || high - low <= 20 ? 0.1 : 1;
}

function snap(sense: NumberSense, value: number) {
  const step = stepOf(sense);
  const stepped = Number((Math.round(value / step) * step).toFixed(2));
  return Math.min(Math.max(stepped, sense.low), sense.high);
}

export const valueOf = (sense: NumberSense) => setFor(numbers.value, sense.key) ?? sense.value;

export function setNumber(sense: NumberSense, to: number) {
  const snapped = snap(sense, to);
  if (snapped !== setFor(numbers.value, sense.key)) {
    numbers.value = { ...numbers.value, [sense.key]: snapped };
  }
}

/** It goes by the setup, since a reload may have taken a name away. */
export const situation = computed((): Situation => {
  const known = setup.value;
  if (!known) return [];
  const pairs: Situation = [];
  const add = (key: string, value: string | number | boolean | undefined, unit = "") => {
    if (value !== undefined) pairs.push([key, `${value}${unit}`]);
  };
  if (state.value !== null && known.states.includes(state.value)) add("state", state.value);
  for (const { key, unit } of known.numbers) add(key, setFor(numbers.value, key), unit);
  for (const { key, members } of known.choices) {
    add(
      key,
      members.find((member) => member === setFor(choices.value, key)),
    );
  }
  for (const { key } of known.conditions) add(key, setFor(conditions.value, key));
  for (const move of known.cooling) if (cooling.value.includes(move)) add("cooling", move);
  return pairs;
});
