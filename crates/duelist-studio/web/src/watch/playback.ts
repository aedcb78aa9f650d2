// Moves the playhead: by the clock, by steps, and from landmark to landmark.

import { effect, signal } from "@preact/signals";
import {
  ask,
  timeline,
  frame,
  movePlayhead,
  onReply,
  playing,
  rolling,
  seat,
  seek,
  view,
} from "../store";

export const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4, 8];
/** After a longer gap, as when the tab was hidden, playback goes on from where it was. */
const LONGEST_TICK_MS = 250;

export const speed = signal(1);
export const direction = signal<1 | -1>(1);

/** Plays one way. From the end that it would run into, it starts again at the other. */
export function roll(way: 1 | -1): void {
  const last = timeline.value?.frames ?? 0;
  const [start, end] = way > 0 ? [0, last] : [last, 0];
  seek(frame.value === end ? start : frame.value);
  direction.value = way;
  rolling.value = true;
}

export function step(frames: number): void {
  seek(frame.value + frames);
}

export function togglePlayback(): void {
  if (rolling.value || playing.value !== null) step(0);
  else roll(1);
}

/** As in a video editor: plays one way, and faster if it already does. */
export function shuttle(way: 1 | -1): void {
  const again = rolling.value && direction.value === way;
  speed.value = again ? (SPEEDS.find((faster) => faster > speed.value) ?? speed.value) : 1;
  if (!again) roll(way);
}

/** Asks about the next move, or the previous one, of the fighter that Ask looks at. */
export function askAboutMove(way: 1 | -1): void {
  const track = timeline.value?.tracks.find(
    (track) => track.seat === seat.value && track.kind === "moves",
  );
  const move =
    way > 0
      ? track?.spans.find(({ from }) => from > frame.value)
      : track?.spans.findLast(({ from }) => from < frame.value);
  if (move) ask(seat.value, move.from);
}

export function nextBreach(): void {
  const frames = timeline.value?.breaches.map((breach) => breach.frame).sort((a, b) => a - b) ?? [];
  const next = frames.find((at) => at > frame.value) ?? frames[0];
  if (next !== undefined) ask(0, next);
}

onReply("timeline", ({ start }) => {
  if (start !== null) direction.value = 1;
});

effect(() => {
  if (!rolling.value || view.value !== "watch") return;
  let before: number | undefined;
  let owed = 0;
  let request = requestAnimationFrame(function tick(now) {
    request = requestAnimationFrame(tick);
    const { tick_rate = 0, frames = 0 } = timeline.value ?? {};
    owed += (Math.min(now - (before ?? now), LONGEST_TICK_MS) / 1000) * tick_rate * speed.value;
    before = now;
    movePlayhead(frame.value + Math.floor(owed) * direction.value);
    owed %= 1;
    if (frame.value === (direction.value > 0 ? frames : 0)) rolling.value = false;
  });
  return () => cancelAnimationFrame(request);
});
