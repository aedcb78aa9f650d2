import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Odds } from "../src/protocol";
import { runJson } from "./cli";
import { openStudio, repository } from "./harness";

type Bar = [name: string, fraction: string | null];

/** Waits until the bars are these, in any order. */
async function bars(page: Page, expected: Bar[]) {
  await page.waitForFunction(
    (wanted) =>
      [...document.querySelectorAll(".bar")]
        .map((bar) =>
          [...bar.querySelectorAll(".bar-name, .bar-exact")].map((part) => part.textContent),
        )
        .sort()
        .join() === wanted,
    expected.toSorted().join(),
  );
}

const told = (fighter: string, ...at: string[]) =>
  runJson<Odds>("odds", fighter, "--at", ...at).outcomes.map(({ name, exact }): Bar => [
    name,
    exact,
  ]);

const numberShown = async (page: Page, name: string) =>
  Number(await page.getByRole("spinbutton", { name, exact: true }).inputValue());

/** Opens the odds as they are at the start of a fight. */
async function openOdds(page: Page) {
  await page.getByRole("tab", { name: "Odds" }).click();
  await page.getByRole("button", { name: "Reset" }).click();
}

async function middleOf(page: Page, selector: string) {
  const box = await page.locator(selector).boundingBox();
  assert(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

async function dragProbe(page: Page, to: { x: number; y: number }) {
  const from = await middleOf(page, ".map-probe");
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 4 });
  await page.mouse.up();
}

test("the probe is dragged around Artorias, and the bars follow", async (t) => {
  const { page } = await openStudio(t, "artorias");
  await openOdds(page);
  await page.getByRole("button", { name: "has_roared" }).click();
  await page.locator(".map-legend").getByText("Act11_WaterSplash").waitFor();
  const boss = await middleOf(page, ".map-boss");
  const spinColor = () =>
    page
      .locator(".bar", { hasText: "Act10_BackstepSpin" })
      .locator("i")
      .evaluate((bar) => bar.style.background);

  await dragProbe(page, { x: boss.x - 45, y: boss.y });
  assert.equal(await numberShown(page, "angle"), -90);
  await bars(page, [
    ["Act11_WaterSplash", "5/11"],
    ["Act10_BackstepSpin", "4/11"],
    ["Act40_Approach", "1/11"],
    ["Act45_Sidestep", "1/11"],
  ]);
  const color = await spinColor();

  await dragProbe(page, { x: boss.x + 45, y: boss.y });
  await bars(page, [
    ["Act10_BackstepSpin", "2/3"],
    ["Act40_Approach", "1/6"],
    ["Act45_Sidestep", "1/6"],
  ]);
  assert.equal(await spinColor(), color);

  for (let step = 0; step < 6; step++) await page.keyboard.press("ArrowUp");
  const distance = await numberShown(page, "distance");
  assert(distance > 3);
  const at = [`distance=${distance}`, "angle=90", "effect=has_roared"];
  await bars(page, told("artorias", ...at));

  await page.getByRole("group", { name: "Cooling" }).getByText("lunge", { exact: true }).click();
  await bars(page, told("artorias", ...at, "cooling=lunge"));
});

test("the probe is dragged over a kaiju's gap and guts", async (t) => {
  const { page } = await openStudio(t, "kaiju");
  await openOdds(page);
  const map = await page.locator(".map-ground").boundingBox();
  assert(map);
  await dragProbe(page, { x: map.x + map.width / 5, y: map.y + (map.height * 3) / 4 });
  const [gap, guts] = [await numberShown(page, "gap"), await numberShown(page, "guts")];
  assert.equal(guts, 25);
  await bars(page, told("kaiju", `gap=${gap}`, `guts=${guts}`));
});

test("an effect that a script asks for becomes a toggle", async (t) => {
  const script = join(repository, "crates/duelist/tests/lua/scripts/772000_battle.lua");
  const { page } = await openStudio(t, script);
  await openOdds(page);
  await page.getByRole("button", { name: "60775" }).click();
  await bars(page, told(script, "effect=60775"));
});
