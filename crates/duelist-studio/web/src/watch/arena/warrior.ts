// A fighter on a disc, from above. Shapes face +x, and a body's radius is 1.

import { fade } from "../../app/palette";
import type { Figure } from "../../protocol";
import { circle, draw, type Surface } from "../canvas";
import type { Anchor } from "./captions";

const BODY = circle(0, 0, 1);
const HEAD = circle(0.08, 0, 0.36);
const POINTER = new Path2D("M1.08-.26 1.42 0 1.08.26z");
const SHOULDERS = new Path2D(
  "M.3-.6Q.3-.95-.05-.95T-.45-.55Q-.62 0-.45.55Q-.4.95-.05.95T.3.6Q.5 0 .3-.6z",
);
/** The first fighter has a cloak and a plume, to be told from its rivals without colour. */
const CLOAK = new Path2D("M0-.85Q-.6-1.1-1.1-.9Q-1.65 0-1.1.9Q-.6 1.1 0 .85z");
const PLUME = new Path2D("M.38 0Q-.1-.26-.95 0Q-.1.26.38 0z");
const SWORD = new Path2D("M-.1-.06H.2V-.28H.32V-.11H1.65L1.95 0 1.65.11H.32V.28H.2V.06H-.1z");
const SHIELD = new Path2D("M.6-1.1A1.25 1.25 0 0 1 .6 1.1L.72 1.32A1.5 1.5 0 0 0 .72-1.32z");

/** How the sword points, in radians clockwise from straight ahead. */
const SWORD_ANGLES: Record<string, number | undefined> = {
  free: 0.25,
  guarding: 0.9,
  wind_up: 1.9,
  attacking: -0.45,
  recovering: -1.2,
  untouchable: 2.6,
  parrying: -1.45,
  dashing: 2.6,
  staggered: 1.3,
  down: 1.3,
};

export function paintWarrior(
  { pen, colors }: Surface,
  { stance }: Figure,
  seat: number,
  { x, y, size }: Anchor,
  angle: number,
): void {
  const color = stance === "down" ? colors.muted : colors.seat(seat);
  const pixel = 1 / size;
  const edge = { stroke: colors.panel, width: 1.5 * pixel };
  const ghostly = stance === "untouchable";
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(size, size);

  const dash = ghostly ? [3 * pixel, 3 * pixel] : [];
  draw(pen, BODY, { fill: fade(color, 0.16), stroke: color, width: pixel, dash });
  if (ghostly || stance === "down") pen.globalAlpha = 0.45;
  if (stance === "guarding" || stance === "parrying") draw(pen, SHIELD, { fill: color, ...edge });
  else draw(pen, POINTER, { fill: color });

  pen.save();
  pen.translate(0.35, 0.72);
  pen.rotate(SWORD_ANGLES[stance] ?? 0);
  draw(pen, SWORD, { fill: stance === "attacking" ? colors.text : colors.muted });
  pen.restore();

  if (stance === "staggered") pen.rotate(0.5);
  if (seat === 0) draw(pen, CLOAK, { fill: fade(color, 0.45) });
  draw(pen, SHOULDERS, { fill: color, ...edge });
  draw(pen, HEAD, { fill: color, ...edge });
  if (seat === 0) draw(pen, PLUME, { fill: colors.text });
  pen.restore();
}
