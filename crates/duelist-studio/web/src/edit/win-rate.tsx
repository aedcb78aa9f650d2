import { signal } from "@preact/signals";
import { Estimate } from "../compare/estimate";
import { count, interval, percent } from "../compare/figures";
import type { Report } from "../protocol";
import { cast, onReply, report } from "../store";

/** The rate before the knobs were turned, or before the file was last saved. */
const before = signal<number | undefined>(undefined);
/** The report on show is of fighters that have changed since. */
const stale = signal(false);

let untouched: Report["fighters"][number] | undefined;

onReply("report", ({ fighters }) => {
  stale.value = false;
  if (!cast.value?.knobs.some((knob) => knob.changed)) untouched = fighters[0];
});

onReply("cast", ({ fighters }) => {
  stale.value = true;
  if (!report.value || untouched?.name !== fighters[0]?.name) untouched = undefined;
  before.value = untouched?.win_rate;
});

/** How the first fighter fares in the batch that is played behind every change. */
export function WinRate() {
  const batch = report.value;
  const [own, ...rivals] = batch?.fighters ?? [];
  if (!batch || !own) return <section class="win-rate muted">Playing a batch of fights…</section>;
  const was = before.value === own.win_rate ? undefined : before.value;
  return (
    <section
      class="win-rate"
      aria-label="Win rate"
      aria-busy={stale.value || batch.fights < batch.wanted}
      data-stale={stale.value}
    >
      <output>{percent(own.win_rate)}</output>
      <p>
        <strong>{own.name}</strong> wins against {rivals.map(({ name }) => name).join(", ")}
        {was !== undefined && <span class="chip">was {percent(was)}</span>}
      </p>
      <Estimate of={own} color="var(--seat0)" against={was} />
      <p class="muted">
        95% interval {interval(own.ci95)}, from {count(batch.fights)}
        {batch.fights < batch.wanted && ` of ${count(batch.wanted)}`} fights
      </p>
    </section>
  );
}
