import { signal } from "@preact/signals";
import { PAD, type PadInput } from "./bindings";

const DEAD_ZONE = 0.4;

/** Browsers offer no gamepads to a page that they do not consider secure. */
const gamepads = () =>
  ("getGamepads" in navigator ? navigator.getGamepads() : []).filter((pad) => pad !== null);

export const gamepadName = signal<string | null>(null);

for (const change of ["gamepadconnected", "gamepaddisconnected"]) {
  addEventListener(change, () => (gamepadName.value = gamepads()[0]?.id ?? null));
}

/** What is down on any gamepad. */
export function readGamepads(): PadInput[] {
  return gamepads().flatMap(({ buttons, axes: [x = 0, y = 0] }) => {
    const stick: Partial<Record<PadInput, number>> = { "←": -x, "→": x, "↑": -y, "↓": y };
    return PAD.filter((input, index) => buttons[index]?.pressed || (stick[input] ?? 0) > DEAD_ZONE);
  });
}
