// How figures are written, after the command line.

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export const interval = ([low, high]: [number, number]) => `${percent(low)} to ${percent(high)}`;

export const count = (amount: number) => amount.toLocaleString("en-US");

/** Minutes, seconds and tenths. */
export function duration(frames: number, tickRate: number) {
  const tenths = Math.floor((frames * 10) / tickRate);
  return `${Math.floor(tenths / 600)}:${((tenths % 600) / 10).toFixed(1).padStart(4, "0")}`;
}
