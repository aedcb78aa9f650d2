// Which numbers the map lays out.

import { computed, signal } from "@preact/signals";
import type { NumberSense } from "../protocol";
import { timeline } from "../store";
import { setup, subject } from "./situation";

/** The keys that the user has picked. */
const picked = signal<string[]>([]);
subject.subscribe(() => (picked.value = []));

/** The numbers that have a range to lay out. */
export const candidates = computed(
  () => setup.value?.numbers.filter(({ low, high }) => low < high) ?? [],
);

/**
 * Up to two numbers: those of the world's plane, or else those that the user has picked, or else
 * those that the brain read most often in this fight.
 */
export const axes = computed((): NumberSense[] => {
  const wanted = setup.value?.plane?.axes ?? [
    ...picked.value,
    ...(timeline.value?.senses_read ?? []),
  ];
  const preferred = wanted.flatMap((key) => candidates.value.filter((it) => it.key === key));
  return [...new Set([...preferred, ...candidates.value])].slice(0, 2);
});

export const isPolar = computed(() => setup.value?.plane?.polar ?? false);

/** Puts a number on the first axis or the second. If it is on the other, the two change places. */
export function pickAxis(position: number, key: string) {
  const keys = axes.value.map((axis) => axis.key);
  const replaced = keys[position] ?? key;
  picked.value = keys.map((own, at) => (at === position ? key : own === key ? replaced : own));
}
