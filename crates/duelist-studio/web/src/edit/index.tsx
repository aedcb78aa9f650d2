import "./edit.css";
import { Files } from "./Files";
import { Knobs } from "./Knobs";
import { Problems } from "./Problems";
import { WinRate } from "./WinRate";

export { ProblemBanner } from "./Problems";

export function EditPanel() {
  return (
    <div class="edit">
      <Problems />
      <WinRate />
      <Knobs />
      <Files />
    </div>
  );
}
