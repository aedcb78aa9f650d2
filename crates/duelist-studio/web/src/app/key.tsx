const LEGENDS: Record<string, string> = {
  " ": "Space",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  ShiftLeft: "Shift",
};

/** A key cap, for the `key` or the `code` of a keyboard event. */
export function Key({ name }: { name: string }) {
  return <kbd>{LEGENDS[name] ?? name.replace(/^(Key|Digit)/, "")}</kbd>;
}
