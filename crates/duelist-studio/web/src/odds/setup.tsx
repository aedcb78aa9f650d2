import type { Dial, Probe } from "../protocol";
import { odds } from "../store";
import {
  cooling,
  copyFight,
  dials,
  moveTo,
  pointOn,
  reset,
  snap,
  state,
  stepOf,
  switches,
} from "./situation";

function DialRow({
  dial,
  value,
  onSet,
}: {
  dial: Dial;
  value: number;
  onSet: (to: number) => void;
}) {
  const limits = { min: dial.low, max: dial.high, step: stepOf(dial), value };
  const take = ({ currentTarget: { valueAsNumber } }: { currentTarget: HTMLInputElement }) => {
    if (!Number.isNaN(valueAsNumber)) onSet(snap(dial, valueAsNumber));
  };
  return (
    <div class="dial">
      <code title={dial.key}>{dial.key}</code>
      <input type="range" aria-label={dial.key} {...limits} onInput={take} />
      <input type="number" aria-label={dial.key} {...limits} onChange={take} />
      <span class="muted">{dial.unit}</span>
    </div>
  );
}

interface Toggle {
  label: string;
  on: boolean;
  /** The decision read it. */
  read?: boolean;
  flip: () => void;
}

function Toggles({ title, toggles }: { title: string; toggles: Toggle[] }) {
  if (toggles.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      <div class="toggles" role="group" aria-label={title}>
        {toggles.map(({ label, on, read, flip }) => (
          <button
            key={label}
            aria-pressed={on}
            data-read={read}
            title={read ? "The decision read this" : ""}
            onClick={flip}
          >
            {label}
          </button>
        ))}
      </div>
    </>
  );
}

/** Everything that the decision can be made to read. */
export function Setup({ probe }: { probe: Probe }) {
  const { plane } = probe;
  const [x, y] = pointOn(plane);
  const read = new Set(odds.value?.read.map(([key]) => key));
  const states = probe.states.map((label) => ({
    label,
    on: label === (state.value ?? probe.states[0]),
    flip: () => (state.value = label),
  }));
  const conditions = probe.switches.map(({ key, label, on: atFirst }) => {
    const on = switches.value[key] ?? atFirst;
    return {
      label,
      on,
      read: read.has(key),
      flip: () => (switches.value = { ...switches.value, [key]: !on }),
    };
  });
  const moves = probe.cooling.map((label) => {
    const on = cooling.value.includes(label);
    const others = cooling.value.filter((move) => move !== label);
    return { label, on, flip: () => (cooling.value = on ? others : [...others, label]) };
  });
  return (
    <section class="card setup" aria-label="Situation">
      <header>
        <h2>Situation</h2>
        <button title="As at the playhead. Variables stay as a fight starts." onClick={copyFight}>
          From the fight
        </button>
        <button title="As a fight starts" onClick={reset}>
          Reset
        </button>
      </header>
      <DialRow dial={plane[0]} value={x} onSet={(to) => moveTo(plane, [to, y])} />
      <DialRow dial={plane[1]} value={y} onSet={(to) => moveTo(plane, [x, to])} />
      {probe.dials.map((dial) => (
        <DialRow
          key={dial.key}
          dial={dial}
          value={dials.value[dial.key] ?? dial.value}
          onSet={(to) => (dials.value = { ...dials.value, [dial.key]: to })}
        />
      ))}
      <Toggles title="State" toggles={states} />
      <Toggles title="Effects and conditions" toggles={conditions} />
      <Toggles title="Cooling" toggles={moves} />
    </section>
  );
}
