import { IconButton } from "../../app/icon";
import { moment, playing, timeline } from "../../store";
import { useCanvas, type Surface } from "../canvas";
import { Verdict } from "../verdict";
import { following, toggleCamera } from "./camera";
import { paintMarks, paintMoves } from "./captions";
import { Gauges } from "./gauges";
import { paintStrip } from "./strip";
import { paintDisc } from "./disc";
import "./arena.css";

function paint(surface: Surface): void {
  if (!moment.value?.scene) return;
  const { scene, frame } = moment.value;
  const anchors =
    scene.floor === "strip" ? paintStrip(surface, scene) : paintDisc(surface, scene, playing.value);
  paintMoves(surface, scene.figures, anchors);
  paintMarks(surface, timeline.value?.marks ?? [], frame, anchors);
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
