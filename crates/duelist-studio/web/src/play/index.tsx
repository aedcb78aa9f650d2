import { saveReplay } from "../app/fight";
import { Key } from "../app/key";
import { seatColor } from "../app/palette";
import { cast, timeline, frame, playing } from "../store";
import { clock } from "../watch/clock";
import { isHeld, type Binding } from "./bindings";
import { bindings, chosenSeat, down, handBack, playSeat, point, takeOver } from "./control";
import { gamepadName } from "./gamepad";
import "./play.css";

export function PlayPanel() {
  return (
    <div class="play">
      <Seats />
      {playing.value === null ? <Invitation /> : <Underway />}
      <KeyMap title="Hold" of={bindings.value.filter(({ button }) => isHeld(button))} />
      <KeyMap title="Press" of={bindings.value.filter(({ button }) => !isHeld(button))} />
      <p class="muted">
        {gamepadName.value === null
          ? "To use a gamepad, connect it and press any of its buttons."
          : `Gamepad: ${gamepadName.value}. Start hands the fighter back.`}
      </p>
    </div>
  );
}

function Seats() {
  return (
    <section>
      <h3>Play as</h3>
      <div class="play-seats">
        {cast.value?.fighters.map(({ name, about, buttons }, seat) => (
          <button
            key={seat}
            aria-pressed={seat === playSeat.value}
            disabled={buttons.length === 0 || (playing.value !== null && playing.value !== seat)}
            onClick={() => (chosenSeat.value = seat)}
          >
            <strong style={{ color: seatColor(seat) }}>{name}</strong>
            <span class="muted">{about}</span>
          </button>
        ))}
      </div>
    </section>
  );
}

function Invitation() {
  return (
    <section>
      <div class="play-actions">
        <button class="primary" onClick={() => takeOver(0)}>
          Fight from the start
        </button>
        <TakeOver />
        <button onClick={saveReplay}>Save this fight</button>
      </div>
      <p class="muted">
        Your keys become part of the fight: scrub it, ask why, and save it for{" "}
        <code>duelist replay</code>.
      </p>
    </section>
  );
}

function TakeOver() {
  const { frames = 0, tick_rate = 1 } = timeline.value ?? {};
  return (
    <button
      disabled={frame.value >= frames}
      onClick={() => takeOver(frame.value)}
      title="Take over (T)"
    >
      Take over at {clock(frame.value, tick_rate)}
    </button>
  );
}

function Underway() {
  return (
    <section>
      <div class="play-actions">
        <button class="primary" onClick={handBack}>
          Hand back
        </button>
      </div>
      <p class="muted">
        You are playing. <kbd>Esc</kbd> hands the fighter back to its brain, which finishes the
        fight.
      </p>
    </section>
  );
}

function KeyMap({ title, of }: { title: string; of: Binding[] }) {
  if (of.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul class="play-keys">
        {of.map(({ button, keys, pad }) => (
          <li
            key={button.id}
            class={down.value.includes(button.id) ? "down" : ""}
            onPointerDown={() => point(button.id)}
            onPointerUp={() => point(null)}
            onPointerLeave={() => point(null)}
          >
            <span class="play-label" title={button.label}>
              {button.label}
            </span>
            {keys.map((key) => (
              <Key key={key} name={key} />
            ))}
            {gamepadName.value !== null &&
              pad.map((input) => (
                <span key={input} class="chip">
                  {input}
                </span>
              ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
