import { cast, hasWinner, timeline, recorded, send, view } from "../store";
import { CaveatItems } from "./caveats";
import { newFight, saveReplay } from "./fight";
import { IconButton } from "./icon";
import { NumberField } from "./number-field";
import { seatColor, toggleTheme } from "./palette";
import { helping } from "./shortcuts";
import { Tabs } from "./tabs";

export function Header() {
  return (
    <header class="app-header">
      <h1>
        <svg viewBox="0 0 16 16" aria-hidden="true">
          <path d="M3 13 13 3M2.5 9.5l4 4" stroke="var(--seat0)" />
          <path d="M13 13 3 3m10.5 6.5-4 4" stroke="var(--seat1)" />
        </svg>
        Duelist
      </h1>
      {recorded.value ? (
        <span class="chip">A game's recording</span>
      ) : (
        <Tabs
          label="View"
          chosen={view}
          names={{ watch: "Watch", odds: "Odds", compare: "Compare" }}
        />
      )}
      <Billing />
      <Caveats />
      <Picker />
      {!recorded.value && <Seed />}
      <IconButton icon="save" label="Save replay" shortcut="S" onClick={saveReplay} />
      <IconButton icon="theme" label="Light or dark" shortcut="D" onClick={toggleTheme} />
      <IconButton
        icon="help"
        label="Shortcuts"
        shortcut="?"
        onClick={() => (helping.value = true)}
      />
    </header>
  );
}

function Billing() {
  return (
    <p class="app-billing">
      {cast.value?.fighters.map(({ name, about }, seat) => (
        <span key={seat}>
          {seat > 0 && (
            <span class="muted">{seat === 1 && hasWinner.value ? " against " : ", "}</span>
          )}
          <strong style={{ color: seatColor(seat) }} title={about}>
            {name}
          </strong>
        </span>
      ))}
    </p>
  );
}

function Caveats() {
  const caveats = cast.value?.caveats ?? [];
  if (caveats.length === 0) return null;
  return (
    <>
      <button class="app-caveats-button" popovertarget="caveats">
        {caveats.length === 1 ? "1 caveat" : `${caveats.length} caveats`}
      </button>
      <ul id="caveats" class="app-caveats card" popover="auto">
        <CaveatItems caveats={caveats} />
      </ul>
    </>
  );
}

function Picker() {
  const bundled = cast.value?.bundled ?? [];
  const open = (select: HTMLSelectElement) => {
    // The first two options are the prompt and what the studio was started on.
    send({ type: "open", fighter: bundled[select.selectedIndex - 2] ?? null });
    select.selectedIndex = 0;
    select.blur();
  };
  return (
    <select
      class="app-picker"
      aria-label="Open a fighter"
      onChange={(event) => open(event.currentTarget)}
    >
      <option hidden>Open…</option>
      <option>As started</option>
      <optgroup label="Bundled">
        {bundled.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </optgroup>
    </select>
  );
}

function Seed() {
  return (
    <>
      <NumberField
        label="Seed"
        value={timeline.value?.seed ?? 0}
        onCommit={(seed) => send({ type: "restart", seed })}
      />
      <button onClick={newFight} title="Another seed (N)">
        New fight
      </button>
    </>
  );
}
