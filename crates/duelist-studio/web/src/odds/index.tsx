import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { Situation } from "../protocol";
import { cast, oddsMap, onReply, send } from "../store";
import { Bars } from "./bars";
import "./odds.css";
import { SectorMap } from "./sector-map";
import { Setup } from "./setup";
import { copyFight, point, probe, setting, situation, subject } from "./situation";

const NO_MAP = { patches: [] };

/** Asks again whenever the situation or the fighter changes. Gives the server's refusal, if any. */
function useQuestion(type: "odds" | "map", at: ReadonlySignal<Situation>) {
  const refusal = useSignal("");
  useSignalEffect(() => {
    if (cast.value) send({ type, at: at.value });
  });
  useEffect(() => {
    const stops = [
      onReply(type, () => (refusal.value = "")),
      onReply("notice", ({ about, text }) => {
        if (about === type) refusal.value = text;
      }),
    ];
    return () => stops.forEach((stop) => stop());
  }, [type, refusal]);
  return refusal.value;
}

export function OddsView() {
  // The very start of a fight is seldom typical, so the first look is at the playhead.
  useLayoutEffect(() => {
    if (!point.peek()) copyFight();
  }, []);
  const noOdds = useQuestion("odds", situation);
  const noMap = useQuestion("map", setting);
  if (!cast.value || !probe.value) return null;
  const world = cast.value.world === "lane" ? "lane" : "ring";
  const map = noMap ? NO_MAP : (oddsMap.value ?? NO_MAP);
  return (
    <div class="odds">
      <Setup probe={probe.value} />
      <SectorMap
        key={subject.value}
        world={world}
        plane={probe.value.plane}
        map={map}
        refusal={noMap}
      />
      <Bars refusal={noOdds} />
    </div>
  );
}
