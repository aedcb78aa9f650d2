import { CaveatItems } from "../app/caveats";
import { cast, hasPicture, timeline } from "../store";
import { Arena } from "./arena";
import { SenseChart } from "./senses";
import { Timeline } from "./timeline";
import { Transport } from "./transport";
import "./watch.css";

export function Watch() {
  return (
    <div class={hasPicture.value ? "watch" : "watch watch-senses"}>
      <Failure />
      <Assumptions />
      {hasPicture.value ? <Arena /> : <SenseChart />}
      <section class="deck card">
        <Transport />
        <Timeline />
      </section>
    </div>
  );
}

/** The error that stopped the fight, such as a game's crash with its last words. */
function Failure() {
  const failure = timeline.value?.failure;
  if (!failure) return null;
  return (
    <pre class="watch-failure card" role="alert">
      {failure}
    </pre>
  );
}

/** What the world makes up in order to play a fight at all. */
function Assumptions() {
  const assumptions = cast.value?.assumptions ?? [];
  if (assumptions.length === 0) return null;
  return (
    <details class="watch-assumptions card" open>
      <summary>Assumed</summary>
      <ul>
        <CaveatItems caveats={assumptions} />
      </ul>
    </details>
  );
}
