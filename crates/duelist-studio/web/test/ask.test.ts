import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { Why } from "../src/protocol";
import { run, runJson } from "./cli";
import { goToFrame, openStudio, painted, scratchFolder } from "./harness";

const COMBO_RULE = "never 3030 within 40s of 3030";

const focusedLine = (page: Page, text: string) =>
  page.locator(".cm-line.line-focus", { hasText: text }).waitFor();

const playhead = async (page: Page) =>
  Number(await page.locator(".arena canvas").getAttribute("data-frame"));

/** Feels along the boss's lane of moves, clicks the first, and gives its name. */
async function clickFirstMove(page: Page) {
  const lane = page.locator('.track-moves [data-seat="0"]');
  const box = await lane.boundingBox();
  assert(box);
  for (let x = box.x; x < box.x + box.width; x += 6) {
    await page.mouse.move(x, box.y + box.height / 2);
    const title = await lane.getAttribute("title");
    if (!title) continue;
    await page.mouse.click(x, box.y + box.height / 2);
    return title.split(",")[0];
  }
  assert.fail("the lane shows no move");
}

test("a knight is asked why, where a line runs, and whether it keeps a rule", async (t) => {
  const { page } = await openStudio(t, "knight");
  await goToFrame(page, 0);

  await t.test("the live state is lit before any question", async () => {
    // The rival starts 10 m away, and the knight notices it at 8 m.
    await page.locator(".graph-node[aria-current=true]", { hasText: "Idle" }).waitFor();
    await page.locator(".cm-line.line-ran", { hasText: "queue go_home" }).waitFor();
  });

  await t.test("a line number finds the next frame on which it runs, or the last", async () => {
    await page.getByLabel("Follow", { exact: true }).uncheck();
    await page.locator(".cm-scroller").evaluate((box) => box.scrollTo(0, box.scrollHeight * 0.5));
    const number = page.locator(".cm-lineNumbers").getByText("61", { exact: true });
    const click = async (modifiers: "Shift"[]) => {
      const from = await playhead(page);
      await number.click({ modifiers });
      await page.waitForSelector(`.arena canvas:not([data-frame="${from}"])`);
      await page.locator(".cm-line.line-ran", { hasText: "perform(normal_slash)" }).waitFor();
      return playhead(page);
    };
    const first = await click([]);
    assert((await click([])) > first);
    assert.equal(await click(["Shift"]), first);
    await number.click({ modifiers: ["Shift"] });
    await page.getByText("Line 61 does not run before this frame.").waitFor();
  });

  await t.test("a click on a move opens its why, at the line that queued it", async () => {
    const move = await clickFirstMove(page);
    await page.locator(".why-summary", { hasText: `knight began ${move}` }).waitFor();
    await page.locator(".mind-goal", { hasText: move }).first().waitFor();
    await page.locator(".why-step", { hasText: "queue wanted" }).click();
    await focusedLine(page, "{ queue wanted }");
  });

  await t.test("a rule is refused with its reason, or added with its breaches", async () => {
    await page.getByRole("button", { name: /^Rules/ }).click();
    const box = page.getByLabel("New rule");
    await box.fill("never normal_slosh");
    await box.press("Enter");
    await page.locator(".rule-form [role=alert]", { hasText: "normal_slosh" }).waitFor();
    await box.fill("never normal_slash");
    await box.press("Enter");
    await page
      .locator(".rule", { hasText: "never normal_slash" })
      .getByRole("button")
      .first()
      .click();
    await page.locator(".why-breach", { hasText: "never normal_slash" }).waitFor();
    await page.locator(".why-summary", { hasText: "began normal_slash" }).waitFor();
  });
});

test("a witness opens at the broken rule, and shows the cause with no click", async (t) => {
  const witness = join(scratchFolder(t), "w.replay");
  run(["verify", "artorias", "--rule", COMBO_RULE, "--fights", "60", "--witness", witness], 1);
  const told = runJson<Why>("why", witness);
  const { page } = await openStudio(t, witness);

  await painted(page, told.frame);
  await page.locator(".why-breach", { hasText: COMBO_RULE }).waitFor();
  await focusedLine(page, "on effect(roared)");
  const causes = page.locator(".why-causes .why-cause");
  assert.deepEqual(
    await causes.locator("span:last-child").allTextContents(),
    told.causes.map(({ summary }) => summary),
  );

  const leak = told.causes.find(({ summary }) => /second_blow_cue.*queued roar/.test(summary));
  assert(leak);
  const shown = causes.filter({ hasText: leak.summary }).first();
  const [cause, panel] = [await shown.boundingBox(), await page.locator(".why").boundingBox()];
  assert(cause && panel && cause.y + cause.height <= panel.y + panel.height, "it needs a scroll");

  await shown.click();
  await painted(page, leak.frame);
  await page.locator(".why-step", { hasText: "fix_combo_leak" }).click();
  await focusedLine(page, "if fix_combo_leak");
});
