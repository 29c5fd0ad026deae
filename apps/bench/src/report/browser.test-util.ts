import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";
import { afterAll, expect, onTestFinished } from "vitest";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);
if (!executablePath)
  throw new Error("The report's tests need chromium on PATH. Install Debian's package of that name.");

const browser = await chromium.launch({ executablePath });
afterAll(() => browser.close());

/** Opens a report, and one in a file offline. The test fails if the page throws, or asks for anything but itself. */
export async function open(path, width = 1280) {
  const offline = !path.startsWith("http:");
  const page = await browser.newPage({ offline, viewport: { width, height: 900 } });
  const url = offline ? pathToFileURL(path).href : path;
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(faults).toEqual([]);
  });
  await page.goto(url);
  return page;
}

export const texts = (page, selector) => page.locator(selector).allTextContents();

/** How many bold lines a chart has. */
export const lines = (page, title) =>
  page.getByRole("img", { name: title }).locator('path[stroke-width="2"]').count();

export const overflow = (page) => page.evaluate(() => document.documentElement.scrollWidth - innerWidth);

export async function exported(page, name) {
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: `Export ${name} as CSV` }).click(),
  ]);
  return readFileSync(await download.path(), "utf8");
}
