import { Arena } from "./arena";
import { Timeline } from "./timeline";
import { Transport } from "./transport";
import "./watch.css";

export function Watch() {
  return (
    <div class="watch">
      <Arena />
      <section class="deck card">
        <Transport />
        <Timeline />
      </section>
    </div>
  );
}
