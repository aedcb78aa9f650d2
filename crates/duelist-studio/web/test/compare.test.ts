import assert from "node:assert/strict";
import { test } from "node:test";
import { clock } from "../src/watch/clock";
import { runJson } from "./cli";
import { openStudio } from "./harness";

test("a kaiju's batch and tournament lead back to their fights", async (t) => {
  const { page } = await openStudio(t, "kaiju");
  const compare = () => page.getByRole("tab", { name: "Compare" }).click();

  await t.test("a click on an outlier opens its fight", async () => {
    await compare();
    await page.getByLabel("Progress of the batch").waitFor({ state: "detached" });
    const shortest = page.getByRole("button", { name: /^Shortest/ });
    const seed = (await shortest.getAttribute("title"))?.replace("Seed ", "") ?? "";
    const { frames } = runJson<{ frames: number }>("run", "kaiju", "--seed", seed);
    assert.equal(await shortest.locator("strong").innerText(), clock(frames, 30));
    await shortest.click();
    const last = Number(await page.getByLabel("Playhead").getAttribute("max"));
    assert.equal(await page.getByLabel("Seed").inputValue(), seed);
    assert(Math.abs(last - frames) <= 1, `it has ${last} frames, and not ${frames}`);
  });

  await t.test("a click on a cell of the matrix opens a fight of those two", async () => {
    await compare();
    await page.getByRole("button", { name: /^Calm beat Lazy in \d+ of 20/ }).click();
    await page.locator(".arena canvas").waitFor();
    const billing = await page.locator(".app-billing").innerText();
    assert.match(billing, /Calm/);
    assert.match(billing, /Lazy/);
  });
});
