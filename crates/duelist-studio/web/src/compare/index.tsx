import { Batch } from "./batch";
import "./compare.css";
import { League } from "./league";

export function CompareView() {
  return (
    <div class="compare">
      <Batch />
      <League />
    </div>
  );
}
