import { useSignal } from "@preact/signals";

interface Props {
  label: string;
  value: number;
  onCommit: (value: number) => void;
}

/** A whole number that follows `value`, except while it has the focus. */
export function NumberField({ label, value, onCommit }: Props) {
  const draft = useSignal<string | null>(null);
  const commit = () => {
    if (draft.value && /^\d+$/.test(draft.value)) onCommit(Number(draft.value));
    draft.value = null;
  };
  return (
    <label class="number-field">
      <span class="muted">{label}</span>
      <input
        type="number"
        min={0}
        value={draft.value ?? value}
        onFocus={(event) => {
          draft.value = event.currentTarget.value;
          event.currentTarget.select();
        }}
        onInput={(event) => (draft.value = event.currentTarget.value)}
        onChange={commit}
        onBlur={() => (draft.value = null)}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          commit();
          event.currentTarget.blur();
        }}
      />
    </label>
  );
}
