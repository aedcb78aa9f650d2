import { percent } from "../compare/figures";
import type { Outcome } from "../protocol";
import { odds } from "../store";
import { colorOf, singling } from "./palette";
import { subject } from "./situation";

function Bar({ name, probability, exact, moves = [], remarks = [] }: Outcome) {
  const notes = [moves.join(", "), ...remarks].filter((note) => note !== "");
  return (
    <li class="bar" {...singling(name)}>
      <span class="bar-name">{name}</span>
      <code class="bar-exact muted" title={exact ?? ""}>
        {exact}
      </code>
      <strong>{percent(probability)}</strong>
      <div class="bar-track">
        <i style={{ width: percent(probability), background: colorOf(name) }} />
      </div>
      {notes.map((note) => (
        <small key={note} class="muted">
          {note}
        </small>
      ))}
    </li>
  );
}

/** The exact odds at the probe, or why there are none. */
export function Bars({ refusal }: { refusal: string }) {
  const { outcomes = [], read = [] } = refusal ? {} : (odds.value ?? {});
  return (
    <section class="card bars" aria-label="Odds">
      <header>
        <h2>What {subject.value} does next</h2>
        <span class="chip">exact</span>
      </header>
      {refusal && <p role="alert">{refusal}</p>}
      <ol>
        {outcomes.map((outcome) => (
          <Bar key={outcome.name} {...outcome} />
        ))}
      </ol>
      {read.length > 0 && <h3>The decision read</h3>}
      <p class="bars-read">
        {read.map(([key, value]) => (
          <code key={key} class="chip">
            <span class="muted">{key}</span> {value}
          </code>
        ))}
      </p>
    </section>
  );
}
