/** A frame as the command line tells it: `1:19.0`. */
export function clock(frame: number, tickRate: number): string {
  const tenths = Math.floor((frame * 10) / tickRate);
  const seconds = ((tenths % 600) / 10).toFixed(1).padStart(4, "0");
  return `${Math.floor(tenths / 600)}:${seconds}`;
}
