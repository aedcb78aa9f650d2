import { useSignal } from "@preact/signals";
import { seatColor } from "../app/palette";
import type { Report } from "../protocol";
import { batchFailure, cast, hasWinner, report, send } from "../store";
import { clock } from "../watch/clock";
import { Caveats } from "./caveats";
import { Chart } from "./chart";
import { lengthsChart, movesChart, statesChart, usageChart } from "./charts";
import { Estimate } from "./estimate";
import { count, interval, percent } from "./figures";
import { Rerun } from "./rerun";
import { usageOf } from "./usage";

function Winners({ fighters, draws, timeouts }: Report) {
  return (
    <>
      <h3>Wins, with 95% intervals</h3>
      <div class="winners">
        {fighters.map((tally, seat) => (
          <div key={seat}>
            <span>{tally.name}</span>
            <strong>{percent(tally.win_rate)}</strong>
            <Estimate of={tally} color={seatColor(seat)} />
            <span class="muted">{interval(tally.ci95)}</span>
          </div>
        ))}
      </div>
      <p class="muted">
        {count(draws)} drawn, {count(timeouts)} out of time
      </p>
    </>
  );
}

function Lengths(batch: Report) {
  const time = (frames: number) => clock(frames, batch.tick_rate);
  const { min, max, median, p10, p90 } = batch.lengths;
  if (min === max) return <p class="muted">Every fight lasts {time(min)}.</p>;
  return (
    <>
      <h3>
        Length{" "}
        <small>
          median {time(median)}; four in five last from {time(p10)} to {time(p90)}
        </small>
      </h3>
      <Chart options={lengthsChart(batch)} />
    </>
  );
}

const OUTLIERS = [
  ["shortest", "Shortest"],
  ["longest", "Longest"],
  ["best", "Best"],
  ["worst", "Worst"],
] as const;

function Outliers({ extremes, tick_rate, fighters }: Report) {
  if (!extremes) return null;
  // Fights in which no damage is dealt have no best or worst.
  const hasDamage = fighters.some(({ damage }) => Object.values(damage).some((dealt) => dealt > 0));
  if (!hasDamage && extremes.shortest.frames === extremes.longest.frames) return null;
  const ranking = hasDamage ? `best and worst by ${fighters[0]?.name}'s lead in damage; ` : "";
  return (
    <>
      <h3>
        Outliers <small>{ranking}click one to watch it</small>
      </h3>
      <div class="outliers">
        {OUTLIERS.slice(0, hasDamage ? 4 : 2).map(([key, title]) => {
          const { seed, frames, winner } = extremes[key];
          return (
            <button
              key={key}
              title={`Seed ${seed}`}
              onClick={() => send({ type: "restart", seed })}
            >
              <span class="muted">{title}</span>
              <strong>{clock(frames, tick_rate)}</strong>
              {hasWinner.value && <span>{winner === null ? "a draw" : `${winner} wins`}</span>}
            </button>
          );
        })}
      </div>
    </>
  );
}

function Habits(batch: Report) {
  const { fighters, fights } = batch;
  const chosen = useSignal(0);
  const seat = chosen.value < fighters.length ? chosen.value : 0;
  const tally = fighters[seat];
  if (!tally) return null;
  return (
    <>
      {fighters.length > 1 && (
        <div class="habits-seats" role="group" aria-label="Fighter to report on">
          {fighters.map(({ name }, index) => (
            <button
              key={index}
              aria-pressed={index === seat}
              onClick={() => (chosen.value = index)}
            >
              {name}
            </button>
          ))}
        </div>
      )}
      {hasWinner.value ? (
        <>
          <h3>
            Moves <small>uses in a fight, with those that hit in full colour</small>
          </h3>
          <Chart options={movesChart(tally, fights, seatColor(seat))} />
        </>
      ) : (
        <>
          <h3>
            Actions <small>share of all that it began, and uses a minute</small>
          </h3>
          <Chart options={usageChart(usageOf(tally, batch), seatColor(seat))} />
        </>
      )}
      {Object.keys(tally.states).length > 0 && (
        <>
          <h3>
            States <small>share of the time</small>
          </h3>
          <Chart options={statesChart(tally, seatColor(seat))} />
        </>
      )}
    </>
  );
}

/** What `duelist sim` says of the fighters as they now are. */
export function Batch() {
  const batch = batchFailure.value ? null : report.value;
  const played = batch ? batch.fights / batch.wanted : 0;
  return (
    <section class="card batch" aria-label="Batch">
      <Rerun
        title="Batch"
        status={batch ? `${count(batch.fights)} fights` : ""}
        sizes={[1_000, 10_000, 100_000]}
        unit="fights"
        done={batchFailure.value ? 1 : played}
        onRun={(fights) => send({ type: "batch", fights })}
      />
      {batchFailure.value && (
        <p class="compare-body" role="alert">
          {batchFailure.value}
        </p>
      )}
      {batch && batch.fights > 0 && (
        <div class="compare-body">
          {hasWinner.value && <Winners {...batch} />}
          <Lengths {...batch} />
          <Outliers {...batch} />
          <Habits {...batch} />
          <Caveats caveats={cast.value?.caveats ?? []} />
        </div>
      )}
    </section>
  );
}
