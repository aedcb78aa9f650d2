import { useComputed } from "@preact/signals";
import { hasWinner, shownFrame, timeline } from "../store";

/** The rule that breaks on this frame, or on the last frame how the fight ended. */
export function Verdict() {
  const breach = useComputed(() =>
    timeline.value?.breaches.find((each) => each.frame === shownFrame.value),
  ).value;
  const result = useComputed(
    () => shownFrame.value === timeline.value?.frames && timeline.value.result,
  ).value;
  if (breach) {
    return (
      <p class="arena-verdict broken" role="status">
        <strong>Broken:</strong> {breach.rule}
      </p>
    );
  }
  if (!result || !hasWinner.value) return null;
  return (
    <p class="arena-verdict" role="status">
      <strong>{result.winner === null ? "A draw" : `${result.winner} wins`}</strong>
      <span class="muted"> · {result.finish.replaceAll("_", " ")}</span>
    </p>
  );
}
