import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";

import type { OddsMap, Probe } from "../protocol";
import { singled } from "./palette";
import { Legend, Patches } from "./patches";
import { HOLE, type Pair, SIZE, fittingExtent, flat, polar, thresholds } from "./projection";
import { moveTo, pointOn, stepOf } from "./situation";

function Boss() {
  return (
    <g class="map-boss" transform={`translate(${SIZE / 2} ${SIZE / 2})`}>
      <circle r={HOLE - 3} />
      <path d="M0,-11 L8,8 L0,4 L-8,8 Z" />
    </g>
  );
}

/** Steps along the two dials. Up is away from the boss in the ring, and more guts in the lane. */
const ARROWS: Record<"ring" | "lane", Record<string, Pair | undefined>> = {
  ring: { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] },
  lane: { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] },
};

const wrapped = (angle: number) => (Math.abs(angle) > 180 ? angle - Math.sign(angle) * 360 : angle);

interface Props {
  world: "ring" | "lane";
  plane: Probe["plane"];
  map: OddsMap;
  /** Why there is no map. The probe works without one. */
  refusal: string;
}

/** The likeliest outcome at each place, with a probe to drag over them. */
export function SectorMap({ world, plane, map, refusal }: Props) {
  const [across, up] = plane;
  const at = pointOn(plane);
  const zoom = useSignal<number | null>(null);
  const edges = thresholds(map, "x", across.low, across.high);
  const fitting = world === "ring" ? fittingExtent(edges, across) : across.high;
  const extent = zoom.value ?? fitting;
  const projection = useMemo(
    () => (world === "ring" ? polar : flat)(plane, extent),
    [world, plane, extent],
  );
  const patches = useMemo(() => map.patches.filter(({ x }) => x[0] < extent), [map, extent]);
  const ticks = projection.ticks(
    edges.filter((edge) => edge < extent),
    thresholds(map, "y", up.low, up.high),
  );
  const [x, y] = projection.toMap(at);

  function drag(event: TargetedPointerEvent<SVGSVGElement>) {
    const svg = event.currentTarget;
    if (event.type === "pointerdown" && event.button === 0) svg.setPointerCapture(event.pointerId);
    if (!svg.hasPointerCapture(event.pointerId)) return;
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.getScreenCTM()?.inverse(),
    );
    moveTo(plane, projection.toPlane([spot.x, spot.y]));
  }

  function nudge(event: KeyboardEvent) {
    const steps = ARROWS[world][event.key];
    if (!steps) return;
    event.preventDefault();
    event.stopPropagation();
    const stride = event.shiftKey ? 1 : 5;
    const second = at[1] + steps[1] * stride * stepOf(up);
    moveTo(plane, [
      at[0] + steps[0] * stride * stepOf(across),
      world === "ring" ? wrapped(second) : second,
    ]);
  }

  const zoomBy = (factor: number) => () => (zoom.value = Math.min(extent * factor, across.high));

  return (
    <section class="card map" aria-label="Map">
      <header>
        <h2>{singled.value === null ? "The likeliest outcome" : `The odds of ${singled.value}`}</h2>
        <span class="muted">Drag the probe, or use the arrow keys</span>
        <button
          aria-label="Zoom in"
          disabled={extent <= across.low + 20 * stepOf(across)}
          onClick={zoomBy(1 / 2)}
        >
          +
        </button>
        <button aria-label="Zoom out" disabled={extent >= across.high} onClick={zoomBy(2)}>
          −
        </button>
        <button disabled={zoom.value === null} onClick={() => (zoom.value = null)}>
          Fit
        </button>
      </header>
      <svg
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        tabindex={0}
        role="application"
        aria-label={`Probe over ${across.key} and ${up.key}`}
        onPointerDown={drag}
        onPointerMove={drag}
        onKeyDown={nudge}
      >
        <path class="map-ground" d={projection.outline([across.low, extent], [up.low, up.high])} />
        <Patches patches={patches} projection={projection} />
        {ticks.map(({ at, text }, index) => (
          <text key={index} class="map-tick" x={at[0]} y={at[1]}>
            {text}
          </text>
        ))}
        {world === "ring" && <Boss />}
        <circle class="map-probe" cx={x} cy={y} r={10} />
        {at[0] > extent && (
          <text class="map-tick" x={x} y={y + 22}>
            off the map
          </text>
        )}
      </svg>
      {refusal ? <p role="alert">{refusal}</p> : <Legend {...map} />}
    </section>
  );
}
