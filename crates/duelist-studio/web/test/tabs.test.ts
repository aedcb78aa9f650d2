import assert from "node:assert/strict";
import { test } from "node:test";
import { healthMeter, paintedPast } from "./fights";
import { goToFrame, openStudio, startServer } from "./harness";

test("tabs and connections", async (t) => {
  const { server, page, anotherTab } = await openStudio(t, "knight");
  await goToFrame(page, 100);
  const other = await anotherTab();

  await t.test("two tabs show fights of their own", async () => {
    await other.getByRole("combobox", { name: "Open a fighter" }).selectOption("warden");
    await healthMeter(other, "warden").waitFor();
    await goToFrame(page, 150);
    assert(await healthMeter(page, "knight").isVisible());
  });

  await t.test("a tab that is closed during play harms no other", async () => {
    await other.keyboard.press("t");
    await other.getByRole("button", { name: "Hand back" }).waitFor();
    await other.close();
    await goToFrame(page, 50);
    const third = await anotherTab();
    await healthMeter(third, "knight").waitFor();
    await third.close();
  });

  await t.test("a lost connection is shown, and comes back by itself", async (t) => {
    const warning = page.getByRole("alert").filter({ hasText: "connection is lost" });
    await server.stop();
    await warning.waitFor();
    const again = await startServer(["kaiju"], new URL(server.url).port);
    t.after(() => again.stop());
    await warning.waitFor({ state: "detached" });
    await healthMeter(page, "kaiju").first().waitFor();
    await paintedPast(page, 5);
  });
});
