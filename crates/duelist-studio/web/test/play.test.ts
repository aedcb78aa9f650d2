import assert from "node:assert/strict";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { healthMeter, paintedPast, saveAndReplay, shownHealth, tell } from "./fights";
import { goToFrame, openStudio } from "./harness";

const handBack = (page: Page) => page.getByRole("button", { name: "Hand back" });

async function takeOver(page: Page, frame: number): Promise<void> {
  await goToFrame(page, frame);
  await page.keyboard.press("t");
  await handBack(page).waitFor();
}

test("keys land a blow, and the saved fight replays on the command line", async (t) => {
  const { page } = await openStudio(t, "artorias", "--set-rival", "health=100000");
  await takeOver(page, 0);
  const unhurt = await shownHealth(page, "artorias");
  const wounded = healthMeter(page, "artorias").and(
    page.locator(`:not([aria-valuenow="${unhurt}"])`),
  );

  await page.keyboard.down("w");
  for (let frame = 0; !(await wounded.isVisible()); frame += 5) {
    await page.keyboard.press("j");
    await paintedPast(page, frame);
  }
  await page.keyboard.up("w");
  await page.keyboard.press("Escape");
  await handBack(page).waitFor({ state: "detached" });
  await page.locator(".track-person").waitFor();
  const health = await shownHealth(page, "artorias");

  const story = await saveAndReplay(t, page);
  assert(story.matches);
  assert(story.inputs?.length);
  const blow = story.events.find((event) => event.target === "artorias" && event.health === health);
  assert.equal(blow?.name, "slash");
});

test("a gamepad takes a kaiju over in the middle of a fight", async (t) => {
  const before = tell("run", "kaiju", "--seed", "3");
  const { page } = await openStudio(t, "kaiju", "--seed", "3");
  const hold = (axes: number[], pressed: boolean[]) =>
    page.evaluate((pad) => void (navigator.getGamepads = Array.prototype.slice.bind([pad])), {
      axes,
      buttons: pressed.map((pressed) => ({ pressed })),
    });

  await takeOver(page, 300);
  await hold([1, 0], []);
  await page.locator(".play-keys .down", { hasText: /back/i }).waitFor();
  await paintedPast(page, 320);
  const start = Array.from({ length: 10 }, (_, index) => index === 9);
  await hold([0, 0], start);
  await handBack(page).waitFor({ state: "detached" });

  const story = await saveAndReplay(t, page);
  assert(story.matches);
  assert(story.inputs?.length);
  const early = ({ frame }: { frame: number }) => frame < 300;
  assert.deepEqual(story.events.filter(early), before.events.filter(early));
});
