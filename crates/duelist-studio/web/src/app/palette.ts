// The theme, and its colours in a form that a canvas takes.

import { computed, signal } from "@preact/signals";

const STORAGE_KEY = "duelist-theme";
const SEATS = 4;
const CATEGORIES = 10;

const systemDark = matchMedia("(prefers-color-scheme: dark)");
const theme = signal("");

function applyTheme(): void {
  const name = localStorage.getItem(STORAGE_KEY) ?? (systemDark.matches ? "dark" : "light");
  document.documentElement.dataset.theme = name;
  theme.value = name;
}

applyTheme();
systemDark.addEventListener("change", applyTheme);

export function toggleTheme(): void {
  localStorage.setItem(STORAGE_KEY, theme.value === "dark" ? "light" : "dark");
  applyTheme();
}

export const seatColor = (seat: number) => `var(--seat${seat % SEATS})`;

/** A variable holds both themes' colours; only an element that uses it tells which applies. */
function resolve(variable: string): string {
  const probe = document.head.appendChild(document.createElement("meta"));
  probe.style.color = `var(--${variable})`;
  const { color } = getComputedStyle(probe);
  probe.remove();
  return color;
}

function series(prefix: string, length: number): (index: number) => string {
  const colors = Array.from({ length }, (_, index) => resolve(prefix + index));
  return (index) => colors[index % length] ?? "gray";
}

export const palette = computed(() => ({
  dark: theme.value === "dark",
  font: getComputedStyle(document.body).fontFamily,
  bg: resolve("bg"),
  panel: resolve("panel"),
  line: resolve("line"),
  text: resolve("text"),
  muted: resolve("muted"),
  danger: resolve("danger"),
  good: resolve("good"),
  seat: series("seat", SEATS),
  category: series("cat", CATEGORIES),
}));

export type Palette = typeof palette.value;

/** A colour of the palette, made translucent. */
export const fade = (color: string, alpha: number) =>
  color.replace("rgb(", "rgba(").replace(")", `, ${alpha.toFixed(3)})`);
