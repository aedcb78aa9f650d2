import { computed, signal } from "@preact/signals";
import { frame, onReply, seat, send } from "../store";
import { type LineMark, Source, baseName } from "./source";
import { chain, fighter, focus, mind } from "./state";
import { novelty, trail } from "./trail";

const following = signal(true);
const search = signal<{ line: number; backward: boolean; failed: boolean } | null>(null);

onReply("found", (found) => {
  search.value = search.value && found.frame === null ? { ...search.value, failed: true } : null;
});

frame.subscribe(() => {
  if (search.peek()?.failed) search.value = null;
});

function find(line: number, { shiftKey: backward }: MouseEvent) {
  following.value = false;
  search.value = { line, backward, failed: false };
  send({ type: "find", seat: seat.value, line, from: frame.value, backward });
}

const marked = (kind: LineMark["kind"], lines: Iterable<number>) =>
  [...new Set(lines)].map((line) => ({ line, kind }));

const marks = computed(() => {
  const ran = marked("ran", mind.value?.lines ?? []);
  if (!chain.value) return [...marked("recent", trail.value.keys()), ...ran];
  const steps = chain.value.causes.flatMap((cause) => cause.steps);
  const chosen = steps.flatMap((step) => step.arms?.filter((arm) => arm.chosen) ?? []);
  const causes = [...steps, ...chosen].flatMap(({ line }) => line ?? []);
  return [
    ...ran,
    ...marked("cause", causes),
    ...marked("focus", focus.value ? [focus.value.line] : []),
  ];
});

function hint() {
  if (search.value?.failed) {
    const { line, backward } = search.value;
    return `Line ${line} does not run ${backward ? "before" : "after"} this frame.`;
  }
  if (chain.value?.source) return "As it was on that frame, before your edit";
  return "Click a line number for its next run; Shift for its last";
}

/** The fighter's brain, lit where it runs and where the why chain points. */
export function LiveSource() {
  const source = chain.value?.source ?? fighter.value?.source;
  if (!source) return null;
  const live = following.value ? novelty.value : null;
  return (
    <section class="ask-source" aria-label="Source">
      <header>
        <strong title={source.file}>{baseName(source.file)}</strong>
        <span class={search.value?.failed ? "ask-hint" : "ask-hint muted"} role="status">
          {hint()}
        </span>
        {!chain.value && (
          <label title="Scroll to the lines that run">
            <input
              type="checkbox"
              checked={following.value}
              onChange={(event) => (following.value = event.currentTarget.checked)}
            />
            Follow
          </label>
        )}
      </header>
      <div class="ask-code" onWheel={() => (following.value = false)}>
        <Source
          source={source}
          marks={marks.value}
          reveal={chain.value ? focus.value : live}
          onLineNumber={find}
        />
      </div>
    </section>
  );
}
