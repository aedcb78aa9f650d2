import { computed, signal, type ReadonlySignal } from "@preact/signals";
import { belongsToFighter, takeOver } from "../play/control";
import {
  ask,
  timeline,
  frame,
  hasPicture,
  playable,
  recorded,
  seat,
  seek,
  side,
  view,
} from "../store";
import { toggleCamera } from "../watch/arena/camera";
import { askAboutMove, nextBreach, shuttle, step, togglePlayback } from "../watch/playback";
import { showWholeFight, zoomIn, zoomOut } from "../watch/timeline/viewport";
import { newFight, saveReplay } from "./fight";
import { toggleTheme } from "./palette";

export interface Shortcut {
  does: string;
  /** It is offered only while this holds. */
  when?: ReadonlySignal<boolean>;
  /** By `KeyboardEvent.key`, with letters in upper case. */
  keys: Record<string, (event: KeyboardEvent) => unknown>;
}

/** The list of shortcuts is open. */
export const helping = signal(false);

/** A game's recording comes without the rules of its world, so nothing else can be played. */
const hasRules = computed(() => !recorded.value);

export const isOffered = ({ when }: Shortcut) => when?.value ?? true;

const stride = ({ shiftKey }: KeyboardEvent) => (shiftKey ? (timeline.value?.tick_rate ?? 1) : 1);

const showView = (name: typeof view.value) => () => (view.value = name);

const showPanel = (name: typeof side.value) => () => {
  view.value = "watch";
  side.value = name;
};

export const WATCHING: Shortcut[] = [
  { does: "Play or pause", keys: { " ": togglePlayback } },
  {
    does: "Backward, pause, forward; again for faster",
    keys: { J: () => shuttle(-1), K: () => step(0), L: () => shuttle(1) },
  },
  {
    does: "Step a frame; with Shift, a second",
    keys: { ArrowLeft: (key) => step(-stride(key)), ArrowRight: (key) => step(stride(key)) },
  },
  { does: "First or last frame", keys: { Home: () => seek(0), End: () => seek(Infinity) } },
  {
    does: "Ask about the previous or next move",
    keys: { "[": () => askAboutMove(-1), "]": () => askAboutMove(1) },
  },
  { does: "Ask why, on this frame", keys: { W: () => ask(seat.value, frame.value) } },
  { does: "Next broken rule", keys: { B: nextBreach } },
  {
    does: "Fit the timeline, zoom in, or zoom out",
    keys: { 0: showWholeFight, "+": zoomIn, "-": zoomOut },
  },
  {
    does: "Follow the fighters, or see the whole arena",
    when: hasPicture,
    keys: { V: toggleCamera },
  },
  { does: "Take over from this frame", when: playable, keys: { T: () => takeOver(frame.value) } },
];

export const ANYWHERE: Shortcut[] = [
  {
    does: "Watch, Odds, Compare",
    when: hasRules,
    keys: { 1: showView("watch"), 2: showView("odds"), 3: showView("compare") },
  },
  {
    does: "Ask, Edit",
    when: hasRules,
    keys: { A: showPanel("ask"), E: showPanel("edit") },
  },
  { does: "Play", when: playable, keys: { P: showPanel("play") } },
  { does: "New fight", when: hasRules, keys: { N: newFight } },
  { does: "Save the replay", keys: { S: saveReplay } },
  { does: "Light or dark", keys: { D: toggleTheme } },
  { does: "This list", keys: { "?": () => (helping.value = true) } },
];

/** Whether the key means something to the control that has the focus. */
function belongsToControl({ target, key }: KeyboardEvent): boolean {
  if (target instanceof HTMLSelectElement) return true;
  if (!(target instanceof HTMLInputElement)) return false;
  if (target.type === "range")
    return !target.matches(".scrubber *") && /^(Arrow|Home|End)/.test(key);
  return target.type === "checkbox" ? key === " " : true;
}

function nameOf({ key }: KeyboardEvent): string {
  // Plus needs Shift on many keyboards, and shares its key with the equals sign.
  if (key === "=") return "+";
  return key.length === 1 ? key.toUpperCase() : key;
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
  if (belongsToFighter(event) || helping.value || belongsToControl(event)) return;
  const name = nameOf(event);
  // A key that is still down when a person's fight ends must not start to act as a shortcut.
  if (event.repeat && !/^(Arrow|[-+[\]])/.test(name)) return;
  const live = view.value === "watch" ? [...WATCHING, ...ANYWHERE] : ANYWHERE;
  const action = live.filter(isOffered).find(({ keys }) => name in keys)?.keys[name];
  if (!action) return;
  event.preventDefault();
  action(event);
}

export function listenForShortcuts(): () => void {
  addEventListener("keydown", onKeyDown);
  return () => removeEventListener("keydown", onKeyDown);
}
