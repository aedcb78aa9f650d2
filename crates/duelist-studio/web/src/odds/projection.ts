// Where the values of the axes fall on the map, and back.

import type { NumberSense, Patch } from "../protocol";

export type Pair = [number, number];

/** The side of the map's square. */
export const SIZE = 640;

export interface Projection {
  toMap(at: Pair): Pair;
  toPlane(spot: Pair): Pair;
  /** The outline of a patch, as an SVG path. */
  outline(x: Pair, y: Pair): string;
  /** Where a patch's name goes, and the width and height that it has there. */
  room(x: Pair, y: Pair): { at: Pair; size: Pair };
  /** The numbers along the edges. */
  ticks(xs: number[], ys: number[]): { at: Pair; text: string }[];
}

const MIDDLE = SIZE / 2;
const RIM = MIDDLE - 36;
/** The boss stands in the hole. */
export const HOLE = 20;

const radians = (degrees: number) => (degrees * Math.PI) / 180;
const mean = ([a, b]: Pair) => (a + b) / 2;

/** Leaves out the values that would fall within `gap` of the one before. */
function spaced(values: number[], position: (value: number) => number, gap: number) {
  let last = Infinity;
  return values.filter((value) => {
    if (Math.abs(position(value) - last) < gap) return false;
    last = position(value);
    return true;
  });
}

const short = (value: number) => String(Number(value.toFixed(2)));

/** A distance and an angle, with the boss facing up. Near distances get more room than far ones. */
export function polar(distance: NumberSense, extent: number): Projection {
  const POWER = 0.7;
  const radius = (d: number) => HOLE + (RIM - HOLE) * (Math.min(d, extent) / extent) ** POWER;
  const spot = (r: number, angle: number): Pair => [
    MIDDLE + r * Math.sin(radians(angle)),
    MIDDLE - r * Math.cos(radians(angle)),
  ];
  // In two halves, since one arc cannot be a whole circle.
  const arc = (r: number, from: number, to: number) =>
    [mean([from, to]), to]
      .map((angle) => `A${r},${r} 0 0 ${Number(to > from)} ${spot(r, angle).join()}`)
      .join("");
  return {
    toMap: ([d, angle]) => spot(radius(d), angle),
    toPlane([x, y]) {
      const share = Math.min(
        Math.max(Math.hypot(x - MIDDLE, y - MIDDLE) - HOLE, 0) / (RIM - HOLE),
        1,
      );
      return [extent * share ** (1 / POWER), Math.atan2(x - MIDDLE, MIDDLE - y) / radians(1)];
    },
    outline([near, far], [from, to]) {
      const [inner, outer] = [radius(near), radius(far)];
      const join = to - from >= 360 ? "M" : "L";
      return `M${spot(outer, from).join()}${arc(outer, from, to)}${join}${spot(inner, to).join()}${arc(inner, to, from)}Z`;
    },
    room([near, far], angles) {
      const r = mean([radius(near), radius(far)]);
      const deep = radius(far) - radius(near);
      const wide = Math.min(r * radians(angles[1] - angles[0]), 2 * Math.sqrt(r * deep));
      const upright = Math.abs(Math.cos(radians(mean(angles)))) > 0.7;
      return { at: spot(r, mean(angles)), size: upright ? [wide, deep] : [deep, wide] };
    },
    ticks: (distances, angles) => [
      ...spaced([...distances, extent], radius, 22).map((d) => ({
        at: spot(radius(d), 45),
        text: short(d) + distance.unit,
      })),
      ...spaced(angles, (angle) => angle, 8).map((angle) => ({
        at: spot(RIM + 19, angle),
        text: `${short(angle)}°`,
      })),
      ...(angles.some((angle) => Math.abs(angle) < 10)
        ? []
        : [{ at: spot(RIM + 14, 0), text: "ahead" }]),
    ],
  };
}

/** One number across and another upward. With no other, it is one row that runs from 0 to 1. */
export function flat(
  across: NumberSense,
  second: NumberSense | undefined,
  extent: number,
): Projection {
  const up = second ?? { low: 0, high: 1 };
  const left = 48;
  const right = SIZE - 20;
  const top = second ? 30 : MIDDLE - 70;
  const bottom = second ? SIZE - 50 : MIDDLE + 70;
  const toX = (x: number) =>
    left + ((right - left) * (Math.min(x, extent) - across.low)) / (extent - across.low);
  const toY = (y: number) => bottom - ((bottom - top) * (y - up.low)) / (up.high - up.low);
  return {
    toMap: ([x, y]) => [toX(x), toY(y)],
    toPlane: ([x, y]) => [
      across.low + Math.min((x - left) / (right - left), 1) * (extent - across.low),
      up.low + ((bottom - y) / (bottom - top)) * (up.high - up.low),
    ],
    outline: ([x0, x1], [y0, y1]) => `M${toX(x0)},${toY(y0)}H${toX(x1)}V${toY(y1)}H${toX(x0)}Z`,
    room: ([x0, x1], [y0, y1]) => ({
      at: [mean([toX(x0), toX(x1)]), mean([toY(y0), toY(y1)])],
      size: [toX(x1) - toX(x0), toY(y0) - toY(y1)],
    }),
    ticks: (xs, ys) => [
      ...spaced([across.low, ...xs, extent], toX, 30).map((x) => ({
        at: [toX(x), bottom + 14] as Pair,
        text: short(x),
      })),
      ...spaced(second ? [up.low, ...ys, up.high] : [], toY, 16).map((y) => ({
        at: [left - 18, toY(y)] as Pair,
        text: short(y),
      })),
      { at: [MIDDLE, bottom + 36], text: across.key },
      { at: [left - 18, top - 20], text: second?.key ?? "" },
    ],
  };
}

/** The values inside an axis's range at which the odds change, in order. */
export function thresholds(patches: Patch[], axis: "x" | "y", low: number, high: number) {
  const edges = new Set(patches.flatMap((patch) => patch[axis]));
  return [...edges].filter((edge) => edge > low && edge < high).sort((a, b) => a - b);
}

/**
 * How far out to draw: a little past the last threshold, and past where a fight starts.
 * A threshold far beyond the rest, such as a test for 100m, would squeeze them all into the
 * middle, and is left to the zoom buttons.
 */
export function fittingExtent(edges: number[], { value: start, high }: NumberSense) {
  const last = edges.reduce((kept, edge) => (edge <= Math.max(kept * 3, start) ? edge : kept), 0);
  return Math.min(Math.ceil(Math.max(last * 1.35, start * 1.15, 1)), high);
}
