// What part of the world the arena shows.

import { signal } from "@preact/signals";
import type { Figure, Scene } from "../../protocol";
import type { Surface } from "../canvas";

/** The camera keeps the fighters in view, and not the whole arena. */
export const following = signal(true);

export function toggleCamera(): void {
  following.value = !following.value;
}

export interface Point {
  x: number;
  y: number;
}

export interface Camera {
  /** Pixels to a unit of the world. */
  scale: number;
  /** Where a point of the world is on the canvas. */
  place(point: Point): Point;
  /** A facing of the world, as an angle of the canvas. */
  turn(degrees: number): number;
}

/** The gauges cover this much of the top of the canvas. */
const GAUGES_PX = 56;
/** The least that is seen around the fighters: a fixed length, and some radii of the largest body. */
const MARGIN = { length: 2, radii: 2.8 };
const LOCK_ON_EASING = 0.2;

function aim(surface: Surface, centre: Point, scale: number, spin: number): Camera {
  const [cos, sin] = [Math.cos(spin) * scale, Math.sin(spin) * scale];
  return {
    scale,
    turn: (degrees) => -(degrees * Math.PI) / 180 - spin,
    place({ x, y }) {
      const [dx, dy] = [x - centre.x, y - centre.y];
      return {
        x: surface.width / 2 + dx * cos - dy * sin,
        y: (surface.height + GAUGES_PX) / 2 - (dx * sin + dy * cos),
      };
    },
  };
}

function middleOf(figures: Figure[]): Point {
  const middle = (values: number[]) => (Math.min(...values) + Math.max(...values)) / 2;
  return { x: middle(figures.map(({ x }) => x)), y: middle(figures.map(({ y }) => y)) };
}

const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);

let lockOnSpin = 0;

/** A person steers relative to the rival, so the picture turns to put the rival straight up. */
function lockOn(figures: Figure[], person: number | null): number {
  const own = person === null ? undefined : figures[person];
  if (!own) return (lockOnSpin = 0);
  const rivals = person === 0 ? figures.slice(1) : figures.slice(0, 1);
  const [rival] = rivals
    .filter(({ stance }) => stance !== "down")
    .sort((a, b) => distance(a, own) - distance(b, own));
  if (!rival) return lockOnSpin;
  const lag = Math.PI / 2 - Math.atan2(rival.y - own.y, rival.x - own.x) - lockOnSpin;
  return (lockOnSpin += Math.atan2(Math.sin(lag), Math.cos(lag)) * LOCK_ON_EASING);
}

/** Outside play it depends on the scene alone, so a frame looks the same however it is reached. */
export function discCamera(surface: Surface, scene: Scene, person: number | null): Camera {
  const room = Math.max(Math.min(surface.width, surface.height - GAUGES_PX) / 2, 1);
  const spin = lockOn(scene.figures, person);
  if (!following.value) return aim(surface, { x: 0, y: 0 }, room / (scene.radius * 1.05), spin);
  const centre = middleOf(scene.figures);
  const spread = Math.max(...scene.figures.map((each) => distance(each, centre) + each.radius));
  const largest = Math.max(...scene.figures.map(({ radius }) => radius));
  const margin = MARGIN.length + MARGIN.radii * largest;
  return aim(surface, centre, room / Math.hypot(margin, spread * 1.15), spin);
}

export function stripCamera(surface: Surface, { figures, radius }: Scene): Camera {
  const whole = radius * 1.12;
  const centre = middleOf(figures);
  const spread = Math.max(...figures.map((each) => distance(each, centre) + 3 * each.radius));
  const half = following.value ? Math.min(Math.hypot(radius * 0.4, spread), whole) : whole;
  const x = Math.max(half - whole, Math.min(centre.x, whole - half));
  return aim(surface, { x, y: 0 }, surface.width / 2 / half, 0);
}
