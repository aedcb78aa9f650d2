import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Breach } from "../protocol";
import { ask, cast, timeline, onReply, send } from "../store";

function Rule({ rule, breaches }: { rule: string; breaches: Breach[] }) {
  const broken = breaches.length > 0;
  return (
    <li class={broken ? "rule rule-broken" : "rule"}>
      <header>
        <code>{rule}</code>
        <span class="rule-verdict">
          {broken ? `✕ broken × ${breaches.length}` : "✓ held in this fight"}
        </span>
      </header>
      {breaches.map((breach, index) => (
        <button key={index} class="why-cause" onClick={() => ask(0, breach.frame)}>
          <span class="why-frame">{breach.frame}</span>
          <span>{breach.reason}</span>
        </button>
      ))}
    </li>
  );
}

function NewRule() {
  const text = useSignal("");
  const refusal = useSignal("");
  useEffect(
    () =>
      onReply("notice", (notice) => {
        if (notice.about === "rule") refusal.value = notice.text;
      }),
    [refusal],
  );
  const move = cast.value?.fighters[0]?.moves[0] ?? "MOVE";
  return (
    <form
      class="rule-form"
      onSubmit={(event) => {
        event.preventDefault();
        refusal.value = "";
        send({ type: "rule", text: text.value.trim() });
      }}
    >
      <input
        type="text"
        aria-label="New rule"
        placeholder={`at most 2 ${move} in a row`}
        spellcheck={false}
        value={text.value}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      <button disabled={text.value.trim() === ""}>Add rule</button>
      {refusal.value && <pre role="alert">{refusal.value}</pre>}
    </form>
  );
}

const FORMS = [
  "never MOVE",
  "never MOVE when CONDITION",
  "never MOVE within 40s of CUE",
  "MOVE within 5s after CUE",
  "at most 2 MOVE in a row",
  "at least 2 MOVE per fight",
  "never idle for 3s",
];

/** The rules that the first fighter is held to, and where this fight breaks them. */
export function Rules() {
  const { rules = [], breaches = [] } = timeline.value ?? {};
  return (
    <div class="rules">
      {/* The key empties the box once its rule has been taken. */}
      <NewRule key={rules.length} />
      <ul>
        {rules.map((rule) => (
          <Rule key={rule} rule={rule} breaches={breaches.filter((b) => b.rule === rule)} />
        ))}
      </ul>
      <div class="rule-forms muted">
        <p>A rule for {cast.value?.fighters[0]?.name} reads like one of these:</p>
        {FORMS.map((form) => (
          <code key={form}>{form}</code>
        ))}
      </div>
    </div>
  );
}
