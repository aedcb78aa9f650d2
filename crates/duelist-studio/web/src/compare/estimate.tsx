import "./estimate.css";
import { interval, percent } from "./figures";

interface Props {
  of: { win_rate: number; ci95: [number, number] };
  color?: string;
  /** Another rate, marked for comparison. */
  against?: number | undefined;
}

/** A win rate and its 95% interval, on a track from 0 to 100%. */
export function Estimate({ of: { win_rate, ci95 }, color = "var(--accent)", against }: Props) {
  const label = `${percent(win_rate)}, with a 95% interval of ${interval(ci95)}`;
  return (
    <div class="estimate" style={{ color }} role="img" aria-label={label} title={label}>
      {against !== undefined && <i class="estimate-against" style={{ left: percent(against) }} />}
      <i
        class="estimate-interval"
        style={{ left: percent(ci95[0]), right: percent(1 - ci95[1]) }}
      />
      <i class="estimate-point" style={{ left: percent(win_rate) }} />
    </div>
  );
}
