import { signal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Tournament } from "../protocol";
import { cast, onReply, progress, send, tournament } from "../store";
import { Caveats } from "./caveats";
import { Estimate } from "./estimate";
import { count, percent } from "./figures";
import { Rerun } from "./rerun";

const FIRST_SIZE = 20;

const refusal = signal("");

/** The world of the last tournament. Its entrants are no rivals for a fighter of another. */
let playedIn: string | undefined;

onReply("notice", ({ about, text }) => {
  if (about === "tournament") refusal.value = text;
});

function run(fights: number) {
  if (playedIn !== cast.peek()?.world) tournament.value = null;
  playedIn = cast.peek()?.world;
  refusal.value = "";
  progress.value = { type: "progress", done: 0, total: 1 };
  send({ type: "tournament", fights });
}

/** Blue where the row leads and orange where it trails. `lead` runs from -1 to 1. */
function heat(lead: number) {
  const hue = lead > 0 ? "var(--cat0)" : "var(--cat1)";
  return `color-mix(in oklab, ${hue} ${Math.abs(lead) * 55}%, var(--bg))`;
}

function Matrix({ entrants, fights, wins, standings }: Tournament) {
  const pointed = useSignal("");
  const cell = (entrant: number, rival: number) => {
    if (entrant === rival) return null;
    const [won, lost] = [wins[entrant]?.[rival] ?? 0, wins[rival]?.[entrant] ?? 0];
    const drawn = won + lost < fights ? `, with ${count(fights - won - lost)} drawn` : "";
    const label = `${entrants[entrant]} beat ${entrants[rival]} in ${count(won)} of ${count(fights)}${drawn}`;
    const point = () => (pointed.value = label);
    return (
      <button
        style={{ background: heat((won - lost) / fights) }}
        aria-label={label}
        onPointerEnter={point}
        onFocus={point}
        onClick={() => send({ type: "bout", entrant, rival })}
      >
        {Math.round((won / fights) * 100)}
      </button>
    );
  };
  return (
    <>
      <p class="muted">
        {pointed.value || "How often the row beats the column, in percent"}. Click a cell to watch.
      </p>
      <table
        class="matrix"
        style={{ "--entrants": standings.length }}
        onPointerLeave={() => (pointed.value = "")}
      >
        <thead>
          <tr>
            <th colSpan={3}>Standings, with 95% intervals</th>
            {standings.map(({ entrant }) => (
              <th key={entrant} scope="col" class="matrix-rival">
                <span>{entrants[entrant]}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {standings.map((row, place) => (
            <tr key={row.entrant}>
              <th scope="row">
                <span class="matrix-place">{place + 1}</span>
                {entrants[row.entrant]}
              </th>
              <td class="matrix-rate">{percent(row.win_rate)}</td>
              <td class="matrix-estimate">
                <Estimate of={row} />
              </td>
              {standings.map(({ entrant }) => (
                <td key={entrant} class="matrix-cell">
                  {cell(row.entrant, entrant)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </>
  );
}

/** Everyone against everyone. A small one is played as soon as it is first looked at. */
export function League() {
  const played = tournament.value;
  useEffect(() => {
    if (playedIn !== cast.peek()?.world || !(tournament.peek() ?? progress.peek())) run(FIRST_SIZE);
  }, []);
  return (
    <section class="card league" aria-label="Tournament">
      <Rerun
        title="Tournament"
        status={
          played ? `${played.entrants.length} entrants, ${count(played.fights)} fights a pair` : ""
        }
        sizes={[FIRST_SIZE, 200, 1_000]}
        unit="a pair"
        done={progress.value ? progress.value.done / progress.value.total : 1}
        onRun={run}
      />
      <div class="compare-body">
        {refusal.value && <p role="alert">{refusal.value}</p>}
        {!played && !refusal.value && progress.value && (
          <p class="muted">Playing every pair. The standings appear when all have finished.</p>
        )}
        {played && <Matrix {...played} />}
        {played && <Caveats caveats={played.caveats} />}
      </div>
    </section>
  );
}
