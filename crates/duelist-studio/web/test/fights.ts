// What the command line says about a fight, to hold the page against.

import { join } from "node:path";
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import { runJson } from "./cli";
import { scratchFolder } from "./harness";

export interface Story {
  frames: number;
  events: {
    frame: number;
    fighter: string;
    kind: string;
    name: string;
    target?: string;
    health?: number;
  }[];
  matches?: boolean;
  inputs?: unknown[];
}

export const tell = runJson<Story>;

/** Downloads the page's fight, and has `duelist replay` play it again. */
export async function saveAndReplay(test: TestContext, page: Page): Promise<Story> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save replay" }).click();
  const file = join(scratchFolder(test), "saved.replay");
  await (await download).saveAs(file);
  return tell("replay", file);
}

export const healthMeter = (page: Page, fighter: string) =>
  page.getByRole("meter", { name: `${fighter}'s health` });

export async function shownHealth(page: Page, fighter: string): Promise<number> {
  return Number(await healthMeter(page, fighter).getAttribute("aria-valuenow"));
}

/** Waits until the arena has painted a frame after this one. */
export async function paintedPast(page: Page, frame: number): Promise<void> {
  await page.waitForFunction(
    (frame) => Number(document.querySelector<HTMLElement>(".arena canvas")?.dataset.frame) > frame,
    frame,
  );
}
