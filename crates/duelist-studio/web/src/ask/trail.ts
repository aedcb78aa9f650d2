import { signal } from "@preact/signals";
import { onReply, seat } from "../store";

/** A plan runs for one frame, too briefly to see, so its lines glow for this many more. */
const AFTERGLOW = 45;

/** The lines that ran lately, each with the last frame on which it did. */
export const trail = signal<ReadonlyMap<number, number>>(new Map());

/** Where the brain last did something that it had not been doing. */
export const novelty = signal<{ line: number } | null>(null);

let noveltyFrame = -Infinity;

onReply("moment", ({ frame, minds }) => {
  const isRecent = (then: number) => then <= frame && frame - then < AFTERGLOW;
  const lines = minds[seat.value]?.lines ?? [];
  const recent = new Map([...trail.value].filter(([, then]) => isRecent(then)));
  const line = lines.filter((line) => !recent.has(line)).at(-1);
  if (line !== undefined && !isRecent(noveltyFrame)) {
    novelty.value = { line };
    noveltyFrame = frame;
  }
  for (const line of lines) recent.set(line, frame);
  trail.value = recent;
});

function forget() {
  trail.value = new Map();
  noveltyFrame = -Infinity;
}

onReply("cast", forget);
seat.subscribe(forget);
