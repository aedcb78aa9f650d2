import { type PlotOptions, barX, dot, ruleY, text, tickX } from "@observablehq/plot";
import type { FighterReport, Report } from "../protocol";
import { clock } from "../watch/clock";
import { percent } from "./figures";
import type { Usage } from "./usage";

const ROW = 19;

interface Bar {
  name: string;
  amount: number;
  /** The part of `amount` that is drawn solid. */
  solid: number;
  label: string;
}

function bars(ariaLabel: string, rows: Bar[], fill: string, marginRight: number): PlotOptions {
  const sorted = rows.toSorted((a, b) => b.amount - a.amount);
  const longest = Math.max(0, ...rows.map(({ name }) => name.length));
  return {
    ariaLabel,
    height: rows.length * ROW + 2,
    margin: 1,
    marginLeft: Math.min(longest * 6.6 + 10, 170),
    marginRight,
    x: { axis: null, domain: [0, sorted[0]?.amount || 1] },
    y: {
      domain: sorted.map(({ name }) => name),
      label: null,
      tickSize: 0,
      padding: 0.25,
      round: false,
    },
    marks: [
      barX(rows, { x: "amount", y: "name", fill, fillOpacity: 0.35, rx: 2 }),
      barX(rows, { x: "solid", y: "name", fill, rx: 2 }),
      text(rows, { x: "amount", y: "name", text: "label", textAnchor: "start", dx: 5 }),
    ],
  };
}

export function movesChart({ moves, hits, damage }: FighterReport, fights: number, fill: string) {
  const rows = Object.entries(moves).map(([name, uses]) => {
    const [amount, solid] = [uses / fights, (hits[name] ?? 0) / fights];
    const dealt = (damage[name] ?? 0) / fights;
    const blows = solid > 0 ? ` · ${solid.toFixed(2)} hits · ${dealt.toFixed(0)} damage` : "";
    const label = uses > 0 ? amount.toFixed(2) + blows : "never";
    return { name, amount, solid: Math.min(solid, amount), label };
  });
  return bars("Moves", rows, fill, 190);
}

export function usageChart(usage: Usage[], fill: string) {
  const rows = usage.map(({ name, share, perMinute }) => {
    const label = share > 0 ? `${percent(share)} · ${perMinute.toFixed(2)} a minute` : "never";
    return { name, amount: share, solid: share, label };
  });
  return bars("Actions", rows, fill, 170);
}

export function statesChart({ states }: FighterReport, fill: string) {
  const total = Object.values(states).reduce((sum, frames) => sum + frames, 0) || 1;
  const rows = Object.entries(states).map(([name, frames]) => {
    return { name, amount: frames, solid: frames, label: percent(frames / total) };
  });
  return bars("States", rows, fill, 50);
}

/** A box from the 10th to the 90th percentile, with whiskers to the shortest and the longest. */
export function lengthsChart({ lengths, tick_rate }: Report): PlotOptions {
  const { min, p10, median, p90, max } = lengths;
  const seconds = (frames: number) => frames / tick_rate;
  const tickFormat = (time: number) => clock(time * tick_rate, tick_rate).replace(/\.0$/, "");
  const step = [1, 5, 10, 30, 60, 300].find((step) => seconds(max) <= step * 7) ?? 1800;
  const ticks = Array.from({ length: seconds(max) / step + 1 }, (_, index) => index * step);
  return {
    ariaLabel: "Lengths",
    height: 46,
    marginTop: 2,
    marginBottom: 22,
    x: { domain: [0, seconds(max)], ticks, tickFormat, label: null },
    marks: [
      ruleY([0], { y: null, x1: seconds(min), x2: seconds(max), stroke: "var(--muted)" }),
      dot([min, max], { x: seconds, fill: "var(--muted)" }),
      barX([0], {
        x1: seconds(p10),
        x2: seconds(p90),
        fill: "color-mix(in srgb, var(--accent) 45%, var(--panel))",
        rx: 3,
      }),
      tickX([median], { x: seconds, strokeWidth: 2 }),
    ],
  };
}
