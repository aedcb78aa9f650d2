// What can be done to the fight as a whole.

import { onReply, send } from "../store";

/** Seeds are kept short, to be easy to read out and to type after `--seed`. */
const SEEDS = 1_000_000;

export function newFight(): void {
  send({ type: "restart", seed: Math.floor(Math.random() * SEEDS) });
}

export function saveReplay(): void {
  send({ type: "save" });
}

onReply("replay", ({ name, text }) => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
});
