import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Knob } from "../protocol";
import { cast, onReply, send } from "../store";

/** Each `set` reloads the fighter, so a slider in motion sends only once it lingers this long. */
const LINGER_MS = 150;

const set = ({ key }: Knob, value: string | null) => send({ type: "set", key, value });

/** What the user has put in a control, until the server has taken it or refused it. */
function useDraft<T>(isHeld: () => boolean = () => false) {
  const draft = useSignal<T | null>(null);
  useEffect(() => {
    const drop = () => {
      if (!isHeld()) draft.value = null;
    };
    const stops = [onReply("cast", drop), onReply("notice", drop), onReply("problems", drop)];
    return () => stops.forEach((stop) => stop());
  }, []);
  return draft;
}

function Typed({ knob, shown = knob.value }: { knob: Knob; shown?: string | undefined }) {
  const draft = useDraft<string>();
  return (
    <input
      type="text"
      aria-label={`${knob.key}, as text`}
      spellcheck={false}
      value={draft.value ?? shown}
      onInput={(event) => (draft.value = event.currentTarget.value)}
      onChange={(event) => set(knob, event.currentTarget.value)}
    />
  );
}

function Slider({ knob, range }: { knob: Knob; range: NonNullable<Knob["range"]> }) {
  const timer = useRef<number | null>(null);
  const dragging = useRef(false);
  const draft = useDraft<string>(() => dragging.current || timer.current !== null);
  const commit = (value: string) => {
    clearTimeout(timer.current ?? undefined);
    timer.current = null;
    set(knob, value + range.unit);
  };
  return (
    <>
      <input
        type="range"
        aria-label={knob.key}
        min={range.low}
        max={range.high}
        step={range.step}
        value={draft.value ?? range.value}
        onInput={({ currentTarget: { value } }) => {
          dragging.current = true;
          draft.value = value;
          clearTimeout(timer.current ?? undefined);
          timer.current = window.setTimeout(() => commit(value), LINGER_MS);
        }}
        onChange={({ currentTarget: { value } }) => {
          dragging.current = false;
          if (timer.current === null) draft.value = null;
          else commit(value);
        }}
      />
      <Typed knob={knob} shown={draft.value === null ? undefined : draft.value + range.unit} />
    </>
  );
}

function List({ knob }: { knob: Knob }) {
  const draft = useDraft<string>();
  return (
    <select
      aria-label={knob.key}
      value={draft.value ?? knob.value}
      onChange={(event) => set(knob, (draft.value = event.currentTarget.value))}
    >
      {knob.choices.map((choice) => (
        <option key={choice}>{choice}</option>
      ))}
    </select>
  );
}

function Control({ knob }: { knob: Knob }) {
  if (knob.choices.length > 0) return <List knob={knob} />;
  return knob.range ? <Slider knob={knob} range={knob.range} /> : <Typed knob={knob} />;
}

function Group({ title, knobs }: { title: string; knobs: Knob[] }) {
  if (knobs.length === 0) return null;
  return (
    <>
      <h3>{title}</h3>
      {knobs.map((knob) => (
        <div key={knob.key} class={knob.changed ? "knob knob-changed" : "knob"}>
          <code title={knob.key}>{knob.key}</code>
          <Control knob={knob} />
          {knob.changed && (
            <button
              aria-label={`Reset ${knob.key}`}
              title="Put it back"
              onClick={() => set(knob, null)}
            >
              ↺
            </button>
          )}
        </div>
      ))}
    </>
  );
}

/** The first fighter's parameters and stats. They change the fight, and never the files. */
export function Knobs() {
  const knobs = cast.value?.knobs ?? [];
  const group = (name: Knob["group"]) => knobs.filter((knob) => knob.group === name);
  return (
    <section class="knobs" aria-label="Knobs">
      <Group title="Parameters" knobs={group("parameter")} />
      <Group title="Stats" knobs={group("stat")} />
      {knobs.length === 0 && <p class="muted">There is nothing to set here.</p>}
    </section>
  );
}
