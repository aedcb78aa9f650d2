import { Estimate } from "../compare/estimate";
import { count, interval, percent } from "../compare/figures";
import type { Report } from "../protocol";
import { baseline, stale } from "./baseline";

/** How the first fighter fares in the batch that is played behind every change. */
export function WinRate({ batch }: { batch: Report }) {
  const [own, ...rivals] = batch.fighters;
  if (!own) return null;
  const before = baseline.value?.fighters[0]?.win_rate;
  const was = before === own.win_rate ? undefined : before;
  return (
    <section
      class="win-rate"
      aria-label="Win rate"
      aria-busy={stale.value || batch.fights < batch.wanted}
      data-stale={stale.value}
    >
      <output>{percent(own.win_rate)}</output>
      <p>
        <strong>{own.name}</strong> wins{rivals.length > 0 && " against "}
        {rivals.map(({ name }) => name).join(", ")}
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
