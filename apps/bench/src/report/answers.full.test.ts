import { appendFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { asLines, chats, readRows, tempFolder } from "#test-support";
import { json, start, trainArgs } from "../end-to-end/cli.test-util.js";
import { exported, open, overflow, texts } from "./browser.test-util.js";

const MARKUP = '<img src=x onerror="document.title=1">';

async function trained(...flags) {
  const out = tempFolder();
  return { out, ...(await json(trainArgs(chats(), out, ...flags))) };
}

it("opens with the kept step and the command that evaluates it, and then with the paired change and the answers", async () => {
  const { out, report, best } = await trained("--steps", 2, "--eval-every", 1);
  const page = await open(report);
  expect((await texts(page, ".verdict p"))[0]).toMatch(
    new RegExp(`^Not evaluated yet. It kept step ${best.step}\\b`),
  );
  await page.getByRole("img", { name: "Validation score" }).getByText("kept").waitFor();

  const [command] = await texts(page, ".verdict code");
  const { change, predictions } = await json(command.split(" ").slice(1));
  await page.reload();
  const interval = change.interval.map((end) => end.toFixed(3).replace("-", "−")).join(" to ");
  expect((await texts(page, ".verdict p"))[0]).toMatch(/On 2 test questions of \S+, f1 went from/);
  expect((await texts(page, ".verdict p"))[0]).toContain(`(${interval})`);
  const [{ gold, sources, question }] = readRows(predictions);
  expect([gold, sources[0].text]).toEqual([[expect.any(String)], expect.stringMatching(/^\[8 May 2023\]/)]);
  const first = page.locator(".answer").first();
  expect([await texts(first, "h3"), (await texts(first, "dd"))[0]]).toEqual([[question], gold[0]]);
  expect(await texts(first, "details p")).toEqual(sources.map(({ id, text }) => `${id} ${text}`));
  expect(out).toBe(command.split(" ")[4]);
});

it("filters 10,000 answers, keeps the choices in its address, and serves a phone and a keyboard", async () => {
  const out = tempFolder();
  // Of every four, one is mended, one broken, one still wrong and one still right.
  const rows = (rightAt) =>
    Array.from({ length: 10_000 }, (_, i) => ({
      ...{
        id: `q${i}`,
        prediction: `${MARKUP} ${i}`,
        question: `=Question ${i}?`,
        type: i < 100 ? "early" : "late",
      },
      ...{ em: Number(rightAt.includes(i % 4)), gold: ["gold"], sources: [{ id: "s", text: MARKUP }] },
    }));
  writeFileSync(join(out, "predictions-test.jsonl"), asLines(rows([0, 3])));
  writeFileSync(join(out, "predictions-test-untrained.jsonl"), asLines(rows([1, 3])));
  const page = await open((await json(["report", out])).report, 360);
  expect(await texts(page, ".verdict p")).toEqual([
    "No change is shown. On 10,000 test questions, em went from 0.500 untrained to 0.500: a paired change of 0.000 (−0.014 to 0.014).",
  ]);
  expect((await texts(page, ".answer .badge")).slice(0, 4)).toEqual([
    "mended",
    "broken",
    "still wrong",
    "still right",
  ]);
  expect([await page.locator("img").count(), await overflow(page)]).toEqual([0, 0]);
  expect(await page.locator("*").count()).toBeLessThan(1000);
  expect(await texts(page, "#episodes .absent")).toEqual([
    "This is an evaluation's folder, with no training in it.",
  ]);

  await page.getByLabel("Outcome").selectOption("broken");
  await page.getByLabel("Type", { exact: true }).selectOption("early");
  const next = page.getByRole("button", { name: "Next answers" });
  await next.focus();
  for (let press = 0; press < 4; press++) await page.keyboard.press("Enter");
  expect(await next.evaluate((button) => button.matches(":focus-visible"))).toBe(true);
  await page.reload();
  await page.getByText("21 to 25 of 25 answers").waitFor();
  await page.getByLabel("Search the answers").fill("QUESTION 97?");
  await expect.poll(() => texts(page, ".answer h3")).toEqual(["=Question 97?"]);
  expect(await exported(page, "answers")).toContain(`"'=Question 97?",early,gold,`);
  const heights = await page
    .locator("button, select, summary, nav a")
    .evaluateAll((all) => all.map((one) => one.offsetHeight));
  expect(Math.min(...heights)).toBeGreaterThanOrEqual(44);
});

it("names a step's own value beside the smoothed one, and goes to a step's episodes", async () => {
  const { out } = await trained("--steps", 1, "--eval-every", 0);
  const [[episode], [metrics]] = ["episodes", "metrics"].map((log) => readRows(join(out, `${log}.jsonl`)));
  const steps = Array.from({ length: 40 }, (_, i) => i + 1);
  writeFileSync(join(out, "episodes.jsonl"), asLines(steps.map((step) => ({ ...episode, step }))));
  writeFileSync(
    join(out, "metrics.jsonl"),
    asLines(steps.map((step) => ({ ...metrics, step, reward: step % 2 }))),
  );
  const page = await open((await json(["report", out])).report);
  expect(await texts(page, "#curves .absent")).toContain("Validation is off: evalEvery is 0.");

  const curve = page.getByRole("img", { name: "Reward by step" });
  await curve.hover();
  await curve.getByText("smoothed").waitFor();
  const [, step, own, smoothed] = /Step (\d+).*, at this step(\d).*, smoothed(0\.\d)/.exec(
    await curve.textContent(),
  );
  expect([Number(own), Number(smoothed)]).toEqual(step % 2 ? [1, 0.6] : [0, 0.4]);
  await curve.click();
  await page.getByText(`Step ${step} · group 1`).waitFor();
  await page.getByLabel("Step", { exact: true }).selectOption("Step 40");
  await page.reload();
  await page.getByText("Step 40 · group 1").waitFor();
  expect((await exported(page, "episodes")).split("\r\n")[1]).toMatch(/^[^,]+,1,1,1,/);
});

it("follows a run from a server on loopback, which answers to no other name", async () => {
  const { out } = await trained("--steps", 1);
  const { child, ended } = start(["report", out, "--watch"]);
  onTestFinished(() => child.kill());
  const url = await new Promise((resolve) =>
    child.stderr.once("data", (data) => resolve(/http:[^,]+/.exec(data)[0])),
  );
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:/);
  const page = await open(url);
  await page.getByLabel("Metric").selectOption("loss");
  await json(["train", "memory-qa", "--out", out, "--resume", "--steps", 3]);
  await page.getByText("3 steps", { exact: true }).waitFor();
  expect(await page.getByLabel("Metric").inputValue()).toBe("loss");

  const foreign = await new Promise((resolve) => get(url, { headers: { host: "example.test" } }, resolve));
  expect(foreign.resume().statusCode).toBe(403);
  appendFileSync(join(out, "metrics.jsonl"), "damaged\n{}\n");
  await page.getByText("line 4, is damaged").waitFor();
  child.kill("SIGINT");
  await ended;
  await page.getByText("The server has stopped").waitFor();
});
