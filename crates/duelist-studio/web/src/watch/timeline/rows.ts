// Arranges a film as the rows of the timeline.

import { computed } from "@preact/signals";
import type { Lane, Mark } from "../../protocol";
import { cast, film } from "../../store";

export interface Row {
  label: string;
  seat: number;
  kind: Lane["kind"] | "fighter" | "heading";
  spans: Lane["spans"];
  marks: Mark[];
}

const MAIN_LANES = ["person", "states", "acts", "moves"] as const;

/** In pixels. */
export const ROW_HEIGHTS: Record<Row["kind"], number> = {
  fighter: 24,
  person: 21,
  states: 21,
  acts: 21,
  moves: 22,
  heading: 20,
  effect: 16,
  cooldown: 16,
};

function laneRow({ seat, kind, name, spans }: Lane): Row {
  return { label: name ?? (kind === "person" ? "played by" : kind), seat, kind, spans, marks: [] };
}

function headed(label: string, rows: Row[]): Row[] {
  return rows.length ? [{ label, seat: 0, kind: "heading", spans: [], marks: [] }, ...rows] : [];
}

/** A boss may have dozens of effects and cooldowns, so they come after everyone's moves. */
export const rows = computed((): Row[] => {
  const { lanes = [], marks = [] } = film.value ?? {};
  const rowsOf = (kind: Lane["kind"]) =>
    lanes.filter((lane) => lane.kind === kind && lane.spans.length > 0).map(laneRow);
  const main = MAIN_LANES.flatMap(rowsOf);
  const ofFighters = (cast.value?.fighters ?? []).flatMap(({ name }, seat): Row[] => [
    {
      label: name,
      seat,
      kind: "fighter",
      spans: [],
      marks: marks.filter((mark) => mark.seat === seat),
    },
    ...main.filter((row) => row.seat === seat),
  ]);
  return [
    ...ofFighters,
    ...headed("Effects", rowsOf("effect")),
    ...headed("Cooldowns", rowsOf("cooldown")),
  ];
});
