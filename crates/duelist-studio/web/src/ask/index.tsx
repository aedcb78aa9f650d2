import { ask, cast, timeline, frame, seat } from "../store";
import "./ask.css";
import { LiveSource } from "./live-source";
import { Mind, Senses } from "./mind";
import { Rules } from "./rules";
import { TABS, chain, tab } from "./state";
import { StateGraph } from "./state-graph";
import { WhyChain } from "./why-chain";

function Toolbar() {
  const broken = timeline.value?.breaches.length ?? 0;
  return (
    <div class="ask-toolbar">
      <div class="ask-tabs" role="group" aria-label="Show">
        {TABS.map((name) => (
          <button key={name} aria-pressed={tab.value === name} onClick={() => (tab.value = name)}>
            {name}
            {name === "Rules" && broken > 0 && <span class="ask-count">{broken}</span>}
          </button>
        ))}
      </div>
      <select
        aria-label="Fighter to ask"
        value={seat.value}
        onChange={(event) => (seat.value = Number(event.currentTarget.value))}
      >
        {cast.value?.fighters.map(({ name }, index) => (
          <option key={index} value={index}>
            {name}
          </option>
        ))}
      </select>
      <button
        title="Explain what it is doing on this frame"
        onClick={() => ask(seat.value, frame.value)}
      >
        Why this?
      </button>
    </div>
  );
}

/** A fighter's mind at the playhead: what it is doing, why, and where in its source. */
export function AskPanel() {
  return (
    <div class={chain.value ? "ask ask-explaining" : "ask"}>
      <Toolbar />
      <div class="ask-top">
        {tab.value === "Live" && (
          <>
            <StateGraph />
            <Senses />
          </>
        )}
        {tab.value === "Why" && <WhyChain />}
        {tab.value === "Rules" && <Rules />}
      </div>
      <Mind />
      <LiveSource />
    </div>
  );
}
