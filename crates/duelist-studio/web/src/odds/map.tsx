import { batch, useSignal } from "@preact/signals";
import type { TargetedPointerEvent } from "preact";
import { useMemo } from "preact/hooks";

import type { NumberSense, Patch } from "../protocol";
import { axes, candidates, isPolar, pickAxis } from "./axes";
import { singled } from "./palette";
import { Legend, Patches } from "./patches";
import { HOLE, type Pair, SIZE, fittingExtent, flat, polar, thresholds } from "./projection";
import { setNumber, setup, stepOf, valueOf } from "./situation";

function Boss() {
  return (
    <g class="map-boss" transform={`translate(${SIZE / 2} ${SIZE / 2})`}>
      <circle r={HOLE - 3} />
      <path d="M0,-11 L8,8 L0,4 L-8,8 Z" />
    </g>
  );
}

/** Lets the user choose the axes, if the world has not. */
function AxisPickers() {
  if (setup.value?.plane || candidates.value.length < 2) return null;
  return (
    <div class="map-axes">
      {([0, 1] as const).map((position) => (
        <label key={position}>
          <span class="muted">{position === 0 ? "Across" : "Up"}</span>
          <select
            value={axes.value[position]?.key ?? ""}
            onChange={(event) => pickAxis(position, event.currentTarget.value)}
          >
            {position === 1 && <option value="">nothing</option>}
            {candidates.value.map(({ key }) => (
              <option key={key}>{key}</option>
            ))}
          </select>
        </label>
      ))}
    </div>
  );
}

/** Steps along the two axes. On a polar map, up is away from the fighter. */
const ARROWS: Record<"polar" | "flat", Record<string, Pair | undefined>> = {
  polar: { ArrowUp: [1, 0], ArrowDown: [-1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] },
  flat: { ArrowUp: [0, 1], ArrowDown: [0, -1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] },
};

const wrapped = (angle: number) => (Math.abs(angle) > 180 ? angle - Math.sign(angle) * 360 : angle);

interface Props {
  across: NumberSense;
  /** Without it, the map is one row, which runs from 0 to 1. */
  up: NumberSense | undefined;
  patches: Patch[];
  /** Why there is no map. The probe works without one. */
  refusal: string;
}

/** The likeliest outcome at each place, with a probe to drag over them. */
export function MapCard({ across, up, patches, refusal }: Props) {
  const shape = isPolar.value ? "polar" : "flat";
  const at: Pair = [valueOf(across), up ? valueOf(up) : 0.1];
  const rows: Pair = up ? [up.low, up.high] : [0, 1];
  const zoom = useSignal<number | null>(null);
  const edges = thresholds(patches, "x", across.low, across.high);
  const extent = zoom.value ?? (shape === "polar" ? fittingExtent(edges, across) : across.high);
  const projection = useMemo(
    () => (shape === "polar" ? polar(across, extent) : flat(across, up, extent)),
    [shape, across, up, extent],
  );
  const shown = useMemo(() => patches.filter(({ x }) => x[0] < extent), [patches, extent]);
  const ticks = projection.ticks(
    edges.filter((edge) => edge < extent),
    thresholds(patches, "y", ...rows),
  );
  const [x, y] = projection.toMap(at);

  function moveTo([first, second]: Pair) {
    batch(() => {
      setNumber(across, first);
      if (up) setNumber(up, second);
    });
  }

  function drag(event: TargetedPointerEvent<SVGSVGElement>) {
    const svg = event.currentTarget;
    if (event.type === "pointerdown" && event.button === 0) svg.setPointerCapture(event.pointerId);
    if (!svg.hasPointerCapture(event.pointerId)) return;
    const spot = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      svg.getScreenCTM()?.inverse(),
    );
    moveTo(projection.toPlane([spot.x, spot.y]));
  }

  function nudge(event: KeyboardEvent) {
    const steps = ARROWS[shape][event.key];
    if (!steps) return;
    event.preventDefault();
    event.stopPropagation();
    const stride = event.shiftKey ? 1 : 5;
    const second = at[1] + steps[1] * stride * (up ? stepOf(up) : 0);
    moveTo([
      at[0] + steps[0] * stride * stepOf(across),
      shape === "polar" ? wrapped(second) : second,
    ]);
  }

  const zoomBy = (factor: number) => () =>
    (zoom.value = Math.min(across.low + (extent - across.low) * factor, across.high));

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
      <AxisPickers />
      <svg
        viewBox={`0 0 ${SIZE} ${SIZE}`}
        tabindex={0}
        role="application"
        aria-label={`Probe over ${across.key}${up ? ` and ${up.key}` : ""}`}
        onPointerDown={drag}
        onPointerMove={drag}
        onKeyDown={nudge}
      >
        <path class="map-ground" d={projection.outline([across.low, extent], rows)} />
        <Patches patches={shown} projection={projection} />
        {ticks.map(({ at, text }, index) => (
          <text key={index} class="map-tick" x={at[0]} y={at[1]}>
            {text}
          </text>
        ))}
        {shape === "polar" && <Boss />}
        <circle class="map-probe" cx={x} cy={y} r={10} />
        {at[0] > extent && (
          <text class="map-tick" x={x} y={y + 22}>
            off the map
          </text>
        )}
      </svg>
      {refusal ? <p role="alert">{refusal}</p> : <Legend patches={patches} />}
    </section>
  );
}
