import { recorded } from "../store";
import { Arena } from "./arena";
import { Timeline } from "./timeline";
import { Traces } from "./traces";
import { Transport } from "./transport";
import "./watch.css";

export function Watch() {
  return (
    <div class="watch">
      {recorded.value ? <Traces /> : <Arena />}
      <section class="deck card">
        <Transport />
        <Timeline />
      </section>
    </div>
  );
}
