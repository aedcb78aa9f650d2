// Turns a person's keys, gamepad and pointer into `buttons` messages.

import { batch, computed, effect, signal } from "@preact/signals";
import { cast, timeline, playing, rolling, send, side, view } from "../store";
import { bind, type PadInput } from "./bindings";
import { readGamepads } from "./gamepad";

/** A person goes on pressing keys for about this long after the fight has ended. */
const FOLLOW_THROUGH_MS = 1000;

/** The fighter that a person last chose to play. */
export const chosenSeat = signal(1);

/** The fighter that is being played, or else the chosen one, or else the last that can be played. */
export const playSeat = computed(() => {
  const canPlay = cast.value?.fighters.map(({ buttons }) => buttons.length > 0) ?? [];
  return (
    playing.value ?? (canPlay[chosenSeat.value] ? chosenSeat.value : canPlay.lastIndexOf(true))
  );
});

export const bindings = computed(() => (cast.value ? bind(cast.value, playSeat.value) : []));

/** The ids of the buttons that are down. */
export const down = signal<string[]>([]);

const keysDown = new Set<string>();
let padDown: PadInput[] = [];
let pointedAt: string | null = null;
let endedAt = -Infinity;

/** From the last frame there is nothing left to play, so the fight starts over. */
export function takeOver(from: number): void {
  batch(() => {
    rolling.value = false;
    view.value = "watch";
    side.value = "play";
  });
  send({ type: "play", seat: playSeat.value, frame: from === timeline.value?.frames ? 0 : from });
}

export function handBack(): void {
  send({ type: "stop" });
}

/** Holds a button by the pointer, or with `null` lets go. */
export function point(id: string | null): void {
  pointedAt = id;
  if (playing.value !== null) report();
}

const isBound = (code: string) => bindings.value.some(({ keys }) => keys.includes(code));

/** Whether a key is meant for the fighter, and so is no shortcut. */
export function belongsToFighter({ code, timeStamp }: KeyboardEvent): boolean {
  return playing.value !== null || (timeStamp - endedAt < FOLLOW_THROUGH_MS && isBound(code));
}

function report(): void {
  const held = bindings.value
    .filter(
      ({ button, keys, pad }) =>
        button.id === pointedAt ||
        keys.some((key) => keysDown.has(key)) ||
        pad.some((input) => padDown.includes(input)),
    )
    .map(({ button }) => button.id);
  const pressed = held.filter((id) => !down.value.includes(id));
  if (pressed.length === 0 && held.length === down.value.length) return;
  down.value = held;
  send({ type: "buttons", held, pressed });
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.code === "Escape") return handBack();
  const typing = event.target instanceof Element && event.target.matches("input:read-write");
  if (typing || !isBound(event.code)) return;
  event.preventDefault();
  keysDown.add(event.code);
  report();
}

function onKeyUp({ code }: KeyboardEvent): void {
  keysDown.delete(code);
  report();
}

/** A key that comes up in another window is never heard of. */
function onBlur(): void {
  keysDown.clear();
  report();
}

effect(() => {
  if (playing.value === null) return;
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener("keydown", onKeyDown, options);
  addEventListener("keyup", onKeyUp, options);
  addEventListener("blur", onBlur, { signal: listening.signal });
  let request = requestAnimationFrame(function poll() {
    request = requestAnimationFrame(poll);
    const before = padDown;
    padDown = readGamepads();
    if (padDown.includes("Start") && !before.includes("Start")) handBack();
    report();
  });
  return () => {
    listening.abort();
    cancelAnimationFrame(request);
    keysDown.clear();
    pointedAt = null;
    endedAt = performance.now();
    down.value = [];
  };
});

// A fight does not go on unseen.
effect(() => {
  if (playing.value !== null && view.value !== "watch") handBack();
});
