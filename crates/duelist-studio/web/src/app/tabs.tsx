import type { Signal } from "@preact/signals";

interface Props<T extends string> {
  label: string;
  chosen: Signal<T>;
  /** A tab that has no name is not offered. */
  names: Record<T, string | null>;
}

export function Tabs<T extends string>({ label, chosen, names }: Props<T>) {
  const offered = (Object.keys(names) as T[]).filter((id) => names[id] !== null);
  return (
    <div class="app-tabs" role="tablist" aria-label={label}>
      {offered.map((id) => (
        <button
          key={id}
          role="tab"
          aria-selected={chosen.value === id}
          onClick={() => (chosen.value = id)}
        >
          {names[id]}
        </button>
      ))}
    </div>
  );
}
