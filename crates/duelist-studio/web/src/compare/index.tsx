import { cast } from "../store";
import { Batch } from "./batch";
import "./compare.css";
import { League } from "./league";

export function CompareView() {
  const hasTournament = cast.value?.has_tournament ?? false;
  return (
    <div class={hasTournament ? "compare" : "compare compare-alone"}>
      <Batch />
      {hasTournament && <League />}
    </div>
  );
}
