// Starts the real server and a real browser.
//
// DUELIST names the binary. STUDIO_PAGE names a folder that holds a fresh build of the page, to
// use instead of the one that the binary embeds.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { chromium, type Browser, type Page } from "playwright-core";

export const repository = resolve(import.meta.dirname, "../../../..");
export const duelist = resolve(process.env.DUELIST ?? join(repository, "target/debug/duelist"));

export interface Server {
  url: string;
  stop(): Promise<void>;
}

/** Runs `duelist studio` with these arguments. */
export async function startServer(args: string[], port = "0"): Promise<Server> {
  const child = spawn(duelist, ["studio", ...args, "--port", port, "--no-open"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  await once(child, "spawn");
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  for await (const line of createInterface(child.stdout)) {
    const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(line)?.[0];
    if (url) return { url, stop };
  }
  throw new Error("the studio ended without printing its address");
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
    .find((path) => existsSync(path));
  assert(executablePath, "chromium is not on PATH");
  return chromium.launch({ executablePath });
}

/** Opens a tab, and waits until it has painted a frame. What the page throws goes in `errors`. */
export async function openTab(browser: Browser, url: string, errors: Error[] = []): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  page.on("pageerror", (error) => errors.push(error));
  const fresh = process.env.STUDIO_PAGE;
  if (fresh) {
    // A page that did not come from loopback needs leave to open a socket there.
    await page.context().grantPermissions(["local-network-access"]);
    await page.route(`${url}**`, (route) => {
      const file = new URL(route.request().url()).pathname.slice(1) || "index.html";
      return route.fulfill({ path: join(fresh, file) });
    });
  }
  await page.goto(url);
  await page.waitForSelector(".arena canvas[data-frame]");
  return page;
}

export interface Studio {
  server: Server;
  page: Page;
  anotherTab: () => Promise<Page>;
}

/** A server and a tab that last as long as the test, which fails if the page throws. */
export async function openStudio(test: TestContext, ...args: string[]): Promise<Studio> {
  const server = await startServer(args);
  test.after(() => server.stop());
  const browser = await launchBrowser();
  const errors: Error[] = [];
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  const anotherTab = () => openTab(browser, server.url, errors);
  return { server, page: await anotherTab(), anotherTab };
}

/** A folder that is removed after the test. */
export function scratchFolder(test: TestContext): string {
  const folder = mkdtempSync(join(tmpdir(), "duelist-studio-"));
  test.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Waits until the arena has painted this frame. */
export async function painted(page: Page, frame: number): Promise<void> {
  await page.waitForSelector(`.arena canvas[data-frame="${frame}"]`);
}

/** Pauses on a frame by typing its number. */
export async function goToFrame(page: Page, frame: number): Promise<void> {
  const field = page.getByRole("spinbutton", { name: "Frame", exact: true });
  await field.fill(String(frame));
  await field.press("Enter");
  await painted(page, frame);
}
