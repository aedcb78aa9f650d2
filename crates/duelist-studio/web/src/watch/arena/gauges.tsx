import { seatColor } from "../../app/palette";
import { cast, moment, playing } from "../../store";

/** Each fighter's health, energy, state and effects. */
export function Gauges() {
  const { scene, minds } = moment.value ?? {};
  const energy = scene?.energy_name ?? "";
  return (
    <div class="gauges">
      {cast.value?.fighters.map(({ name }, seat) => {
        const figure = scene?.figures[seat];
        if (!figure) return null;
        return (
          <div key={seat} class="gauge" style={{ "--own": seatColor(seat) }}>
            <p>
              <strong>{name}</strong>
              <span class="muted">{playing.value === seat ? "you" : minds?.[seat]?.state}</span>
            </p>
            <Meter owner={name} of="health" level={figure.health} />
            <Meter owner={name} of={energy} level={figure.energy} />
            <ul>
              {figure.effects.map((effect) => (
                <li key={effect} class="chip">
                  {effect}
                </li>
              ))}
            </ul>
          </div>
        );
      })}
    </div>
  );
}

interface MeterProps {
  owner: string;
  of: string;
  level: [now: number, most: number];
}

function Meter({ owner, of, level: [now, most] }: MeterProps) {
  if (most <= 0) return null;
  return (
    <div
      class={`meter meter-${of}`}
      role="meter"
      aria-label={`${owner}'s ${of}`}
      aria-valuenow={now}
      aria-valuemax={most}
    >
      <div>
        <i style={{ width: `${(100 * now) / most}%` }} />
      </div>
      <span>
        {Math.round(now)} <span class="muted">{of}</span>
      </span>
    </div>
  );
}
