import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { percent } from "../src/compare/figures";
import type { Report } from "../src/protocol";
import { run, runJson } from "./cli";
import { goToFrame, openStudio, scratchFolder } from "./harness";

test("a fighter is edited while it fights", async (t) => {
  const folder = join(scratchFolder(t), "boss");
  run(["new", folder, "--from", "knight"]);
  const brain = join(folder, "boss.brain");
  const original = readFileSync(brain, "utf8");
  const { page } = await openStudio(t, folder);
  const tab = (name: string) => page.getByRole("tab", { name }).click();
  const problems = page.getByRole("region", { name: "Problems" });
  const spite = page.getByRole("slider", { name: "spite" });
  await goToFrame(page, 100);

  await t.test("a saved file is reloaded in the middle of the fight", async () => {
    await tab("Edit");
    writeFileSync(brain, `${original}\nparam spite = 3\nvar grudge = 41\n`);
    await spite.waitFor();
    await tab("Ask");
    await goToFrame(page, 101);
    await page.getByRole("list", { name: "Variables" }).getByText("grudge 41").waitFor();
  });

  await t.test("an error shows at its line, and the last good version runs on", async () => {
    writeFileSync(brain, original.replace("queue go_home", "queue go_hone"));
    const line = original.split("\n").findIndex((text) => text.includes("queue go_home")) + 1;
    const banner = page.locator(".problem-banner", { hasText: `boss.brain:${line}:` });
    await banner.waitFor();
    await goToFrame(page, 200);
    await page.getByText("grudge 41").waitFor();

    await banner.getByRole("button", { name: "Show" }).click();
    assert.equal(await problems.locator(".cm-gutterElement.line-problem").textContent(), `${line}`);
    assert.equal(await problems.locator(".problem-token").textContent(), "go_hone");
    await problems.locator(".problem-note", { hasText: "go_home" }).waitFor();
  });

  await t.test("a deleted file is reported, and is picked up when it is back", async () => {
    rmSync(brain);
    await problems
      .locator("p", { hasText: "boss.brain" })
      .or(problems.locator(".problem-note", { hasText: "boss.brain" }))
      .waitFor();
    await goToFrame(page, 300);
    writeFileSync(brain, original);
    await problems.waitFor({ state: "detached" });
    await spite.waitFor({ state: "detached" });
  });

  await t.test("a slider sets a parameter, and the win rate becomes that of sim", async () => {
    await tab("Edit");
    const slider = page.getByRole("slider", { name: "break_chance" });
    await slider.press("Home");
    const reset = page.getByRole("button", { name: "Reset break_chance" });
    await reset.waitFor();
    const value = await page.getByLabel("break_chance, as text").inputValue();
    assert.equal(value, "0%");

    const settled = page.locator(".win-rate[aria-busy=false]");
    const fights = /from ([\d,]+) fights/.exec(await settled.innerText())?.[1]?.replace(",", "");
    const sim = runJson<Report>("sim", folder, "--set", "break_chance=0%", "--fights", `${fights}`);
    assert.equal(
      await settled.locator("output").innerText(),
      percent(sim.fighters[0]?.win_rate ?? NaN),
    );

    await reset.click();
    await reset.waitFor({ state: "detached" });
    assert.equal(await slider.inputValue(), "70");
  });
});
