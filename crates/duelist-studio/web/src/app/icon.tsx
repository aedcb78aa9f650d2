/** Strokes on a grid of 16. */
const PATHS = {
  play: "M5 3v10l8-5z",
  reverse: "M11 3v10L3 8z",
  pause: "M4.5 3h1.5v10H4.5zM10 3h1.5v10H10z",
  stepBack: "M10 4 6 8l4 4",
  stepOn: "m6 4 4 4-4 4",
  moveBack: "M4 4v8m8-8L8 8l4 4",
  moveOn: "M12 4v8M4 4l4 4-4 4",
  zoomIn: "M4 8h8M8 4v8",
  zoomOut: "M4 8h8",
  whole: "M2.5 6V2.5H6m4 0h3.5V6m0 4v3.5H10m-4 0H2.5V10",
  save: "M8 2.5v8M4.5 7 8 10.5 11.5 7M3 13.5h10",
  theme: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.8 4.8 0 0 0 7 7z",
  help: "M5.5 5.5a2.5 2.5 0 1 1 3.7 2.2C8.4 8.2 8 8.7 8 10m0 3v.1",
  close: "m4 4 8 8m0-8-8 8",
};

interface Props {
  icon: keyof typeof PATHS;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  pressed?: boolean;
  onClick: () => void;
}

export function IconButton({ icon, label, shortcut, pressed, onClick }: Props) {
  return (
    <button
      class={`icon-button icon-${icon}`}
      aria-label={label}
      aria-pressed={pressed}
      title={shortcut ? `${label} (${shortcut})` : label}
      onClick={() => onClick()}
    >
      <svg viewBox="0 0 16 16" aria-hidden="true">
        <path d={PATHS[icon]} />
      </svg>
    </button>
  );
}
