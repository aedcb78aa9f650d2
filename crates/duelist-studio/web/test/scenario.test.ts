import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import type { Page } from "playwright-core";
import { percent } from "../src/compare/figures";
import type { Report } from "../src/protocol";
import { runJson } from "./cli";
import { goToFrame, openStudio, repository, scratchFolder } from "./harness";

const openTab = (page: Page, name: string) => page.getByRole("tab", { name }).click();

const bar = (page: Page, name: string, fraction: string) =>
  page.locator(".bar", { hasText: name }).getByText(fraction, { exact: true }).waitFor();

/** Writes a world with these senses and a brain for it, and gives the brain's path. */
function cave(t: TestContext, senses: string, body: string): string {
  const folder = scratchFolder(t);
  const schema = `world cave\ntick_rate 2\n${senses}\ngoal bite\ngoal hang`;
  writeFileSync(join(folder, "cave.schema"), schema);
  writeFileSync(join(folder, "bat.brain"), `world cave\n${body}`);
  return join(folder, "bat.brain");
}

test("a brain with only a schema", async (t) => {
  const folder = scratchFolder(t);
  cpSync(join(repository, "crates/duelist-cli/tests/games/hornet"), folder, { recursive: true });
  const { page } = await openStudio(t, join(folder, "hornet.brain"));
  await goToFrame(page, 200);

  await t.test("has senses and assumptions, and no arena or play", async () => {
    assert(await page.getByRole("img", { name: "The senses" }).isVisible());
    assert(await page.locator(".watch-assumptions").getByText("dx 0m..24m").isVisible());
    await page.keyboard.press("p");
    await page.keyboard.press("t");
    const tabs = await page.getByRole("tab").allInnerTexts();
    assert.deepEqual(tabs, ["Watch", "Odds", "Compare", "Ask", "Edit"]);
    assert.equal(await page.getByRole("img", { name: "The arena" }).count(), 0);
    await page.getByRole("button", { name: "Why this?" }).click();
    await page.locator(".why-summary", { hasText: "hornet" }).waitFor();
  });

  await t.test("has odds over any two of its senses", async () => {
    await openTab(page, "Odds");
    await page.getByRole("button", { name: "Reset" }).click();
    await page.getByRole("group", { name: "State" }).getByText("Choose").click();
    await bar(page, "throw", "1/4");
    await page.getByLabel("Across").selectOption("dx");
    await page.getByRole("combobox", { name: /^Up/ }).selectOption("wall_ahead");
    await page.getByRole("application", { name: "Probe over dx and wall_ahead" }).waitFor();
    await page.locator(".map-tick", { hasText: /^12$/ }).waitFor();
    const wall = page.getByRole("spinbutton", { name: "wall_ahead" });
    await wall.fill("5");
    await wall.press("Enter");
    await bar(page, "air_dash", "1/3");
  });

  await t.test("compares actions, and has no win rate or tournament", async () => {
    await openTab(page, "Compare");
    await page
      .getByText(/% · [\d.]+ a minute/)
      .first()
      .waitFor();
    assert.equal(await page.getByText("Wins").count(), 0);
    assert.equal(await page.getByRole("region", { name: "Tournament" }).count(), 0);
  });

  await t.test("reloads when its schema is saved", async () => {
    await openTab(page, "Watch");
    const schema = join(folder, "hallownest.schema");
    writeFileSync(schema, readFileSync(schema, "utf8").replace("in -8m..8m", "in -5m..5m"));
    await page.locator(".watch-assumptions").getByText("dy -5m..5m").waitFor();
  });
});

test("senses that a brain compares with each other are mapped one at a time", async (t) => {
  const senses = "sense near: length = 1m in 0m..20m\nsense far: length = 5m in 0m..20m";
  const plan = "plan { if near < far { queue bite } else { queue hang } }";
  const { page } = await openStudio(t, cave(t, senses, plan));
  await openTab(page, "Odds");
  await page.getByRole("button", { name: "Reset" }).click();
  await page.getByRole("application", { name: "Probe over near", exact: true }).waitFor();
  await page.locator(".map-tick", { hasText: /^5$/ }).waitFor();
});

test("a world with one sense has a map of one row", async (t) => {
  const plan = "plan { if prey < 3 { queue bite } else { queue hang } }";
  const { page } = await openStudio(t, cave(t, "sense prey: int = 5 in 0..9", plan));
  await openTab(page, "Odds");
  await page.getByRole("button", { name: "Reset" }).click();
  await bar(page, "hang", "1");
  await page.locator(".map-legend").getByText("bite").waitFor();
  await page.getByRole("application", { name: "Probe over prey" }).press("ArrowLeft");
  await bar(page, "bite", "1");
});

test("a world with no senses has odds, and a slider moves its shares", async (t) => {
  const plan = "param nerve = 3\nplan { pick { nerve: queue bite, 1: queue hang } }";
  const brain = cave(t, "", plan);
  const { page } = await openStudio(t, brain);
  await openTab(page, "Odds");
  await bar(page, "bite", "3/4");
  assert.equal(await page.getByRole("region", { name: "Map" }).count(), 0);

  await openTab(page, "Watch");
  await openTab(page, "Edit");
  const bite = page.locator(".shares[aria-busy=false] tr", { hasText: "bite" });
  await bite.waitFor();
  await page.getByRole("slider", { name: "nerve" }).press("End");
  await bite.getByText("was").waitFor();
  const sim = runJson<Report>("sim", brain, "--set", "nerve=9");
  const { bite: bites = NaN, hang: hangs = NaN } = sim.fighters[0]?.moves ?? {};
  assert.equal(await bite.locator("td").first().innerText(), percent(bites / (bites + hangs)));
});
