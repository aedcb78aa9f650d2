import { batch, computed, signal } from "@preact/signals";
import type { Dial, Probe, Situation } from "../protocol";
import { cast, film, moment, onReply } from "../store";

/** Effects that a decision has read. Those of a script are not known until it asks for them. */
const discovered = signal<Probe["switches"]>([]);

export const probe = computed((): Probe | null => {
  const given = cast.value?.probe;
  if (!given) return null;
  const isNew = ({ key }: { key: string }) => given.switches.every((known) => known.key !== key);
  return { ...given, switches: [...given.switches, ...discovered.value.filter(isNew)] };
});

onReply("odds", ({ read }) => {
  for (const [key, value] of read) {
    const label = /^has\((.+)\)$/.exec(key)?.[1];
    if (label && probe.value?.switches.every((known) => known.key !== key)) {
      discovered.value = [...discovered.value, { key, label, on: value === "true" }];
    }
  }
});

/** Changes only when another fighter is opened, and not when this one is reloaded. */
export const subject = computed(() => cast.value?.fighters[0]?.name);

// Only what the user has touched is kept and sent, so the rest is as `duelist odds` has it.
export const point = signal<[number, number] | null>(null);
export const dials = signal<Record<string, number>>({});
export const switches = signal<Record<string, boolean>>({});
export const state = signal<string | null>(null);
export const cooling = signal<string[]>([]);

export function reset() {
  batch(() => {
    point.value = state.value = null;
    dials.value = {};
    switches.value = {};
    cooling.value = [];
  });
}

subject.subscribe(() => {
  discovered.value = [];
  reset();
});

/** Copies what the first fighter senses at the playhead, with its state and what is cooling. */
export function copyFight() {
  const [known, now] = [probe.value, moment.value];
  const [mind, figure] = [now?.minds[0], now?.scene?.figures[0]];
  if (!known || !now || !mind || !figure) return;
  const senses = new Map(mind.senses);
  const sensed = (dial: Dial) => snap(dial, parseFloat(senses.get(dial.key) ?? `${dial.value}`));
  const holds = ({ key, label }: Probe["switches"][number]) =>
    senses.get(key) === "true" || figure.effects.includes(label);
  const cooldowns = film.value?.lanes.filter(({ seat, kind }) => seat === 0 && kind === "cooldown");
  batch(() => {
    point.value = [sensed(known.plane[0]), sensed(known.plane[1])];
    dials.value = Object.fromEntries(known.dials.map((dial) => [dial.key, sensed(dial)]));
    switches.value = Object.fromEntries(known.switches.map((it) => [it.key, holds(it)]));
    state.value = mind.state;
    cooling.value = (cooldowns ?? [])
      .filter(({ spans }) => spans.some(({ from, to }) => from <= now.frame && now.frame < to))
      .flatMap(({ name }) => name ?? []);
  });
}

/** The finest change worth making to a dial. Counts, frames and degrees stay whole. */
export function stepOf({ unit, low, high }: Dial) {
  if (high - low <= 1) return 0.01;
  return unit === "m" || unit === "s" ? 0.1 : 1;
}

export function snap(dial: Dial, value: number) {
  const step = stepOf(dial);
  const stepped = Number((Math.round(value / step) * step).toFixed(2));
  return Math.min(Math.max(stepped, dial.low), dial.high);
}

export const pointOn = ([x, y]: Probe["plane"]): [number, number] =>
  point.value ?? [x.value, y.value];

export function moveTo([x, y]: Probe["plane"], to: [number, number]) {
  const [across, up] = [snap(x, to[0]), snap(y, to[1])];
  if (across !== point.value?.[0] || up !== point.value[1]) point.value = [across, up];
}

const pair = (
  key: string,
  value: string | number | boolean | null | undefined,
  unit = "",
): Situation => (value === null || value === undefined ? [] : [[key, `${value}${unit}`]]);

/** All but the plane. It goes by the probe, since a reload may have taken a name away. */
export const setting = computed((): Situation => {
  if (!probe.value) return [];
  const known = probe.value;
  return [
    ...pair(
      "state",
      known.states.find((name) => name === state.value),
    ),
    ...known.dials.flatMap(({ key, unit }) => pair(key, dials.value[key], unit)),
    ...known.switches.flatMap(({ key }) => pair(key, switches.value[key])),
    ...known.cooling
      .filter((move) => cooling.value.includes(move))
      .flatMap((move) => pair("cooling", move)),
  ];
});

export const situation = computed((): Situation => {
  if (!probe.value) return [];
  const { plane } = probe.value;
  const at = pointOn(plane);
  return [...plane.flatMap(({ key, unit }, axis) => pair(key, at[axis], unit)), ...setting.value];
});
