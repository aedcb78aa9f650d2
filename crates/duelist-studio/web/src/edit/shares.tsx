import { count, percent } from "../compare/figures";
import { usageOf } from "../compare/usage";
import type { Report } from "../protocol";
import { baseline, stale } from "./baseline";

function firstFightersUsage(batch: Report | undefined) {
  const own = batch?.fighters[0];
  return own ? usageOf(own, batch) : [];
}

/** What stands in for the win rate in a world with no winner: how much each action is used. */
export function Shares({ batch }: { batch: Report }) {
  const before = new Map(firstFightersUsage(baseline.value).map((it) => [it.name, it.share]));
  return (
    <section
      class="shares"
      aria-label="Shares of actions"
      aria-busy={stale.value || batch.fights < batch.wanted}
      data-stale={stale.value}
    >
      <p class="muted">
        The actions of {batch.fighters[0]?.name}, from {count(batch.fights)}
        {batch.fights < batch.wanted && ` of ${count(batch.wanted)}`} fights
      </p>
      <table>
        <tbody>
          {firstFightersUsage(batch).map(({ name, share, perMinute }) => {
            const was = percent(before.get(name) ?? share);
            return (
              <tr key={name}>
                <th scope="row">{name}</th>
                <td>{percent(share)}</td>
                <td class="muted">{perMinute.toFixed(2)} a minute</td>
                <td>{was !== percent(share) && <span class="chip">was {was}</span>}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
