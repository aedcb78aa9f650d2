// Measures, in Chromium, how soon a scrub is painted and how many frames a second play paints.

import { cpus, loadavg } from "node:os";
import type { Page } from "playwright-core";
import { goToFrame, launchBrowser, openTab, startServer } from "../test/harness";

const FIVE_MINUTES = [
  ...["artorias", "--set", "arena.time_limit=300s"],
  ...["--set", "health=1000000", "--set-rival", "health=1000000"],
];
const SCRUBS = 300;
const PLAY_SECONDS = 20;

/** The same frames on every run, spread over the fight in no order. */
function scatter(last: number): number[] {
  let state = 1;
  return Array.from({ length: SCRUBS }, () => (state = (state * 48271) % 2147483647) % (last + 1));
}

/** The milliseconds from the scrubber's input event until the browser has rendered that frame. */
function timeScrub(page: Page, frame: number): Promise<number> {
  return page.evaluate(async (frame) => {
    const canvas = document.querySelector<HTMLElement>(".arena canvas")!;
    const scrubber = document.querySelector<HTMLInputElement>(".scrubber input")!;
    const start = performance.now();
    scrubber.valueAsNumber = frame;
    scrubber.dispatchEvent(new Event("input"));
    while (canvas.dataset.frame !== String(frame)) await new Promise(requestAnimationFrame);
    // A task that is queued in an animation frame runs once that frame has been rendered.
    await new Promise((resolve) => setTimeout(resolve));
    return performance.now() - start;
  }, frame);
}

/** When each new frame of the fight was rendered. One that was drawn over unseen does not count. */
function timePaints(page: Page): Promise<number[]> {
  return page.evaluate(async (seconds) => {
    const { dataset } = document.querySelector<HTMLElement>(".arena canvas")!;
    const times = [];
    const end = performance.now() + seconds * 1000;
    for (let shown = dataset.frame; performance.now() < end; shown = dataset.frame) {
      await new Promise(requestAnimationFrame);
      if (dataset.frame !== shown) times.push(performance.now());
    }
    return times;
  }, PLAY_SECONDS);
}

function spread(milliseconds: number[]): string {
  const sorted = milliseconds.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(1);
  return `median ${at(0.5)} ms, 95% ${at(0.95)} ms, worst ${at(1)} ms`;
}

function rate(times: number[]): string {
  const gaps = times.slice(1).map((time, index) => time - (times[index] ?? 0));
  const perSecond = (1000 * gaps.length) / gaps.reduce((sum, gap) => sum + gap);
  return `${perSecond.toFixed(1)} frames a second; gaps: ${spread(gaps)}`;
}

async function measure(page: Page): Promise<void> {
  const last = Number(await page.getByRole("slider", { name: "Playhead" }).getAttribute("max"));
  await goToFrame(page, 0);
  // The first batch, which the server plays unasked, would otherwise compete for the cores.
  await page.waitForTimeout(5000);

  const scrubs = [];
  for (const frame of scatter(last)) scrubs.push(await timeScrub(page, frame));
  console.log(`Scrub, ${SCRUBS} of ${last} frames: ${spread(scrubs)}`);

  await goToFrame(page, last >> 1);
  await page.keyboard.press("Space");
  console.log(`Playback: ${rate(await timePaints(page))}`);

  await page.keyboard.press("t");
  await page.getByRole("button", { name: "Hand back" }).waitFor();
  await page.keyboard.down("a");
  console.log(`Play: ${rate(await timePaints(page))}`);
}

const server = await startServer(FIVE_MINUTES);
try {
  const browser = await launchBrowser();
  console.log(`Chromium ${browser.version()} on ${cpus().length} cores of ${cpus()[0]?.model}`);
  console.log(`Load average before the run: ${loadavg()[0]?.toFixed(1)}`);
  await openTab(browser, server.url)
    .then(measure)
    .finally(() => browser.close());
} finally {
  await server.stop();
}
