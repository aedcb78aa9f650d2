import { useComputed } from "@preact/signals";
import { IconButton } from "../../app/icon";
import { cast, film, moment, playing, shownFrame } from "../../store";
import { useCanvas, type Surface } from "../canvas";
import { following, toggleCamera } from "./camera";
import { paintMarks, paintMoves } from "./captions";
import { Gauges } from "./gauges";
import { paintLane } from "./lane";
import { paintRing } from "./ring";
import "./arena.css";

function paint(surface: Surface): void {
  if (!moment.value?.scene) return;
  const { scene, frame } = moment.value;
  const anchors =
    cast.value?.world === "lane"
      ? paintLane(surface, scene)
      : paintRing(surface, scene, playing.value);
  paintMoves(surface, scene.figures, anchors);
  paintMarks(surface, film.value?.marks ?? [], frame, anchors);
  // Tests and the benchmark wait on this.
  surface.pen.canvas.dataset.frame = String(frame);
}

export function Arena() {
  return (
    <section class="arena card">
      <canvas ref={useCanvas(paint)} role="img" aria-label="The arena" />
      <Gauges />
      <Verdict />
      <IconButton
        icon="whole"
        label="Whole arena"
        shortcut="V"
        pressed={!following.value}
        onClick={toggleCamera}
      />
    </section>
  );
}

/** The rule that breaks on this frame, or on the last frame how the fight ended. */
function Verdict() {
  const breach = useComputed(() =>
    film.value?.breaches.find((each) => each.frame === shownFrame.value),
  ).value;
  const result = useComputed(
    () => shownFrame.value === film.value?.frames && film.value.result,
  ).value;
  if (breach) {
    return (
      <p class="arena-verdict broken" role="status">
        <strong>Broken:</strong> {breach.rule}
      </p>
    );
  }
  if (!result) return null;
  return (
    <p class="arena-verdict" role="status">
      <strong>{result.winner === null ? "A draw" : `${result.winner} wins`}</strong>
      <span class="muted"> · {result.finish.replaceAll("_", " ")}</span>
    </p>
  );
}
