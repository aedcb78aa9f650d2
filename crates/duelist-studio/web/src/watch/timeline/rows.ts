// Arranges the tracks and marks of a fight in rows.

import { computed } from "@preact/signals";
import type { Track, Mark } from "../../protocol";
import { cast, timeline } from "../../store";

export interface Row {
  label: string;
  seat: number;
  kind: Track["kind"] | "fighter" | "heading";
  spans: Track["spans"];
  marks: Mark[];
}

const MAIN_TRACKS = ["person", "states", "acts", "moves"] as const;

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

function trackRow({ seat, kind, name, spans }: Track): Row {
  return { label: name ?? (kind === "person" ? "played by" : kind), seat, kind, spans, marks: [] };
}

function headed(label: string, rows: Row[]): Row[] {
  return rows.length ? [{ label, seat: 0, kind: "heading", spans: [], marks: [] }, ...rows] : [];
}

/** A boss may have dozens of effects and cooldowns, so they come after everyone's moves. */
export const rows = computed((): Row[] => {
  const { tracks = [], marks = [] } = timeline.value ?? {};
  const rowsOf = (kind: Track["kind"]) =>
    tracks.filter((track) => track.kind === kind && track.spans.length > 0).map(trackRow);
  const main = MAIN_TRACKS.flatMap(rowsOf);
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
