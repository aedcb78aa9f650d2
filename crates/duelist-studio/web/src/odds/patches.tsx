import { percent } from "../compare/figures";
import type { Outcome, Patch } from "../protocol";
import { colorOf, pinned, singled, singling } from "./palette";
import type { Pair, Projection } from "./projection";

const LETTER_WIDTH = 6.2;

/** The outcome that a patch is painted for: the one singled out, or else its likeliest. */
function shown({ outcomes }: Patch) {
  if (singled.value !== null) return outcomes.find(({ name }) => name === singled.value);
  return outcomes.toSorted((a, b) => b.probability - a.probability)[0];
}

/** All the outcomes of a patch, side by side in one small bar. */
function Shares({ outcomes, at, width }: { outcomes: Outcome[]; at: Pair; width: number }) {
  let end = at[0] - width / 2;
  return (
    <g class="map-shares">
      {outcomes.map(({ name, probability }) => {
        const start = end;
        end += probability * width;
        return (
          <rect
            key={name}
            x={start}
            y={at[1]}
            width={end - start}
            height={7}
            style={{ fill: colorOf(name) }}
          />
        );
      })}
    </g>
  );
}

function Caption({ patch, projection }: { patch: Patch; projection: Projection }) {
  const outcome = shown(patch);
  const {
    at: [x, y],
    size: [width, height],
  } = projection.room(patch.x, patch.y);
  if (!outcome || height < 13) return null;
  const share = `${Math.round(outcome.probability * 100)}%`;
  const whole = singled.value === null;
  const choices = whole ? [`${outcome.name} ${share}`, outcome.name, share] : [share];
  const shares = whole && patch.outcomes.length > 1 && height >= 32 && width >= 30;
  return (
    <>
      <text x={x} y={shares ? y - 6 : y}>
        {choices.find((text) => text.length * LETTER_WIDTH <= width)}
      </text>
      {shares && (
        <Shares outcomes={patch.outcomes} at={[x, y + 3]} width={Math.min(width - 12, 72)} />
      )}
    </>
  );
}

export function Patches({ patches, projection }: { patches: Patch[]; projection: Projection }) {
  return (
    <g class="map-patches">
      {patches.map((patch, index) => {
        const outcome = shown(patch);
        const fill = outcome ? colorOf(outcome.name) : "var(--bg)";
        const fillOpacity = outcome ? 0.18 + 0.5 * outcome.probability : 1;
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

export function Legend({ patches }: { patches: Patch[] }) {
  const names = new Set(patches.flatMap(({ outcomes }) => outcomes.map(({ name }) => name)));
  if (pinned.value !== null) names.add(pinned.value);
  return (
    <div class="map-legend" role="group" aria-label="Outcome to show alone">
      {patches.length === 0 && <span class="muted">Working out the map…</span>}
      {[...names].sort().map((name) => (
        <button
          key={name}
          aria-pressed={pinned.value === name}
          onClick={() => (pinned.value = pinned.value === name ? null : name)}
          {...singling(name)}
        >
          <i style={{ background: colorOf(name) }} />
          {name}
        </button>
      ))}
    </div>
  );
}
