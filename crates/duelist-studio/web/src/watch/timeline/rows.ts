// Arranges a film as the rows of the timeline.

import type { Cast, Film, Lane, Mark } from "../../protocol";

export interface Row {
  key: string;
  label: string;
  seat: number;
  kind: Lane["kind"] | "fighter";
  spans: Lane["spans"];
  marks: Mark[];
}

export interface Section {
  title: string | null;
  rows: Row[];
}

const MAIN_LANES = ["person", "states", "acts", "moves"] as const;

function laneRow({ seat, kind, name, spans }: Lane): Row {
  const label = name ?? (kind === "person" ? "you" : kind);
  return { key: `${seat} ${kind} ${label}`, label, seat, kind, spans, marks: [] };
}

/** A boss may have dozens of effects and cooldowns, so they come after everyone's moves. */
export function arrange({ fighters }: Cast, { lanes, marks }: Film): Section[] {
  const rowsOf = (kind: Lane["kind"]) =>
    lanes.filter((lane) => lane.kind === kind && lane.spans.length > 0).map(laneRow);
  const main = MAIN_LANES.flatMap(rowsOf);
  const ofFighters = fighters.map(({ name }, seat): Section => {
    const own = marks.filter((mark) => mark.seat === seat);
    const head: Row = { key: `${seat}`, label: name, seat, kind: "fighter", spans: [], marks: own };
    return { title: null, rows: [head, ...main.filter((row) => row.seat === seat)] };
  });
  return [
    ...ofFighters,
    { title: "Effects", rows: rowsOf("effect") },
    { title: "Cooldowns", rows: rowsOf("cooldown") },
  ].filter(({ rows }) => rows.length > 0);
}
