import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { paintedPast, shownHealth, tell } from "./fights";
import { goToFrame, openStudio, painted } from "./harness";

const picture = (page: Page) =>
  page.locator(".arena canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

test("watching a fight", async (t) => {
  const { frames, events } = tell("run", "knight", "--seed", "7");
  const last = frames - 1;
  const { page } = await openStudio(t, "knight", "--seed", "7");

  await t.test("it plays with no click, and fits the window", async () => {
    await paintedPast(page, 5);
    assert(await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
  });

  await t.test("scrubbing either way shows the health that the command line tells", async () => {
    const hits = events.filter(({ kind }) => kind === "hit");
    for (const hit of [hits.at(-1), hits[0], hits[hits.length >> 1]]) {
      assert(hit?.target);
      await page.getByRole("slider", { name: "Playhead" }).fill(String(hit.frame));
      await painted(page, hit.frame);
      assert.equal(await shownHealth(page, hit.target), hit.health);
    }
  });

  await t.test("a frame looks the same however it is reached", async () => {
    await goToFrame(page, 200);
    const first = await picture(page);
    await page.keyboard.press("Shift+ArrowRight");
    await painted(page, 230);
    await page.keyboard.press("End");
    await painted(page, last);
    assert.notEqual(await picture(page), first);
    await goToFrame(page, 201);
    await page.keyboard.press("ArrowLeft");
    await painted(page, 200);
    assert.equal(await picture(page), first);
  });

  await t.test("it plays backward to the start, and stops", async () => {
    await goToFrame(page, 10);
    await page.keyboard.press("j");
    await painted(page, 0);
    await page.getByRole("button", { name: "Play forward" }).waitFor();
  });

  await t.test("a drag along the ruler scrubs to the end", async () => {
    await page.getByRole("button", { name: "Whole fight" }).click();
    await page.locator(".timeline-ruler canvas").hover();
    await page.mouse.down();
    await page.mouse.move(1200, 400, { steps: 10 });
    await page.mouse.up();
    await painted(page, last);
    await page
      .getByRole("status")
      .filter({ hasText: /wins|draw/ })
      .waitFor();
  });

  await t.test("a click on a move asks why it began", async () => {
    const move = events.find(({ kind, fighter }) => kind === "move" && fighter === "knight");
    assert(move);
    await page.getByRole("tab", { name: "Play" }).click();
    await goToFrame(page, move.frame + 5);
    const playhead = await page.locator(".timeline-playhead").boundingBox();
    const lane = await page.locator('.track-moves [data-seat="0"]').boundingBox();
    assert(playhead && lane);
    await page.mouse.click(playhead.x, lane.y + lane.height / 2);
    await painted(page, move.frame);
    await page.getByRole("tabpanel").getByText(`began ${move.name}`).first().waitFor();
  });
});
