import { useSignal } from "@preact/signals";
import { count } from "./figures";

interface Props {
  title: string;
  status: string;
  sizes: [number, ...number[]];
  unit: string;
  /** The share of the run under way that has been played; 1 if there is none. */
  done: number;
  onRun: (fights: number) => void;
}

/** A card's heading, with the means to play its fights again in another number. */
export function Rerun({ title, status, sizes, unit, done, onRun }: Props) {
  const size = useSignal(sizes[0]);
  return (
    <header class="rerun">
      <h2>{title}</h2>
      <span class="muted">{status}</span>
      <select
        aria-label={`Size of the ${title.toLowerCase()}`}
        value={size.value}
        onChange={(event) => (size.value = Number(event.currentTarget.value))}
      >
        {sizes.map((fights) => (
          <option key={fights} value={fights}>
            {count(fights)} {unit}
          </option>
        ))}
      </select>
      <button onClick={() => onRun(size.value)}>Run</button>
      {done < 1 && <progress value={done} aria-label={`Progress of the ${title.toLowerCase()}`} />}
    </header>
  );
}
