// How figures are written, after the command line.

export const percent = (share: number) => `${(share * 100).toFixed(1)}%`;

export const interval = ([low, high]: [number, number]) => `${percent(low)} to ${percent(high)}`;

export const count = (amount: number) => amount.toLocaleString("en-US");
