import { signal } from "@preact/signals";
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

/** The outcome under the pointer, which the map then shows alone. */
export const singled = signal<string | null>(null);

/** The handlers that single an outcome out. */
export function singling(outcome: string) {
  const on = () => (singled.value = outcome);
  const off = () => (singled.value = null);
  return { tabIndex: 0, onPointerEnter: on, onFocus: on, onPointerLeave: off, onBlur: off };
}
