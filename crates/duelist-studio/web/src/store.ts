// What the server has said, and what the user is looking at.

import { batch, computed, effect, signal } from "@preact/signals";
import type { Cast, Timeline, Moment, Odds, OddsMap, Tournament, Why } from "./protocol";
import { connection, onReply, send, type ReplyOf } from "./socket";

export { onReply, send };

export const cast = signal<Cast | null>(null);
/** There is no world to play in, so nothing can be changed or simulated. */
export const recorded = computed(() => cast.value?.recorded ?? false);
export const hasPicture = computed(() => cast.value?.has_picture ?? false);
export const hasWinner = computed(() => cast.value?.has_winner ?? false);
/** A person can take over one of the fighters. */
export const playable = computed(
  () => cast.value?.fighters.some(({ buttons }) => buttons.length > 0) ?? false,
);
export const timeline = signal<Timeline | null>(null);
/** It trails `frame` by one round trip. */
export const moment = signal<Moment | null>(null);
export const why = signal<Why | null>(null);
export const odds = signal<Odds | null>(null);
export const oddsMap = signal<OddsMap | null>(null);
export const report = signal<ReplyOf<"report"> | null>(null);
/** Why the last batch could not be played. */
export const batchFailure = signal("");
export const tournament = signal<Tournament | null>(null);
export const progress = signal<ReplyOf<"progress"> | null>(null);
export const problems = signal<ReplyOf<"problems"> | null>(null);
/** The seat that a person has. */
export const playing = signal<number | null>(null);

/** The playhead. */
export const frame = signal(0);
/** The frame of `moment`. What follows this, and not `frame`, is rendered together with the arena. */
export const shownFrame = computed(() => moment.value?.frame ?? 0);
/** The playhead moves by itself. */
export const rolling = signal(false);
/** The fighter that Ask looks at. */
export const seat = signal(0);
export const view = signal<"watch" | "odds" | "compare">("watch");
export const side = signal<"ask" | "edit" | "play">("ask");

/** Pauses on a frame. A person who is playing hands the fighter back. */
export function seek(to: number): void {
  if (playing.peek() !== null) {
    send({ type: "stop" });
    // Not left to the reply: the moments on their way would drag the playhead along.
    playing.value = sought = null;
  }
  rolling.value = false;
  movePlayhead(to);
}

/** Pauses on a frame, and shows why a fighter did what it did there. */
export function ask(about: number, at: number): void {
  batch(() => {
    seek(at);
    seat.value = about;
    view.value = "watch";
    side.value = "ask";
  });
  send({ type: "why", seat: about, frame: frame.peek() });
}

/** Like `seek`, but does not pause. */
export function movePlayhead(to: number): void {
  // While a person plays, the playhead runs ahead of the timeline.
  const last = Math.max(timeline.peek()?.frames ?? 0, frame.peek());
  frame.value = Math.max(0, Math.min(Math.round(to), last));
  fetchMoment();
}

// One seek is under way at a time, so a fast scrub skips frames and never builds a backlog.
let seeking = false;
let sought: number | null = null;

function fetchMoment(): void {
  if (seeking || playing.peek() !== null || sought === frame.peek()) return;
  seeking = true;
  sought = frame.peek();
  send({ type: "seek", frame: sought });
}

function refetchMoment(): void {
  sought = null;
  fetchMoment();
}

const names = (of: Cast | null) => JSON.stringify(of?.fighters.map(({ name }) => name));

onReply("cast", (reply) =>
  batch(() => {
    if (names(reply) !== names(cast.peek())) {
      moment.value = why.value = odds.value = oddsMap.value = report.value = null;
      seat.value = 0;
    }
    cast.value = reply;
    batchFailure.value = "";
    if (reply.recorded || (side.value === "play" && !playable.value)) side.value = "ask";
  }),
);

onReply("timeline", (reply) =>
  batch(() => {
    timeline.value = reply;
    if (reply.start !== null) {
      why.value = null;
      frame.value = reply.start;
      view.value = "watch";
      rolling.value = reply.witness === null && playing.peek() === null;
    }
    if (playing.peek() === null) frame.value = Math.min(frame.peek(), reply.frames);
    refetchMoment();
    if (reply.witness !== null && reply.start !== null) ask(reply.witness, reply.start);
  }),
);

onReply("moment", (reply) =>
  batch(() => {
    seeking = false;
    moment.value = reply;
    if (playing.peek() === null) fetchMoment();
    else frame.value = reply.frame;
  }),
);

onReply("playing", (reply) =>
  batch(() => {
    playing.value = reply.seat;
    rolling.value = false;
    if (reply.seat === null) refetchMoment();
    else why.value = null;
  }),
);

onReply("notice", ({ about, text }) => {
  if (about === "batch") batchFailure.value = text;
  if (about === "seek") seeking = false;
  if (about === "tournament") progress.value = null;
});
onReply("found", (reply) => {
  if (reply.frame !== null) seek(reply.frame);
});
onReply("tournament", (reply) =>
  batch(() => {
    tournament.value = reply;
    progress.value = null;
  }),
);
onReply("why", (reply) => (why.value = reply));
onReply("odds", (reply) => (odds.value = reply));
onReply("map", (reply) => (oddsMap.value = reply));
onReply("report", (reply) =>
  batch(() => {
    report.value = reply;
    batchFailure.value = "";
  }),
);
onReply("progress", (reply) => (progress.value = reply));
onReply("problems", (reply) => (problems.value = reply));

// The next connection is a new session, which knows nothing of what this one had under way.
effect(() => {
  if (connection.value === "connecting") return;
  seeking = rolling.value = false;
  playing.value = progress.value = problems.value = tournament.value = null;
});
