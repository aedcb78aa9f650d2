import { ask, timeline, seek, shownFrame } from "../../store";
import { useCanvas } from "../canvas";
import { paintRows, paintRuler } from "./paint";
import { rows } from "./rows";
import { frameUnder, Track } from "./track";
import { across, pan, zoom } from "./viewport";
import "./timeline.css";

const ZOOM_PER_WHEEL_PX = 1.003;

const percent = (share: number) => `${100 * share}%`;

function onWheel(event: WheelEvent & { currentTarget: HTMLElement }): void {
  const ruler = event.currentTarget.querySelector("canvas");
  if (!ruler) return;
  const sideways = event.shiftKey || Math.abs(event.deltaX) > Math.abs(event.deltaY);
  if (sideways) {
    pan((event.deltaX || event.deltaY) / ruler.clientWidth);
  } else if (event.ctrlKey || event.metaKey || event.target === ruler) {
    const about = frameUnder({ clientX: event.clientX, currentTarget: ruler });
    zoom(ZOOM_PER_WHEEL_PX ** -event.deltaY, about);
  } else {
    return;
  }
  event.preventDefault();
}

export function Timeline() {
  return (
    <div class="timeline" onWheel={onWheel}>
      <div class="timeline-content">
        <Ruler />
        <Rows />
        <div class="timeline-overlay">
          <Breaches />
          <Playhead />
        </div>
      </div>
    </div>
  );
}

function Ruler() {
  const canvas = useCanvas((surface) => timeline.value && paintRuler(surface, timeline.value));
  return (
    <div class="track timeline-ruler">
      <span />
      <canvas
        ref={canvas}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          seek(frameUnder(event));
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) seek(frameUnder(event));
        }}
      />
    </div>
  );
}

/** One canvas lies under all the rows: a canvas for each would be dozens of layers to composite. */
function Rows() {
  return (
    <div class="timeline-tracks">
      <canvas ref={useCanvas((surface) => paintRows(surface, rows.value))} />
      {rows.value.map((row, index) => (
        <Track key={index} row={row} />
      ))}
    </div>
  );
}

function Breaches() {
  return (
    <>
      {timeline.value?.breaches.map(({ rule, reason, frame, frames }, index) => {
        const [left, right] = [across(Math.min(frame, ...frames)), across(frame)];
        if (right < 0 || left > 1) return null;
        return (
          <div
            key={index}
            class="timeline-breach"
            style={{ left: percent(left), width: percent(right - left) }}
          >
            <button
              aria-label={`Broken: ${rule}`}
              title={`${rule}\n${reason}`}
              onClick={() => ask(0, frame)}
            >
              !
            </button>
          </div>
        );
      })}
    </>
  );
}

function Playhead() {
  return (
    <div class="timeline-playhead" style={{ translate: `${100 * across(shownFrame.value)}cqw` }} />
  );
}
