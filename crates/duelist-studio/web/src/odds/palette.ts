import { computed, signal } from "@preact/signals";
import { subject } from "./situation";

const HUES = 10;
const SHADES = ["", "white", "black"];

const order = new Map<string, number>();
subject.subscribe(() => order.clear());

/** An outcome keeps the colour that it was first given, for as long as its fighter is open. */
export function colorOf(outcome: string) {
  const index = order.get(outcome) ?? order.size;
  order.set(outcome, index);
  const hue = `var(--cat${index % HUES})`;
  const shade = SHADES[Math.floor(index / HUES) % SHADES.length];
  return shade ? `color-mix(in oklab, ${hue} 60%, ${shade})` : hue;
}

const pointed = signal<string | null>(null);
export const pinned = signal<string | null>(null);
subject.subscribe(() => (pinned.value = null));

/** The outcome that the map shows alone: the one under the pointer, or else the one pinned. */
export const singled = computed(() => pointed.value ?? pinned.value);

/** The handlers that single an outcome out while the pointer is on an element. */
export const singling = (outcome: string) => ({
  onPointerEnter: () => (pointed.value = outcome),
  onPointerLeave: () => (pointed.value = null),
});
