// Which keys and which parts of a gamepad work a fighter's buttons.

import type { Button, Cast } from "../protocol";

export interface Binding {
  button: Button;
  /** By `KeyboardEvent.code`, so that WASD keeps its shape on any layout. */
  keys: string[];
  pad: PadInput[];
}

/** The buttons of the standard gamepad, by index. The left stick acts as the arrows. */
export const PAD = [
  "A",
  "B",
  "X",
  "Y",
  "LB",
  "RB",
  "LT",
  "RT",
  "Back",
  "Start",
  "L3",
  "R3",
  "↑",
  "↓",
  "←",
  "→",
] as const;

export type PadInput = (typeof PAD)[number];

type Inputs = Omit<Binding, "button">;

const LEFT: Inputs = { keys: ["KeyA", "ArrowLeft"], pad: ["←"] };
const RIGHT: Inputs = { keys: ["KeyD", "ArrowRight"], pad: ["→"] };
const SPRINT: Inputs = { keys: ["ShiftLeft"], pad: ["LT"] };

const HELD: Record<string, Inputs> = {
  forward: { keys: ["KeyW", "ArrowUp"], pad: ["↑"] },
  back: { keys: ["KeyS", "ArrowDown"], pad: ["↓"] },
  left: LEFT,
  right: RIGHT,
  run: SPRINT,
  dash: SPRINT,
  guard: { keys: ["Space"], pad: ["LB"] },
};

const MOVE_KEYS = [..."JKLUIO1234567890HNMYPQERFGZXCVB"].map(
  (key) => (/\d/.test(key) ? "Digit" : "Key") + key,
);
const MOVE_PAD: PadInput[] = ["X", "Y", "B", "A", "RB", "RT", "R3", "L3"];

export function bind({ world, fighters }: Cast, seat: number): Binding[] {
  const buttons = fighters[seat]?.buttons ?? [];
  // The lane is seen from the side, where forward is right for one monster and left for the other.
  const [forward, back] = seat === 0 ? [RIGHT, LEFT] : [LEFT, RIGHT];
  const held: Record<string, Inputs> = world === "lane" ? { ...HELD, forward, back } : HELD;
  const moves = buttons.filter((button) => !button.held);
  return buttons.map((button) => {
    if (button.held) return { button, keys: [], pad: [], ...held[button.id] };
    const slot = moves.indexOf(button);
    return { button, keys: MOVE_KEYS.slice(slot, slot + 1), pad: MOVE_PAD.slice(slot, slot + 1) };
  });
}
