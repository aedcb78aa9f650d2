import { batchFailure, hasWinner, report } from "../store";
import "./edit.css";
import { Files } from "./files";
import { Knobs } from "./knobs";
import { Problems } from "./problems";
import { Shares } from "./shares";
import { WinRate } from "./win-rate";

export { ProblemBanner } from "./problems";

export function EditPanel() {
  return (
    <div class="edit">
      <Problems />
      <BatchSummary />
      <Knobs />
      <Files />
    </div>
  );
}

/** What the batch that is played behind every change comes to. */
function BatchSummary() {
  const batch = report.value;
  if (batchFailure.value) return <section role="alert">{batchFailure.value}</section>;
  if (!batch) return <section class="win-rate muted">Playing a batch of fights…</section>;
  return hasWinner.value ? <WinRate batch={batch} /> : <Shares batch={batch} />;
}
