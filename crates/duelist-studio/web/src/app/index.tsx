import { useSignalEffect } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { AskPanel } from "../ask";
import { CompareView } from "../compare";
import { EditPanel, ProblemBanner } from "../edit";
import { OddsView } from "../odds";
import { PlayPanel } from "../play";
import { cast, playable, recorded, side, view } from "../store";
import { Watch } from "../watch";
import { Header } from "./header";
import { Help } from "./help";
import { ConnectionBanner, Toasts } from "./notices";
import { listenForShortcuts } from "./shortcuts";
import { Tabs } from "./tabs";
import "./app.css";

const VIEWS = { watch: WatchView, odds: OddsView, compare: CompareView };
const PANELS = { ask: AskPanel, edit: EditPanel, play: PlayPanel };

export function App() {
  useEffect(listenForShortcuts, []);
  useSignalEffect(() => {
    const name = cast.value?.fighters[0]?.name;
    if (name) document.title = `${name} · Duelist studio`;
  });
  const View = VIEWS[view.value];
  return (
    <div class="app">
      <Header />
      <ConnectionBanner />
      <ProblemBanner />
      <main>{cast.value ? <View /> : <p class="app-waiting muted">Setting up the fight…</p>}</main>
      <Toasts />
      <Help />
    </div>
  );
}

function WatchView() {
  const Panel = PANELS[side.value];
  return (
    <div class="app-split">
      <Watch />
      <aside class="app-side card">
        {!recorded.value && (
          <Tabs
            label="Panel"
            chosen={side}
            names={{ ask: "Ask", edit: "Edit", play: playable.value ? "Play" : null }}
          />
        )}
        <div class="app-panel" role="tabpanel">
          <Panel />
        </div>
      </aside>
    </div>
  );
}
