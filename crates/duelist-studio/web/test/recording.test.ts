import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { goToFrame, openStudio, repository } from "./harness";

test("a game's recording", async (t) => {
  const replay = join(repository, "crates/duelist/tests/saved/game-v1.replay");
  const { page } = await openStudio(t, replay);
  await goToFrame(page, 0);

  await t.test("has a timeline and senses, and nothing that needs a world", async () => {
    await page.getByRole("img", { name: "The senses" }).waitFor();
    assert.equal(await page.locator(".track-fighter").count(), 2);
    assert.equal(await page.locator(".track-moves").count(), 2);
    await page.keyboard.press("2");
    assert.equal(await page.getByRole("tab").count(), 0);
    assert(await page.getByRole("img", { name: "The senses" }).isVisible());
  });

  await t.test("says why", async () => {
    await page.getByRole("button", { name: "Why this?" }).click();
    await page.getByText("queen began buzz and stalk").waitFor();
  });

  await t.test("gives way to a bundled fighter", async () => {
    await page.getByRole("combobox", { name: "Open a fighter" }).selectOption("knight");
    await page.getByRole("img", { name: "The arena" }).waitFor();
    await page.getByRole("tab", { name: "Odds" }).waitFor();
  });
});
