// What stands in for the arena in a game's recording: one agent's senses over time.

import type { Trace } from "../protocol";
import { cast, film, moment, seat, seek } from "../store";
import { draw, segment, useCanvas, write, type Surface } from "./canvas";
import { across, frameAcross } from "./timeline/viewport";

const [MARGIN, HEADING, LABELS, TALLEST_ROW] = [10, 30, 190, 64];

function paint(surface: Surface): void {
  if (!moment.value || !film.value) return;
  const { pen, width, height, colors } = surface;
  const { frame, minds } = moment.value;
  const traces = film.value.traces.filter((trace) => trace.seat === seat.value);
  const name = cast.value?.fighters[seat.value]?.name ?? "";
  const title = traces.length > 0 ? `What ${name} sensed` : `No sense of ${name} changes`;
  write(surface, title, MARGIN, HEADING / 2, {
    color: colors.text,
    size: 13,
    bold: true,
    align: "left",
  });

  const values = new Map(minds[seat.value]?.senses);
  const row = Math.min((height - HEADING) / traces.length, TALLEST_ROW);
  traces.forEach((trace, index) => {
    const top = HEADING + index * row;
    const [y, room] = [top + row / 2, LABELS / 2 + MARGIN];
    draw(pen, segment(MARGIN, top, width - MARGIN, top), { stroke: colors.line });
    write(surface, trace.name, MARGIN, y, { color: colors.muted, align: "left", room });
    const value = values.get(trace.name) ?? "";
    write(surface, value, LABELS - MARGIN, y, {
      color: colors.text,
      align: "right",
      room: LABELS - room - 2 * MARGIN,
    });
    paintTrace(surface, trace, top + row * 0.85, row * 0.7);
  });
  const x = place(frame, width);
  if (x >= LABELS)
    draw(pen, segment(x, HEADING, x, HEADING + traces.length * row), { stroke: colors.text });
  pen.canvas.dataset.frame = String(frame);
}

/** It follows the timeline's zoom. */
const place = (frame: number, width: number) => LABELS + across(frame) * (width - LABELS - MARGIN);

function paintTrace({ pen, width, colors }: Surface, trace: Trace, floor: number, reach: number) {
  const line = new Path2D();
  trace.steps.forEach(([from, height], index) => {
    const to = trace.steps[index + 1]?.[0] ?? film.value?.frames ?? from;
    for (const frame of [from, to]) {
      line.lineTo(
        Math.max(LABELS, Math.min(place(frame, width), width - MARGIN)),
        floor - height * reach,
      );
    }
  });
  draw(pen, line, { stroke: colors.seat(trace.seat), width: 1.5 });
}

function scrub({ buttons, offsetX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }) {
  const share = (offsetX - LABELS) / (currentTarget.clientWidth - LABELS - MARGIN);
  if (buttons === 1 && share >= 0) seek(frameAcross(Math.min(share, 1)));
}

export function Traces() {
  return (
    <section class="arena card">
      <canvas
        ref={useCanvas(paint)}
        role="img"
        aria-label="The senses"
        onPointerDown={scrub}
        onPointerMove={scrub}
      />
    </section>
  );
}
