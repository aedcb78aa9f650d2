import { Batch } from "./Batch";
import "./compare.css";
import { League } from "./League";

export function CompareView() {
  return (
    <div class="compare">
      <Batch />
      <League />
    </div>
  );
}
