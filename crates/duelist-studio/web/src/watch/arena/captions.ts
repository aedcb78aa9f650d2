// What is written over the fighters: their moves, and the blows of a moment ago.

import type { Palette } from "../../app/palette";
import type { Figure, Mark } from "../../protocol";
import { draw, segment, write, type Surface } from "../canvas";

/** Where a fighter is on the canvas, and its radius there. */
export interface Anchor {
  x: number;
  y: number;
  size: number;
  /** Its move is named under it, and not over it. */
  below?: boolean;
}

const MARK_FRAMES = 24;
const BURST_FRAMES = 8;
const LINE_PX = 15;

export function paintMoves(surface: Surface, figures: Figure[], anchors: Anchor[]): void {
  anchors.forEach(({ x, y, size, below }, seat) => {
    const { move, stance } = figures[seat] ?? {};
    const text = move?.name ?? (stance === "staggered" || stance === "dashing" ? stance : null);
    if (!text) return;
    const color = surface.colors.seat(seat);
    const row = y + (below ? 1 : -1) * (size * 1.4 + 16);
    write(surface, text, x, row, { color, size: 12, bold: true, halo: true });
    if (!move) return;
    const bar = (share: number) => segment(x - 20, row + 10, x - 20 + 40 * share, row + 10);
    draw(surface.pen, bar(1), { stroke: surface.colors.line, width: 3 });
    draw(surface.pen, bar(move.progress), { stroke: color, width: 3 });
  });
}

function captionOf({ kind, amount }: Mark, colors: Palette): [text: string, color: string] {
  switch (kind) {
    case "hit":
      return [`−${amount}`, colors.danger];
    case "critical":
      return [`−${amount} critical`, colors.danger];
    case "heal":
      return [`+${amount}`, colors.good];
    default:
      return [kind.replace("_", " "), colors.muted];
  }
}

export function paintMarks(surface: Surface, marks: Mark[], now: number, anchors: Anchor[]): void {
  const recent = marks.filter(({ frame }) => frame <= now && now - frame < MARK_FRAMES);
  const middle = anchors.reduce((sum, { x }) => sum + x, 0) / anchors.length;
  anchors.forEach((anchor, seat) => {
    const outward = anchor.x < middle ? -1 : 1;
    const own = recent.filter(
      (mark) => (mark.kind === "heal" ? mark.seat : (mark.target ?? mark.seat)) === seat,
    );
    own.reverse().forEach((mark, line) => {
      const age = now - mark.frame;
      const [text, color] = captionOf(mark, surface.colors);
      const wounds = mark.kind === "hit" || mark.kind === "critical";
      if (wounds && age < BURST_FRAMES) paintBurst(surface, anchor, age / BURST_FRAMES);
      surface.pen.globalAlpha = Math.min(1, 2 * (1 - age / MARK_FRAMES));
      write(
        surface,
        text,
        anchor.x + outward * (anchor.size * 1.3 + 10),
        anchor.y - age / 2 - line * LINE_PX,
        {
          color,
          size: mark.amount === null ? 12 : 15,
          align: outward > 0 ? "left" : "right",
          bold: true,
          halo: true,
        },
      );
      surface.pen.globalAlpha = 1;
    });
  });
}

function paintBurst({ pen, colors }: Surface, { x, y, size }: Anchor, progress: number): void {
  const [inner, outer] = [size * (1 + progress * 0.7), size * 1.7 + 2];
  const rays = new Path2D();
  for (let ray = 0.5; ray < 8; ray++) {
    const [cos, sin] = [Math.cos((ray * Math.PI) / 4), Math.sin((ray * Math.PI) / 4)];
    rays.addPath(segment(x + cos * inner, y + sin * inner, x + cos * outer, y + sin * outer));
  }
  draw(pen, rays, { stroke: colors.danger, width: 2 });
}
