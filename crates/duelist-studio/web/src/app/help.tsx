import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { IconButton } from "./icon";
import { Key } from "./key";
import { ANYWHERE, helping, isOffered, WATCHING, type Shortcut } from "./shortcuts";

export function Help() {
  const dialog = useRef<HTMLDialogElement>(null);
  useSignalEffect(() => (helping.value ? dialog.current?.showModal() : dialog.current?.close()));
  const close = () => (helping.value = false);
  return (
    <dialog
      ref={dialog}
      class="app-help card"
      aria-label="Shortcuts"
      onClose={close}
      onClick={close}
    >
      <header>
        <h2>Shortcuts</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </header>
      <Group title="While watching" shortcuts={WATCHING} />
      <Group title="Anywhere" shortcuts={ANYWHERE} />
      <p class="muted">
        On the timeline, click a move to ask why and drag to scrub. Ctrl and the wheel zoom; Shift
        and the wheel pan.
      </p>
    </dialog>
  );
}

function Group({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }) {
  return (
    <section>
      <h3>{title}</h3>
      {shortcuts.filter(isOffered).map(({ does, keys }) => (
        <p key={does}>
          <span>
            {Object.keys(keys).map((name) => (
              <Key key={name} name={name} />
            ))}
          </span>
          {does}
        </p>
      ))}
    </section>
  );
}
