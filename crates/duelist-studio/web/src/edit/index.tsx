import "./edit.css";
import { Files } from "./files";
import { Knobs } from "./knobs";
import { Problems } from "./problems";
import { WinRate } from "./win-rate";

export { ProblemBanner } from "./problems";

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
