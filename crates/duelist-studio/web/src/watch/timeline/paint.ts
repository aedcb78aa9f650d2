import { fade, type Palette } from "../../app/palette";
import type { Timeline, Mark } from "../../protocol";
import { draw, segment, write, type Ink, type Surface } from "../canvas";
import { clock } from "../clock";
import { ROW_HEIGHTS, type Row } from "./rows";
import { across, viewport } from "./viewport";

const TICK_SECONDS = [0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600];
const LEAST_TICK_GAP = 56;
const NARROWEST_LABELLED = 22;

const DIAMOND = new Path2D("M0-5 4 0 0 5-4 0z");
const STAR = new Path2D("M0-7 2-2 7 0 2 2 0 7-2 2-7 0-2-2z");
const SQUARE = new Path2D("M-3-3h6v6h-6z");
const RING = new Path2D("M3 0A3 3 0 1 1-3 0 3 3 0 1 1 3 0");
const CROSS = new Path2D("M-4-4 4 4M4-4-4 4");
const PLUS = new Path2D("M-4 0h8M0-4v8");
const FLAG = new Path2D("M0 7V-7l8 3.5L0 0");
const TICK = new Path2D("M0-8V8");

export function paintRuler(surface: Surface, { tick_rate }: Timeline): void {
  const { pen, width, height, colors } = surface;
  const { from, span } = viewport.value;
  const seconds = TICK_SECONDS.find((each) => (each * tick_rate * width) / span >= LEAST_TICK_GAP);
  const stride = (seconds ?? 1200) * tick_rate;
  for (let tick = Math.floor(from / stride); tick * stride <= from + span; tick++) {
    const at = Math.round(tick * stride);
    const x = Math.round(across(at) * width) + 0.5;
    const time = clock(at, tick_rate);
    const label = stride < tick_rate ? time : time.slice(0, -2);
    draw(pen, segment(x, 6, x, height), { stroke: colors.line });
    write(surface, label, x + 4, height / 2 + 1, { color: colors.muted, size: 10, align: "left" });
  }
}

export function paintRows(surface: Surface, rows: Row[]): void {
  for (const row of rows) {
    const height = ROW_HEIGHTS[row.kind];
    paintRow({ ...surface, height }, row);
    surface.pen.translate(0, height);
  }
}

function paintRow(surface: Surface, row: Row): void {
  const { from, span } = viewport.value;
  const tints = tintsOf(row, surface.colors);
  for (const each of row.spans) {
    if (each.to >= from && each.from <= from + span)
      paintSpan(surface, row, each, tints(each.name));
  }
  for (const mark of row.marks) {
    if (mark.frame >= from && mark.frame <= from + span) paintMark(surface, mark);
  }
}

/** States and acts are told apart by colour, in the order of their first use. */
function tintsOf({ kind, seat, spans }: Row, colors: Palette): (name: string) => string {
  if (kind !== "states" && kind !== "acts") return () => colors.seat(seat);
  const names = [...new Set(spans.map(({ name }) => name))];
  return (name) => colors.category(names.indexOf(name));
}

function paintSpan(surface: Surface, { kind }: Row, span: Row["spans"][number], tint: string) {
  const { pen, width, height, colors } = surface;
  const left = Math.max(across(span.from) * width, -4);
  const length = Math.max(Math.min(across(span.to) * width, width + 4) - left - 1, 1.5);
  const thin = kind === "effect" || kind === "cooldown";
  const inset = kind === "cooldown" ? height / 2 - 2 : thin ? 4 : 2;
  const solid = kind === "moves";
  const box = new Path2D();
  box.roundRect(left, inset, length, height - 2 * inset, 3);
  draw(pen, box, { fill: solid ? tint : fade(tint, thin ? 0.6 : 0.32) });
  if (thin || length < NARROWEST_LABELLED) return;
  const color = solid ? colors.panel : colors.text;
  const start = Math.max(left, 0) + 4;
  const room = left + length - start - 1;
  write(surface, span.name, start, height / 2 + 0.5, { color, align: "left", room });
}

/** Kinds differ in shape, so that nothing hangs on colour. */
function glyphOf({ kind, seat }: Mark, colors: Palette): [Path2D, Ink] {
  const own = colors.seat(seat);
  switch (kind) {
    case "hit":
      return [DIAMOND, { fill: own }];
    case "critical":
      return [STAR, { fill: own }];
    case "blocked":
    case "parried":
      return [SQUARE, { stroke: colors.muted, width: 1.5 }];
    case "dodged":
    case "miss":
      return [RING, { stroke: colors.muted }];
    case "heal":
      return [PLUS, { stroke: colors.good, width: 2 }];
    case "knockout":
    case "error":
      return [CROSS, { stroke: colors.danger, width: 2.5 }];
    case "event":
      return [RING, { stroke: colors.text, width: 1.5 }];
    case "move":
      return [DIAMOND, { stroke: own, width: 1.5 }];
    case "edit":
      return [FLAG, { fill: colors.good, stroke: colors.good }];
    default:
      return [TICK, { stroke: own, width: 1.5 }];
  }
}

function paintMark({ pen, width, height, colors }: Surface, mark: Mark): void {
  pen.save();
  pen.translate(across(mark.frame) * width, height / 2);
  draw(pen, ...glyphOf(mark, colors));
  pen.restore();
}
