import { computed, type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import { useEffect, useLayoutEffect } from "preact/hooks";
import type { NumberSense, Patch, Request } from "../protocol";
import { cast, oddsMap, onReply, send } from "../store";
import { axes } from "./axes";
import { Bars } from "./bars";
import { MapCard } from "./map";
import "./odds.css";
import { Setup } from "./setup";
import { copyFight, numbers, setup, situation, subject } from "./situation";

const NO_PATCHES: Patch[] = [];

const hasAxes = computed(() => axes.value.length > 0);

// Requests are kept as text, so that one is sent again only when it differs.
const oddsRequest = computed(() => JSON.stringify({ type: "odds", at: situation.value }));
const mapRequest = computed(() => {
  const keys = axes.value.map(({ key }) => key);
  const at = situation.value.filter(([key]) => !keys.includes(key));
  return JSON.stringify({ type: "map", at, axes: keys });
});

/** Asks again whenever the request or the fighter changes. Gives the server's refusal, if any. */
function useQuestion(type: "odds" | "map", request: ReadonlySignal<string>) {
  const refusal = useSignal("");
  useSignalEffect(() => {
    const isAnswerable = type === "odds" || hasAxes.value;
    if (cast.value && isAnswerable) send(JSON.parse(request.value) as Request);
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
    if (Object.keys(numbers.peek()).length === 0) copyFight();
  }, []);
  const refusal = useQuestion("odds", oddsRequest);
  if (!setup.value) return null;
  const [across, up] = axes.value;
  return (
    <div class={across ? "odds" : "odds odds-unmapped"}>
      <Setup of={setup.value} />
      {across && <LiveMap across={across} up={up} />}
      <Bars refusal={refusal} />
    </div>
  );
}

function LiveMap({ across, up }: { across: NumberSense; up: NumberSense | undefined }) {
  const refusal = useQuestion("map", mapRequest);
  const map = oddsMap.value;
  const isCurrent = !refusal && map?.axes[0] === across.key && map.axes[1] === up?.key;
  return (
    <MapCard
      key={`${subject.value} ${across.key}`}
      across={across}
      up={up}
      patches={isCurrent ? map.patches : NO_PATCHES}
      refusal={refusal}
    />
  );
}
