// What stands in for the arena in a world that has no picture: one fighter's senses over time.

import { computed } from "@preact/signals";
import type { SenseCurve } from "../protocol";
import { cast, moment, seat, seek, timeline } from "../store";
import { draw, segment, useCanvas, write, type Surface } from "./canvas";
import { across, frameAcross } from "./timeline/viewport";
import { Verdict } from "./verdict";

// In pixels.
const MARGIN = 10;
const HEADING = 30;
/** As wide as the labels of the timeline, so that the two line up. */
const LABELS = 190;
const SHORTEST_ROW = 16;
const TALLEST_ROW = 48;

const curves = computed(
  () => timeline.value?.curves.filter((curve) => curve.seat === seat.value) ?? [],
);

function paint(surface: Surface): void {
  if (!moment.value) return;
  const { pen, width, height, colors } = surface;
  const { frame, minds } = moment.value;
  const count = curves.value.length;
  const name = cast.value?.fighters[seat.value]?.name ?? "";
  const title = count > 0 ? `What ${name} sensed` : `${name} has no senses`;
  write(surface, title, MARGIN, HEADING / 2, {
    color: colors.text,
    size: 13,
    bold: true,
    align: "left",
  });

  const values = new Map(minds[seat.value]?.senses);
  const row = Math.min((height - HEADING) / Math.max(count, 1), TALLEST_ROW);
  curves.value.forEach((curve, index) => {
    const top = HEADING + index * row;
    draw(pen, segment(MARGIN, top, width - MARGIN, top), { stroke: colors.line });
    paintLabel(surface, curve.name, values.get(curve.name) ?? "", top + row / 2);
    paintCurve(surface, curve, top + row * 0.85, row * 0.7);
  });
  const x = place(frame, width);
  if (x >= LABELS)
    draw(pen, segment(x, HEADING, x, HEADING + count * row), { stroke: colors.text });
  pen.canvas.dataset.frame = String(frame);
}

function paintLabel(surface: Surface, name: string, value: string, y: number): void {
  const { muted, text } = surface.colors;
  const nameRoom = LABELS / 2 + MARGIN;
  const valueRoom = LABELS - nameRoom - 2 * MARGIN;
  write(surface, name, MARGIN, y, { color: muted, align: "left", room: nameRoom });
  write(surface, value, LABELS - MARGIN, y, { color: text, align: "right", room: valueRoom });
}

/** Where a frame is across the chart. It follows the timeline's zoom. */
const place = (frame: number, width: number) => LABELS + across(frame) * (width - LABELS);

function paintCurve(surface: Surface, curve: SenseCurve, floor: number, reach: number): void {
  const { pen, width, colors } = surface;
  const isStill = curve.steps.length === 1;
  const line = new Path2D();
  curve.steps.forEach(([from, height], index) => {
    const to = curve.steps[index + 1]?.[0] ?? timeline.value?.frames ?? from;
    if (across(to) < 0 || across(from) > 1) return;
    for (const frame of [from, to]) {
      const x = Math.max(LABELS, Math.min(place(frame, width), width));
      line.lineTo(x, floor - (isStill ? 0.5 : height) * reach);
    }
  });
  if (isStill) draw(pen, line, { stroke: colors.muted, dash: [2, 4] });
  else draw(pen, line, { stroke: colors.seat(curve.seat), width: 1.5 });
}

function scrub({ buttons, offsetX, currentTarget }: PointerEvent & { currentTarget: HTMLElement }) {
  const share = (offsetX - LABELS) / (currentTarget.clientWidth - LABELS);
  if (buttons === 1 && share >= 0) seek(frameAcross(Math.min(share, 1)));
}

export function SenseChart() {
  const heightWith = (row: number) => `${HEADING + curves.value.length * row}px`;
  return (
    <section
      class="arena card"
      style={{ height: `calc(${heightWith(TALLEST_ROW)} + ${MARGIN}px)` }}
    >
      <canvas
        ref={useCanvas(paint)}
        style={{ minHeight: heightWith(SHORTEST_ROW) }}
        role="img"
        aria-label="The senses"
        onPointerDown={scrub}
        onPointerMove={scrub}
      />
      <Verdict />
    </section>
  );
}
