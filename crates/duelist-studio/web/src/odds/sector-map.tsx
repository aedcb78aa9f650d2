import { useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";
import { percent } from "../compare/figures";
import type { OddsMap, Probe } from "../protocol";
import { colorOf, singled, singling } from "./palette";
import {
  HOLE,
  type Pair,
  type Projection,
  SIZE,
  fittingExtent,
  flat,
  polar,
  thresholds,
} from "./projection";
import { moveTo, pointOn, stepOf } from "./situation";

type Patch = OddsMap["patches"][number];

const LETTER_WIDTH = 6.2;

/** The outcome that a patch is painted for: the one singled out, or else its likeliest. */
function shown({ outcomes }: Patch) {
  if (singled.value !== null) return outcomes.find(({ name }) => name === singled.value);
  return outcomes.toSorted((a, b) => b.probability - a.probability)[0];
}

function Caption({ patch, projection }: { patch: Patch; projection: Projection }) {
  const outcome = shown(patch);
  if (!outcome) return null;
  const { at, size } = projection.room(patch.x, patch.y);
  const share = `${Math.round(outcome.probability * 100)}%`;
  const choices =
    singled.value === null ? [`${outcome.name} ${share}`, outcome.name, share] : [share];
  const text = choices.find((text) => text.length * LETTER_WIDTH <= size[0] && size[1] >= 13);
  return text ? (
    <text x={at[0]} y={at[1]}>
      {text}
    </text>
  ) : null;
}

function Patches({ patches, projection }: { patches: Patch[]; projection: Projection }) {
  return (
    <g class="map-patches">
      {patches.map((patch, index) => {
        const outcome = shown(patch);
        const fill = outcome ? colorOf(outcome.name) : "var(--bg)";
        const fillOpacity = outcome ? 0.25 + 0.5 * outcome.probability : 1;
        return (
          <path key={index} d={projection.outline(patch.x, patch.y)} style={{ fill, fillOpacity }}>
            <title>
              {patch.outcomes.map((o) => `${o.name} ${percent(o.probability)}`).join("\n")}
            </title>
          </path>
        );
      })}
      {patches.map((patch, index) => (
        <Caption key={index} patch={patch} projection={projection} />
      ))}
    </g>
  );
}

function Boss() {
  return (
    <g class="map-boss" transform={`translate(${SIZE / 2} ${SIZE / 2})`}>
      <circle r={HOLE - 3} />
      <path d="M0,-11 L8,8 L0,4 L-8,8 Z" />
    </g>
  );
}

function Legend({ patches }: OddsMap) {
  const names = new Set(patches.flatMap(({ outcomes }) => outcomes.map(({ name }) => name)));
  return (
    <ul class="map-legend" aria-label="Outcomes on the map">
      {[...names].sort().map((name) => (
        <li key={name} {...singling(name)}>
          <i style={{ background: colorOf(name) }} />
          {name}
        </li>
      ))}
    </ul>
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
  const fitting = world === "ring" ? fittingExtent(edges, across.high) : across.high;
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
      </svg>
      {refusal ? <p role="alert">{refusal}</p> : <Legend {...map} />}
    </section>
  );
}
