import { seatColor } from "../../app/palette";
import { ask, timeline, seek } from "../../store";
import { clock } from "../clock";
import { ROW_HEIGHTS, type Row } from "./rows";
import { frameAcross, viewport } from "./viewport";

/** How near a pointer must be to a mark or a short span, and how far it moves to be a drag. */
const SLACK_PX = 4;

type Pointer = { clientX: number; currentTarget: HTMLElement };

export function frameUnder({ clientX, currentTarget }: Pointer): number {
  const { left, width } = currentTarget.getBoundingClientRect();
  return frameAcross(Math.max(0, Math.min((clientX - left) / width, 1)));
}

/** The mark or the span under the pointer. */
function itemUnder(row: Row, pointer: Pointer): { frame: number; text: string } | undefined {
  const at = frameUnder(pointer);
  const slack = (SLACK_PX * viewport.value.span) / pointer.currentTarget.clientWidth;
  const time = (frame: number) => clock(frame, timeline.value?.tick_rate ?? 1);
  const marks = row.marks.filter(({ frame }) => Math.abs(frame - at) <= slack);
  if (marks[0]) {
    const lines = marks.map(({ frame, kind, name, amount }) =>
      [time(frame), `${kind.replace("_", " ")}:`, name, amount].join(" "),
    );
    return { frame: marks[0].frame, text: lines.join("\n") };
  }
  const within = (margin: number) =>
    row.spans.find(({ from, to }) => from - margin <= at && at < to + margin);
  const span = within(0) ?? within(slack);
  return span && { frame: span.from, text: `${span.name}, ${time(span.from)} to ${time(span.to)}` };
}

/** Where the pointer went down, until it has moved far enough to be scrubbing. */
let pressedAt: number | null = null;

/** A row's label, and the part of it that answers the pointer. */
export function Track({ row }: { row: Row }) {
  const asks = row.kind === "moves" || row.kind === "acts" || row.kind === "states";
  return (
    <div
      class={`track track-${row.kind}`}
      style={{ "--own": seatColor(row.seat), height: `${ROW_HEIGHTS[row.kind]}px` }}
    >
      <span class="track-label" title={row.label}>
        {row.label}
      </span>
      <div
        class="track-strip"
        data-seat={row.seat}
        onPointerDown={(event) => {
          if (event.button !== 0) return;
          event.currentTarget.setPointerCapture(event.pointerId);
          pressedAt = event.clientX;
        }}
        onPointerMove={(event) => {
          const element = event.currentTarget;
          if (!element.hasPointerCapture(event.pointerId)) {
            const item = itemUnder(row, event);
            element.title = item?.text ?? "";
            element.style.cursor = item ? "pointer" : "";
          } else if (pressedAt === null || Math.abs(event.clientX - pressedAt) > SLACK_PX) {
            pressedAt = null;
            seek(frameUnder(event));
          }
        }}
        onPointerUp={(event) => {
          if (pressedAt === null) return;
          pressedAt = null;
          const item = itemUnder(row, event);
          if (item && asks) ask(row.seat, item.frame);
          else seek(item?.frame ?? frameUnder(event));
        }}
      />
    </div>
  );
}
