// The part of the fight that the timeline shows.

import { effect, signal } from "@preact/signals";
import { timeline, frame, onReply, playing, shownFrame } from "../../store";

const FIRST_SPAN = 450;
const SHORTEST_SPAN = 30;
const ZOOM_STEP = 1.6;
/** Room after the last frame, so that what happens on it can be seen. */
const TAIL = 0.02;

export const viewport = signal({ from: 0, span: FIRST_SPAN });

/** How far across the timeline a frame is, from 0 to 1 if it is in view. */
export const across = (at: number) => (at - viewport.value.from) / viewport.value.span;

export const frameAcross = (share: number) => viewport.value.from + share * viewport.value.span;

const length = () => Math.max((timeline.peek()?.frames ?? 0) * (1 + TAIL), FIRST_SPAN);

function show(from: number, span: number): void {
  // A person's fight grows as it is played, so there is no end to stop at.
  const latest = playing.peek() === null ? length() - span : Infinity;
  viewport.value = { from: Math.max(0, Math.min(from, latest)), span };
}

/** Keeps the frame `about` where it is. */
export function zoom(factor: number, about: number): void {
  const span = Math.max(SHORTEST_SPAN, Math.min(viewport.value.span / factor, length()));
  show(about - across(about) * span, span);
}

export const zoomIn = () => zoom(ZOOM_STEP, frame.value);
export const zoomOut = () => zoom(1 / ZOOM_STEP, frame.value);
export const showWholeFight = () => show(0, length());
export const pan = (share: number) => show(frameAcross(share), viewport.value.span);

// Turning a page is calmer to watch than sliding, and leaves the tracks unpainted in between.
effect(() => {
  const { from, span } = viewport.peek();
  const share = (shownFrame.value - from) / span;
  if (share >= 0 && share <= 1) return;
  const landing = share > 1 && share < 1.1 ? 0.1 : share < 0 && share > -0.1 ? 0.9 : 0.5;
  show(shownFrame.value - landing * span, span);
});

// A broken rule is shown with everything that it involves.
onReply("timeline", ({ start, breaches, witness }) => {
  if (start === null) return;
  const involved =
    witness !== null ? breaches.find((breach) => breach.frame === start)?.frames : [];
  const first = Math.min(start, ...(involved ?? []));
  const span = Math.max(FIRST_SPAN, (start - first) * 1.5);
  show((first + start - span) / 2, span);
});
