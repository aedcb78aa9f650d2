import type { ChoiceSense, NumberSense, OddsSetup } from "../protocol";
import { odds } from "../store";
import { axes } from "./axes";
import {
  choices,
  conditions,
  cooling,
  copyFight,
  reset,
  setFor,
  setNumber,
  state,
  stepOf,
  valueOf,
} from "./situation";

function NumberRow({ sense }: { sense: NumberSense }) {
  const limits = { min: sense.low, max: sense.high, step: stepOf(sense), value: valueOf(sense) };
  const take = ({ currentTarget: { valueAsNumber } }: { currentTarget: HTMLInputElement }) => {
    if (!Number.isNaN(valueAsNumber)) setNumber(sense, valueAsNumber);
  };
  return (
    <div class="setup-sense">
      <code title={sense.key}>{sense.key}</code>
      <input type="range" aria-label={sense.key} {...limits} onInput={take} />
      <input type="number" aria-label={sense.key} {...limits} onChange={take} />
      <span class="muted">{sense.unit}</span>
    </div>
  );
}

function ChoiceRow({ sense: { key, members, value } }: { sense: ChoiceSense }) {
  return (
    <div class="setup-sense">
      <code title={key}>{key}</code>
      <select
        aria-label={key}
        value={setFor(choices.value, key) ?? value}
        onChange={(event) =>
          (choices.value = { ...choices.value, [key]: event.currentTarget.value })
        }
      >
        {members.map((member) => (
          <option key={member}>{member}</option>
        ))}
      </select>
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
export function Setup({ of: setup }: { of: OddsSetup }) {
  const read = new Set(odds.value?.read.map(([key]) => key));
  const states = setup.states.map((label) => ({
    label,
    on: label === (state.value ?? setup.states[0]),
    flip: () => (state.value = label),
  }));
  const senses = setup.conditions.map(({ key, label, on: atFirst }) => {
    const on = setFor(conditions.value, key) ?? atFirst;
    return {
      label,
      on,
      read: read.has(key),
      flip: () => (conditions.value = { ...conditions.value, [key]: !on }),
    };
  });
  const moves = setup.cooling.map((label) => {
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
      {[...new Set([...axes.value, ...setup.numbers])].map((sense) => (
        <NumberRow key={sense.key} sense={sense} />
      ))}
      {setup.choices.map((sense) => (
        <ChoiceRow key={sense.key} sense={sense} />
      ))}
      <Toggles title="State" toggles={states} />
      <Toggles title="Effects and conditions" toggles={senses} />
      <Toggles title="Cooling" toggles={moves} />
    </section>
  );
}
