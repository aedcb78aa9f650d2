import { computed, signal } from "@preact/signals";
import type { Dial, Probe, Situation } from "../protocol";
import { cast } from "../store";

export const probe = computed(() => cast.value?.probe ?? null);

/** Changes only when another fighter is opened, and not when this one is reloaded. */
export const subject = computed(() => cast.value?.fighters[0]?.name);

// Only what the user has touched is kept and sent, so the rest is as `duelist odds` has it.
export const point = signal<[number, number] | null>(null);
export const dials = signal<Record<string, number>>({});
export const switches = signal<Record<string, boolean>>({});
export const state = signal<string | null>(null);
export const cooling = signal<string[]>([]);

export function reset() {
  point.value = state.value = null;
  dials.value = {};
  switches.value = {};
  cooling.value = [];
}

subject.subscribe(reset);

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
  const [next, last] = [[snap(x, to[0]), snap(y, to[1])] satisfies [number, number], point.value];
  if (next[0] !== last?.[0] || next[1] !== last[1]) point.value = next;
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
