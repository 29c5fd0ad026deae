import { appendFileSync, cpSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { train } from "@proj/grpo";
import { loadPolicy } from "@proj/models";
import { expect, it } from "vitest";
import { asLines, chats, readJson, readRows, SMALL_MODEL, tempFolder } from "#test-support";
import { benchmarkFlags, json, start, trainArgs } from "../end-to-end/cli.test-util.js";
import { exported, lines, open, overflow, texts } from "./browser.test-util.js";

const MARKUP = '</script><!--<script><img src=x onerror="document.title=1">$& <b>bold</b>';

/** A run of the library alone, with no validation, in which every text is markup. */
async function libraryRun(options = {}) {
  const [out, policy] = [join(tempFolder(), "<i>run"), await loadPolicy({ model: SMALL_MODEL })];
  function environment() {
    const outcomes = [
      { observation: `<information>Doc 1: ${MARKUP}</information>`, info: { note: `${MARKUP}!` } },
      { done: true },
    ];
    return { start: () => MARKUP, step: () => outcomes.shift() };
  }
  await train({
    ...{ policy, out, environment, steps: 2, groupSize: 4, groupsPerStep: 1, maxTokens: 4, onProgress() {} },
    tasks: [{ question: `=1+1 ${MARKUP}`, answer: MARKUP }],
    rewards: { [MARKUP]: ({ completion }) => completion.length },
    metadata: { note: MARKUP, teacher: "http://me:hunter2@localhost" },
    ...options,
  }).finally(() => policy.dispose());
  return out;
}

it("opens a library's run, killed in mid-line, on its first group, with markup and formulas as text", async () => {
  const out = await libraryRun();
  const episodes = readRows(join(out, "episodes.jsonl")).slice(0, 4);
  for (const log of ["metrics.jsonl", "episodes.jsonl"]) appendFileSync(join(out, log), '{"step":3,"rew');
  const page = await open((await json(["report", out])).report);

  for (const title of ["Reward", "Gradient norm", "Entropy", "Drift"])
    expect(await lines(page, title), title).toBe(1);
  expect(await texts(page, ".task h3")).toEqual([`=1+1 ${MARKUP}`]);
  expect(await texts(page, ".member .passage")).toEqual(Array(4).fill(`Doc 1: ${MARKUP}`));
  expect(await texts(page, ".member mark")).toEqual(
    episodes.flatMap(({ turns }) => turns.map(({ action }) => action.trim() || "no text")),
  );
  expect(await texts(page, ".result strong")).toEqual(episodes.map(({ reward }) => reward.toFixed(2)));

  await page.getByLabel("Metric").selectOption(`rewards/${MARKUP}`);
  await page.getByRole("img", { name: "Reward by step" }).hover();
  await page.getByRole("img", { name: "Reward by step" }).getByText("<i>run").waitFor();
  expect([await page.title(), await page.locator("img, b, i").count()]).toEqual(["<i>run · report", 0]);
  expect(await page.content()).not.toContain("hunter2");
  expect(await exported(page, "episodes")).toContain(`,"'=1+1 </script>`);
});

it("overlays runs, marks no token of a masked episode, and holds 10,000 episodes in a small document", async () => {
  const [masked, long] = [await libraryRun({ maskTruncated: true }), join(tempFolder(), "long")];
  cpSync(masked, long, { recursive: true });
  const [[episode], [metrics]] = ["episodes", "metrics"].map((log) => readRows(join(long, `${log}.jsonl`)));
  const turns = [{ action: "act", observation: "A long passage. ".repeat(200) }];
  const rows = Array.from({ length: 10_000 }, (_, i) => ({
    ...episode,
    step: 1 + Math.floor(i / 8),
    turns,
    answer: `answer ${i}`,
  }));
  writeFileSync(join(long, "episodes.jsonl"), asLines(rows));
  writeFileSync(
    join(long, "metrics.jsonl"),
    asLines(Array.from({ length: 1250 }, (_, i) => ({ ...metrics, step: i + 1 }))),
  );
  const { report } = await json(["report", masked, long, "--out", join(tempFolder(), "both.html")]);
  expect(statSync(report).size).toBeLessThan(6e6);

  const page = await open(report);
  expect(await lines(page, "Reward")).toBe(2);
  const ended = readRows(join(masked, "episodes.jsonl"))
    .slice(0, 4)
    .map(({ stopReason }) => stopReason === "done");
  const members = await page.locator(".member").all();
  expect(
    await Promise.all(members.map(async (member) => (await member.locator("mark").count()) > 0)),
  ).toEqual(ended);
  expect(ended).toContain(false);
  await page.getByRole("button", { name: /long$/ }).click();
  await expect.poll(() => lines(page, "Reward")).toBe(1);
  expect(
    await page
      .locator("main")
      .getByText(/\/long$/)
      .count(),
  ).toBe(1);
  await page.getByRole("button", { name: /long$/ }).click();

  await page.getByLabel("Run", { exact: true }).selectOption({ index: 1 });
  await page.getByText("of the 10,000 episodes in episodes.jsonl").waitFor();
  await page.getByRole("button", { name: "Next group" }).click();
  await page.getByText("2 of 80 groups").waitFor();
  await page.getByLabel("Search the episodes").fill("ANSWER 9999");
  await page.getByText("Step 1250 · group 1").waitFor();
  expect(await page.locator("*").count()).toBeLessThan(2000);
});

it("is written by train, gains eval's scores and a library's skills, and fits a phone", async () => {
  const out = tempFolder();
  const { report } = await json(trainArgs(chats(), out, "--steps", 1));
  const before = await open(report, 360);
  expect(await lines(before, "Validation score")).toBe(1);
  expect(await texts(before, ".prompt .memory")).toContainEqual(
    expect.stringMatching(/^\[8 May 2023\] P\d: I got a cat/),
  );
  expect(await before.getByRole("img", { name: "Time by phase" }).textContent()).toMatch(
    /Rollouts.*Updates.*Validation/,
  );

  const skill = {
    name: "twice",
    scenario: "s",
    taskId: "t",
    instruction: "Double 1",
    source: ["const twice = (n) => 2 * n"],
  };
  writeFileSync(
    join(out, "skills.json"),
    JSON.stringify({ version: 1, language: "javascript", skills: [skill] }),
  );
  const { metrics, intervals } = await json(["eval", "memory-qa", "--run", out, "--compare"]);
  const page = await open(report, 360);
  expect(await page.getByRole("img", { name: "Scores by question type" }).textContent()).toMatch(
    /all.*single-hop.*temporal/,
  );
  const scores = await exported(page, "scores");
  expect(scores).toContain('"test, untrained",f1,locomo,temporal');
  expect(/,test,f1,locomo,all,(.*)\r/.exec(scores)[1].split(",").map(Number)).toEqual(
    [2, metrics.f1, ...intervals.f1].map((figure) => expect.closeTo(figure, 5)),
  );
  expect(await texts(page, "#skills code")).toEqual(skill.source);
  expect(await overflow(page)).toBe(0);
});

it("sets a study's arms and verdicts beside the paper's, even without its runs", async () => {
  const out = tempFolder();
  const { report, arms, claims } = await json([
    ...[
      "study",
      "sapo",
      ...benchmarkFlags(),
      "--model",
      SMALL_MODEL,
      "--out",
      out,
      "--seeds",
      "1,2",
      "--arms",
      "grpo,sapo",
    ],
    ...[
      "--warm-start",
      2,
      "--steps",
      2,
      "--group-size",
      2,
      "--groups-per-step",
      1,
      "--max-tokens",
      3,
      "--limit",
      4,
    ],
  ]);
  const page = await open(report, 360);
  expect(await texts(page, "#study .badge")).toEqual(claims.map(({ verdict }) => verdict));
  expect(await texts(page, "td.paper")).toEqual(["+0.106", "0.336", "0.442"]);
  expect(await texts(page, "th.paper small")).toEqual(["different scale", "different scale"]);
  expect([await lines(page, "Entropy"), await page.locator(".member").count(), await overflow(page)]).toEqual(
    [2, 2, 0],
  );
  expect(Object.keys(arms[0].intervalsByType)).toEqual(["musique", "nq"]);
  const { f1 } = arms[0].others;
  await page.getByLabel("The arms' score").selectOption("f1");
  const [, firstArm] = (await exported(page, "arms")).split("\r\n");
  expect(firstArm.split(",").slice(-3).map(Number)).toEqual(
    [f1.mean, ...f1.interval].map((figure) => expect.closeTo(figure, 4)),
  );

  const bare = tempFolder();
  const summary = readJson(join(out, "study.json"));
  Object.assign(summary.arms[0], {
    warnings: [[MARKUP], [MARKUP]],
    bySet: { one: { mean: 0.25, interval: [0, 0.5] } },
  });
  writeFileSync(join(bare, "study.json"), JSON.stringify(summary));
  rmSync(join(out, "study.json"));
  const both = await json(["report", out, bare, "--out", bare]);
  expect([both.runs.length, both.studies]).toEqual([6, ["Study sapo"]]);
  const tabs = await open(both.report);
  await tabs.getByRole("button", { name: "Study sapo" }).click();
  await tabs.locator("#episodes").getByText("its runs' folders are not beside it").waitFor();
  expect(await lines(tabs, "Reward")).toBe(2);
  expect(await texts(tabs, ".warnings li")).toContain(`${MARKUP} grpo, seed 1; grpo, seed 2`);
  expect(await exported(tabs, "arms")).toMatch(
    /,one mean,one low,one high,paper: .*\r\ngrpo,.*,0.25,0,0.5,0.336/,
  );
  await tabs.getByRole("button", { name: "grpo", exact: true }).click();
  expect(await texts(tabs, "#study tbody th")).toEqual(["sapo"]);
});

it("refuses a folder that holds no run, and a study of a later format", async () => {
  const folder = tempFolder();
  const refusal = async () => await start(["report", folder]).ended;
  expect(await refusal()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("holds no run and no study"),
  });
  writeFileSync(join(folder, "study.json"), '{"version":2}');
  expect(await refusal()).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("has format 2, and this release reads up to 1"),
  });
});
