// Which numbers the map lays out.

import { batch, computed, signal } from "@preact/signals";
import type { NumberSense } from "../protocol";
import { onReply, timeline } from "../store";
import { setup, subject } from "./situation";

/** The keys that the user has picked. */
const picked = signal<string[]>([]);
const axisCount = signal<1 | 2>(2);

subject.subscribe(() => {
  picked.value = [];
  axisCount.value = 2;
});

// Two senses that a brain compares with each other have no map of rectangles, but either alone has.
onReply("notice", ({ about }) => {
  if (about === "map" && !setup.value?.plane && picked.value.length === 0) axisCount.value = 1;
});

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
  return [...new Set([...preferred, ...candidates.value])].slice(
    0,
    setup.value?.plane ? 2 : axisCount.value,
  );
});

export const isPolar = computed(() => setup.value?.plane?.polar ?? false);

/**
 * Puts a number on the first axis or the second. If it is on the other, the two change places. An
 * empty key takes the second axis away.
 */
export function pickAxis(position: 0 | 1, key: string) {
  const keys = [axes.value[0]?.key ?? "", axes.value[1]?.key ?? ""];
  const other = 1 - position;
  if (keys[other] === key) keys[other] = keys[position] ?? "";
  keys[position] = key;
  batch(() => {
    picked.value = keys.filter((own) => own !== "");
    axisCount.value = picked.value.length === 2 ? 2 : 1;
  });
}
