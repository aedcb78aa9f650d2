import type { FighterReport, Report } from "../protocol";

export interface Usage {
  name: string;
  /** Its part of all the actions that the fighter began. */
  share: number;
  perMinute: number;
}

/** How much a fighter used each action over a batch, most used first. */
export function usageOf({ moves }: FighterReport, { frames, tick_rate }: Report): Usage[] {
  const counts = Object.entries(moves).sort(([, a], [, b]) => b - a);
  const total = counts.reduce((sum, [, uses]) => sum + uses, 0);
  const minutes = frames / tick_rate / 60;
  return counts.map(([name, uses]) => ({
    name,
    share: total > 0 ? uses / total : 0,
    perMinute: minutes > 0 ? uses / minutes : 0,
  }));
}
