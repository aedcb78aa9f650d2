// A world whose floor is a strip, from the side.

import { fade } from "../../app/palette";
import type { Figure, Scene } from "../../protocol";
import { circle, draw, segment, write, type Surface } from "../canvas";
import { stripCamera, type Camera } from "./camera";
import type { Anchor } from "./captions";

// A monster faces +x and stands on y = 0. Its body runs from -1 to 1, and its tail is extra.
const TRUNK =
  "M-2.3-.45Q-1.4-.5-.85-1.4Q-.5-2.1-.2-2.7Q-.1-3.25.4-3.25L1-3.02 1.04-2.8.55-2.74.95-2.55.85-2.42.45-2.4" +
  "Q.5-2.2.58-2.05L1-1.85 1.02-1.55.85-1.68.62-1.7Q.72-1.2.5-.8L.5-.25.85-.12V0H.1L0-.55-.3-.5-.35-.22" +
  "-.1-.1V0H-.8V-.45Q-1.5-.1-2.3-.45z";
/** One has plates and the other horns, so that they differ without colour. */
const CRESTS = [
  "M-.1-2.9-.6-3-.33-2.4-.92-2.45-.6-1.85-1.2-1.85-.9-1.3-1.45-1.25-1.25-.85-1.7-.85-1.65-.5-.6-1z",
  "M.05-3Q-.5-3.2-.45-3.8Q-.1-3.35.35-3.2zM.6-3.1.9-3.55.92-3z",
].map((path) => new Path2D(path));
const MONSTER = new Path2D(TRUNK);
const EYE = circle(0.48, -3, 0.07);
const SPEED_LINES = new Path2D("M-1.1-2.7h-1.2M-1.5-2.1h-1.4M-1.8-1.5h-1");

/** How far a monster leans forward, in radians. */
const LEANS: Partial<Record<Figure["stance"], number>> = {
  wind_up: -0.12,
  attacking: 0.22,
  dashing: 0.3,
  staggered: -0.3,
  down: -1.2,
};

const STRIP_PX = 18;
const FLOOR_PX = 112;

export function paintStrip(surface: Surface, scene: Scene): Anchor[] {
  const camera = stripCamera(surface, scene);
  const ground = surface.height - FLOOR_PX;
  paintGround(surface, camera, scene.radius, ground);
  if (scene.figures.length === 2) paintRanges(surface, camera, scene, ground);
  const anchors = scene.figures.map((figure, seat) => {
    const { x } = camera.place(figure);
    const size = figure.radius * camera.scale;
    paintMonster(surface, figure, seat, { x, y: ground, size });
    return { x, y: ground - 1.9 * size, size: 1.4 * size };
  });
  scene.figures.forEach((figure, seat) => {
    const [from, to] = [anchors[seat], anchors[1 - seat]];
    if (figure.stance === "attacking" && from && to) paintAttack(surface, seat, from, to);
  });
  return anchors;
}

const heading = ({ facing }: Figure) => Math.sign(Math.cos((facing * Math.PI) / 180));

function paintGround(surface: Surface, camera: Camera, radius: number, ground: number): void {
  const { pen, colors, width } = surface;
  const at = (x: number) => camera.place({ x, y: 0 }).x;
  pen.fillStyle = colors.bg;
  pen.fillRect(at(-radius), 0, -width, ground);
  pen.fillRect(at(radius), 0, width, ground);

  // A skyline gives the monsters their size, and shows how the camera moves.
  const blocks = 36;
  pen.fillStyle = fade(colors.line, 0.4);
  for (let block = 0; block < blocks; block++) {
    const left = radius * ((2 * block) / blocks - 1);
    const tall = radius * (0.03 + 0.012 * ((block * block * 7 + block * 3) % 11)) * camera.scale;
    pen.fillRect(at(left), ground - tall, ((1.8 * radius) / blocks) * camera.scale, tall);
  }
  const ink = { stroke: fade(colors.muted, 0.6), width: 2 };
  draw(pen, segment(0, ground, width, ground), ink);
  for (const wall of [at(-radius), at(radius)]) draw(pen, segment(wall, 0, wall, ground), ink);
}

/** Each monster's ranges, laid out from its front. The one that its rival is in is lit. */
function paintRanges(surface: Surface, camera: Camera, scene: Scene, ground: number): void {
  const { pen, colors } = surface;
  const fronts = scene.figures.map((figure) => figure.x + heading(figure) * figure.radius);
  const [first = 0, second = 0] = fronts;
  const gap = Math.round(Math.abs(second - first) * 10) / 10;
  const at = (x: number) => camera.place({ x, y: 0 }).x;
  scene.figures.forEach((figure, seat) => {
    const top = ground + 30 + seat * (STRIP_PX + 4);
    const edge = (offset: number) => at((fronts[seat] ?? 0) + heading(figure) * offset);
    for (const { name, from, to } of scene.ranges) {
      const left = Math.max(Math.min(edge(from), edge(to)), 0);
      const right = Math.min(Math.max(edge(from), edge(to)), surface.width);
      if (right - left < 2) continue;
      const lit = from <= gap && gap < to;
      pen.fillStyle = fade(colors.seat(seat), lit ? 1 : 0.16);
      pen.fillRect(left + 1, top, right - left - 2, STRIP_PX);
      const style = { color: lit ? colors.panel : colors.muted, bold: lit };
      if (right - left > 36) write(surface, name, (left + right) / 2, top + STRIP_PX / 2, style);
    }
  });
  const level = ground + 15;
  const bracket = new Path2D(`M${at(first)} ${level - 4}v8-4H${at(second)}v-4 8`);
  draw(pen, bracket, { stroke: colors.muted });
  const style = { color: colors.text, halo: true };
  write(surface, `gap ${gap.toFixed(0)}${scene.unit}`, at((first + second) / 2), level, style);
}

function paintMonster({ pen, colors }: Surface, figure: Figure, seat: number, feet: Anchor): void {
  const color = figure.stance === "down" ? colors.muted : colors.seat(seat);
  const lean = LEANS[figure.stance] ?? 0;
  pen.save();
  pen.translate(feet.x, feet.y);
  pen.scale(heading(figure) * feet.size, feet.size);
  // A shear keeps the feet on the ground.
  pen.transform(1, 0, -Math.sin(lean), Math.cos(lean), 0, 0);
  const crest = CRESTS[seat % CRESTS.length];
  if (crest) draw(pen, crest, { fill: fade(color, 0.65) });
  draw(pen, MONSTER, { fill: color });
  draw(pen, EYE, { fill: colors.panel });
  if (figure.stance === "dashing")
    draw(pen, SPEED_LINES, { stroke: fade(color, 0.5), width: 0.07 });
  pen.restore();
}

function paintAttack({ pen, colors }: Surface, seat: number, from: Anchor, to: Anchor): void {
  const way = Math.sign(to.x - from.x);
  const [start, end] = [from.x + way * from.size * 1.25, to.x - way * to.size * 0.6];
  const spread = to.size * 0.45;
  const beam = new Path2D(
    `M${start} ${from.y - from.size * 0.55}L${end} ${to.y - spread}v${2 * spread}z`,
  );
  draw(pen, beam, { fill: fade(colors.seat(seat), 0.25) });
}
