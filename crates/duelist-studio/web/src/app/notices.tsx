import { signal } from "@preact/signals";
import { connection, type ReplyOf } from "../socket";
import { onReply } from "../store";
import { IconButton } from "./icon";

type Notice = ReplyOf<"notice">;

const LIFETIME_MS = { info: 4000, error: 10_000 };
const MOST_SHOWN = 3;

const notices = signal<Notice[]>([]);

function dismiss(notice: Notice): void {
  notices.value = notices.value.filter((other) => other !== notice);
}

onReply("notice", (notice) => {
  // The map shows its own refusals, and may do without what was refused.
  if (notice.about === "map") return;
  const others = notices.value.filter(({ text }) => text !== notice.text);
  notices.value = [...others, notice].slice(-MOST_SHOWN);
  setTimeout(() => dismiss(notice), LIFETIME_MS[notice.level]);
});

export function Toasts() {
  return (
    <div class="app-toasts" aria-live="polite">
      {notices.value.map((notice) => (
        <div key={notice.text} class={`app-toast card ${notice.level}`}>
          <p>{notice.text}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(notice)} />
        </div>
      ))}
    </div>
  );
}

export function ConnectionBanner() {
  if (connection.value !== "lost") return null;
  return (
    <p class="app-lost" role="alert">
      <strong>The connection is lost.</strong> Trying again… If <code>duelist studio</code> has
      stopped, start it on port {location.port}.
    </p>
  );
}
