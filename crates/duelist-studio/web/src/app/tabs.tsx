import type { Signal } from "@preact/signals";

interface Props<T extends string> {
  label: string;
  chosen: Signal<T>;
  names: Record<T, string>;
}

export function Tabs<T extends string>({ label, chosen, names }: Props<T>) {
  return (
    <div class="app-tabs" role="tablist" aria-label={label}>
      {(Object.keys(names) as T[]).map((id) => (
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
