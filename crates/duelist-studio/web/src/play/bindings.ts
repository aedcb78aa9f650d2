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

/** By `Button.key`. */
const HELD: Record<string, Inputs | undefined> = {
  up: { keys: ["KeyW", "ArrowUp"], pad: ["↑"] },
  down: { keys: ["KeyS", "ArrowDown"], pad: ["↓"] },
  left: { keys: ["KeyA", "ArrowLeft"], pad: ["←"] },
  right: { keys: ["KeyD", "ArrowRight"], pad: ["→"] },
  sprint: { keys: ["ShiftLeft"], pad: ["LT"] },
  guard: { keys: ["Space"], pad: ["LB"] },
};

const MOVE_KEYS = [..."JKLUIO1234567890HNMYPQERFGZXCVB"].map(
  (key) => (/\d/.test(key) ? "Digit" : "Key") + key,
);
const MOVE_PAD: PadInput[] = ["X", "Y", "B", "A", "RB", "RT", "R3", "L3"];

export const isHeld = (button: Button) => button.key !== null;

export function bind({ fighters }: Cast, seat: number): Binding[] {
  const buttons = fighters[seat]?.buttons ?? [];
  const moves = buttons.filter((button) => !isHeld(button));
  return buttons.map((button) => {
    if (button.key !== null) return { button, keys: [], pad: [], ...HELD[button.key] };
    const slot = moves.indexOf(button);
    return { button, keys: MOVE_KEYS.slice(slot, slot + 1), pad: MOVE_PAD.slice(slot, slot + 1) };
  });
}
