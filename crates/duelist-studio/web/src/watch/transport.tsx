import { IconButton } from "../app/icon";
import { NumberField } from "../app/number-field";
import { timeline, frame, playing, rolling, seek, shownFrame } from "../store";
import { clock } from "./clock";
import { askAboutMove, direction, roll, speed, SPEEDS, step, togglePlayback } from "./playback";
import { showWholeFight, viewport, zoomIn, zoomOut } from "./timeline/viewport";

export function Transport() {
  const moving = rolling.value || playing.value !== null;
  const reversing = rolling.value && direction.value < 0;
  return (
    <div class="transport">
      <div class="transport-row">
        <IconButton
          icon="moveBack"
          label="Previous move"
          shortcut="["
          onClick={() => askAboutMove(-1)}
        />
        <IconButton icon="stepBack" label="Step back" shortcut="←" onClick={() => step(-1)} />
        <IconButton
          icon="reverse"
          label="Play backward"
          shortcut="J"
          pressed={reversing}
          onClick={() => (reversing ? step(0) : roll(-1))}
        />
        <IconButton
          icon={moving ? "pause" : "play"}
          label={moving ? "Pause" : "Play forward"}
          shortcut="Space"
          onClick={togglePlayback}
        />
        <IconButton icon="stepOn" label="Step on" shortcut="→" onClick={() => step(1)} />
        <IconButton icon="moveOn" label="Next move" shortcut="]" onClick={() => askAboutMove(1)} />
        <Speed />
        <Position />
        <IconButton icon="zoomOut" label="Zoom out" shortcut="-" onClick={zoomOut} />
        <IconButton icon="zoomIn" label="Zoom in" shortcut="+" onClick={zoomIn} />
        <IconButton icon="whole" label="Whole fight" shortcut="0" onClick={showWholeFight} />
      </div>
      <Scrubber />
    </div>
  );
}

function Speed() {
  const choose = (select: HTMLSelectElement) => {
    speed.value = Number(select.value);
    select.blur();
  };
  return (
    <select
      aria-label="Speed"
      value={speed.value}
      onChange={(event) => choose(event.currentTarget)}
    >
      {SPEEDS.map((factor) => (
        <option key={factor} value={factor}>
          {factor}×
        </option>
      ))}
    </select>
  );
}

function Position() {
  const { frames = 0, tick_rate = 1 } = timeline.value ?? {};
  return (
    <>
      <p class="transport-clock">
        <strong>{clock(shownFrame.value, tick_rate)}</strong>
        <span class="muted"> / {clock(Math.max(frames, shownFrame.value), tick_rate)}</span>
      </p>
      <NumberField label="Frame" value={shownFrame.value} onCommit={seek} />
    </>
  );
}

/** The whole fight, with its broken rules and the part that the timeline shows. */
function Scrubber() {
  const { frames = 0, breaches = [] } = timeline.value ?? {};
  const { from, span } = viewport.value;
  const along = (at: number) => `${100 * Math.min(at / Math.max(frames, 1), 1)}%`;
  return (
    <div class="scrubber">
      <div class="scrubber-track">
        <i
          class="scrubber-shown"
          style={{ left: along(from), right: `calc(100% - ${along(from + span)})` }}
        />
        {breaches.map((breach, index) => (
          <i key={index} class="scrubber-breach" style={{ left: along(breach.frame) }} />
        ))}
      </div>
      <input
        type="range"
        aria-label="Playhead"
        max={frames}
        value={rolling.value ? shownFrame : frame}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
