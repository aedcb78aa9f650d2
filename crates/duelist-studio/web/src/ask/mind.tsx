import type { ComponentChildren } from "preact";
import { mind } from "./state";

function Shelf({ title, children }: { title: string; children: ComponentChildren[] }) {
  return (
    <div class="mind-shelf">
      <h3>{title}</h3>
      <ul aria-label={title}>{children.length > 0 ? children : <li class="muted">none</li>}</ul>
    </div>
  );
}

/** The goal queue, head first, with the observers and the variables. */
export function Mind() {
  const { goals = [], watching = [], variables = [] } = mind.value ?? {};
  const observers = watching.length > 0 ? [["watching", watching.join(", ")]] : [];
  return (
    <section class="mind">
      <Shelf title="Goals">
        {goals.map((goal, index) => (
          <li key={index} class="mind-goal" title={goal}>
            {goal}
          </li>
        ))}
      </Shelf>
      <Shelf title="Variables">
        {[...observers, ...variables].map(([name, value], index) => (
          <li key={index}>
            <span class="muted">{name}</span> {value}
          </li>
        ))}
      </Shelf>
    </section>
  );
}

export function Senses() {
  if (mind.value?.senses.length === 0) return null;
  return (
    <section class="senses" aria-label="Senses">
      <h3>Senses</h3>
      <dl>
        {mind.value?.senses.map(([name, value]) => (
          <div key={name}>
            <dt title={name}>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}
