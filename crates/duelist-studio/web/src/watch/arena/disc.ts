// A world whose floor is a disc, from above.

import { fade } from "../../app/palette";
import type { Figure, Scene, Threat } from "../../protocol";
import { circle, draw, segment, write, type Surface } from "../canvas";
import { following, discCamera, type Camera } from "./camera";
import type { Anchor } from "./captions";
import { paintWarrior } from "./warrior";

const GRID_PITCHES = [1, 2, 5, 10, 20, 50];
const LEAST_GRID_PX = 18;
const SMALLEST_BODY_PX = 7;
const MAP_RADIUS_PX = 28;

export function paintDisc(surface: Surface, scene: Scene, person: number | null): Anchor[] {
  const camera = discCamera(surface, scene, person);
  paintFloor(surface, camera, scene);
  scene.figures.forEach((figure, seat) => paintReach(surface, camera, figure, seat));
  for (const threat of scene.threats) paintThreat(surface, camera, threat);
  // The nearest to the bottom is captioned from below, so that a clinch stays legible.
  const levels = scene.figures.map((figure) => Math.round(camera.place(figure).y));
  const lowest = levels.lastIndexOf(Math.max(...levels));
  const anchors = scene.figures.map((figure, seat) => {
    const size = Math.max(figure.radius * camera.scale, SMALLEST_BODY_PX);
    const anchor = { ...camera.place(figure), size, below: seat === lowest };
    paintWarrior(surface, figure, seat, anchor, camera.turn(figure.facing));
    return anchor;
  });
  if (following.value) paintMap(surface, camera, scene);
  paintDistance(surface, scene);
  return anchors;
}

function paintFloor(surface: Surface, camera: Camera, { radius, unit }: Scene): void {
  const { pen, colors, width, height } = surface;
  const { x, y } = camera.place({ x: 0, y: 0 });
  const wall = radius * camera.scale;
  if (Math.hypot(Math.max(x, width - x), Math.max(y, height - y)) > wall) {
    pen.fillStyle = colors.bg;
    pen.fillRect(0, 0, width, height);
    draw(pen, circle(x, y, wall), {
      fill: colors.panel,
      stroke: fade(colors.muted, 0.6),
      width: 3,
    });
  }

  const pitch = GRID_PITCHES.find((length) => length * camera.scale >= LEAST_GRID_PX) ?? 100;
  const grid = new Path2D();
  for (let line = -Math.floor(radius / pitch); line * pitch < radius; line++) {
    const offset = line * pitch * camera.scale;
    const half = Math.sqrt(Math.max(radius ** 2 - (line * pitch) ** 2, 0)) * camera.scale;
    grid.addPath(segment(offset, -half, offset, half));
    grid.addPath(segment(-half, offset, half, offset));
  }
  pen.save();
  pen.translate(x, y);
  pen.rotate(camera.turn(0));
  draw(pen, grid, { stroke: fade(colors.line, 0.45) });
  pen.restore();

  const [end, level] = [14 + pitch * camera.scale, height - 14];
  draw(pen, new Path2D(`M14 ${level - 4}v4H${end}v-4`), { stroke: colors.muted });
  write(surface, `${pitch} ${unit}`, end + 6, level - 2, { color: colors.muted, align: "left" });
}

function paintDistance(surface: Surface, { figures: [first, ...rivals], unit }: Scene): void {
  if (!first || rivals.length === 0) return;
  const gaps = rivals.map(
    ({ x, y }) => `${Math.hypot(x - first.x, y - first.y).toFixed(1)} ${unit}`,
  );
  const style = { color: surface.colors.muted, align: "left", halo: true } as const;
  write(surface, `Distance ${gaps.join(", ")}`, 14, surface.height - 34, style);
}

function paintReach({ pen, colors }: Surface, camera: Camera, figure: Figure, seat: number): void {
  if (figure.stance === "down") return;
  const { x, y } = camera.place(figure);
  const stroke = fade(colors.seat(seat), 0.45);
  draw(pen, circle(x, y, figure.reach * camera.scale), { stroke, dash: [3, 5] });
}

/** The outline says where it will hurt, and the fill reaches the outline when it does. */
function paintThreat({ pen, colors }: Surface, camera: Camera, threat: Threat): void {
  const { x, y } = camera.place(threat);
  const color = colors.seat(threat.seat);
  const facing = camera.turn(threat.facing);
  const radius = threat.radius * camera.scale;
  if (threat.kind === "shot") {
    const size = Math.max(radius, 3.5);
    const tail = segment(x, y, x - 6 * size * Math.cos(facing), y - 6 * size * Math.sin(facing));
    draw(pen, tail, { stroke: fade(color, 0.3), width: size });
    draw(pen, circle(x, y, size), { fill: color, stroke: colors.panel });
    return;
  }
  const sector = (reach: number) => {
    if (threat.width >= 360) return circle(x, y, reach);
    const half = (threat.width * Math.PI) / 360;
    const path = new Path2D();
    path.moveTo(x, y);
    path.arc(x, y, reach, facing - half, facing + half);
    path.closePath();
    return path;
  };
  const hurts = threat.ripeness >= 1;
  const stroke = fade(color, hurts ? 1 : 0.6);
  draw(pen, sector(radius), { fill: fade(color, 0.07), stroke, width: hurts ? 2.5 : 1 });
  draw(pen, sector(radius * Math.max(threat.ripeness, 0)), {
    fill: fade(color, hurts ? 0.36 : 0.18),
  });
}

/** The whole floor in a corner, since the wall is often out of the picture. */
function paintMap({ pen, colors, width, height }: Surface, camera: Camera, scene: Scene): void {
  const [left, top] = [width - MAP_RADIUS_PX - 36, height - MAP_RADIUS_PX - 12];
  draw(pen, circle(left, top, MAP_RADIUS_PX), { fill: colors.bg, stroke: fade(colors.muted, 0.6) });
  const origin = camera.place({ x: 0, y: 0 });
  const shrink = MAP_RADIUS_PX / (scene.radius * camera.scale);
  scene.figures.forEach((figure, seat) => {
    const { x, y } = camera.place(figure);
    const dot = circle(left + (x - origin.x) * shrink, top + (y - origin.y) * shrink, seat ? 2 : 3);
    draw(pen, dot, { fill: colors.seat(seat) });
  });
}
