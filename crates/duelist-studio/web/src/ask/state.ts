import { computed, effect, signal } from "@preact/signals";
import type { Why } from "../protocol";
import { cast, moment, onReply, seat, send, why } from "../store";

export const TABS = ["Live", "Why", "Rules"] as const;
export const tab = signal<(typeof TABS)[number]>("Live");

/** The fighter that Ask looks at, and what it has in mind at the playhead. */
export const fighter = computed(() => cast.value?.fighters[seat.value] ?? null);
export const mind = computed(() => moment.value?.minds[seat.value] ?? null);

/** The chain on show: none while another tab or another fighter is. */
export const chain = computed(() =>
  tab.value === "Why" && why.value?.seat === seat.value ? why.value : null,
);

/** The cause that is unfolded, and the line that the source shows for it. */
export const openCause = signal<number | null>(null);
export const focus = signal<{ line: number } | null>(null);

/** Unfolds a cause at its last step, which is the one that did the deed. */
export function unfold({ causes }: Why, index: number) {
  const line = causes[index]?.steps.flatMap((step) => step.line ?? []).at(-1);
  openCause.value = index;
  focus.value = line === undefined ? null : { line };
}

effect(() => {
  if (why.value) {
    tab.value = "Why";
    unfold(why.value, 0);
  } else if (tab.peek() === "Why") {
    tab.value = "Live";
  }
});

// After an edit the chain may point at lines that have moved, so it is asked for again or dropped.
onReply("timeline", ({ start }) => {
  if (start !== null) return;
  if (chain.value) send({ type: "why", seat: chain.value.seat, frame: chain.value.frame });
  else why.value = null;
});
