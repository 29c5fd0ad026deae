import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { readJson, tempFolder } from "#test-support";
import { chats, json, SMALL_MODEL, start } from "../cli.test-util.js";
import { PAPERS } from "../report/paper-figures.js";
import { benchmarkFlags } from "../search/files.test-util.js";
import { findStudy } from "./find-study.js";
import { planStudy } from "./plan-study.js";
import { sapoStudy } from "./sapo.js";
import { shareSettings } from "./share-settings.js";
import { summarizeStudy } from "./summarize-study.js";

describe("the plan", () => {
  const plan = (settings) => planStudy(sapoStudy, { seeds: [1], models: ["m"], ...settings }, "out");

  it("gives RL arms one warm start and equal budgets, and multiplies only what a setting can affect", () => {
    const cells = plan({
      arms: ["rag", "grpo", "sapo"],
      steps: 7,
      vary: "learning-rate=1,2 sapo-weight=3,4",
    });
    expect(
      cells
        .map(({ arm }) => arm)
        .sort()
        .join(" "),
    ).toBe("grpo grpo rag sapo sapo sapo sapo");
    const trained = cells.filter(({ from }) => from);
    expect(new Set(trained.map(({ from, settings }) => `${from.folder} ${settings.steps}`))).toEqual(
      new Set([`${join("out", "m", "warm-start", "seed-1")} 7`]),
    );
  });

  it.each([
    [{ arms: ["gpro"] }, 'no arm "gpro"'],
    [{ objective: "sapo" }, "sets --objective itself"],
    [{ vary: "learning-rate" }, "a setting and its values"],
    [{ vary: "lerning-rate=1" }, 'Did you mean "learningRate"'],
  ])("refuses %j", (settings, message) => expect(() => plan(settings)).toThrow(message));
});

describe("study all", () => {
  const share = async (settings, note = () => {}) =>
    Object.fromEntries(
      (await shareSettings({ settings, terminal: { note } })).map((part) => [part.study.name, part.settings]),
    );

  it("gives the data and a pipeline's settings only to the studies that can use them", async () => {
    const [data, notes] = [chats(), []];
    expect(await share({ data, topK: 1, memories: 2, groupSize: 2 }, (note) => notes.push(note))).toEqual({
      sapo: { topK: 1, groupSize: 2 },
      sage: { topK: 1, groupSize: 2 },
      bridge: { topK: 1, groupSize: 2 },
      curriculum: { memories: 2, groupSize: 2 },
      ablation: { data, memories: 2, groupSize: 2 },
      manager: { data, memories: 2, groupSize: 2 },
    });
    expect(notes).toEqual(Array(4).fill(expect.stringContaining("uses its built-in sample")));
  });

  it("refuses a late study's plan before the first begins", async () => {
    await expect(share({ addAll: true })).rejects.toThrow("sets --add-all itself");
    await expect(share({ arms: ["grpo"] })).rejects.toThrow("--arms is for one study");
  });

  it("names no download for the tiny model, and leaves out the arm that would need one", () => {
    const cells = planStudy(findStudy("ablation"), { seeds: [1], models: ["tiny", "m"] }, "out");
    expect(cells.filter(({ arm }) => arm === "no-reranker").map(({ model }) => model)).toEqual(["m"]);
    expect(cells[0].settings).toMatchObject({ model: "tiny", encoder: "tiny", reranker: "none" });
  });
});

it("has an arm for each of a paper's figures", () => {
  for (const [name, { columns }] of Object.entries(PAPERS))
    expect(Object.keys(findStudy(name).arms)).toEqual(
      expect.arrayContaining(columns.flatMap(({ arms }) => Object.keys(arms))),
    );
});

it.each([
  [0.1, "shown"],
  [0, "not shown"],
  [-0.1, "contradicted"],
])("pairs by seed and question, so a steady change of %d under noisy scores is %s", (change, verdict) => {
  const cell = (arm, seed, gain) => ({
    ...{ model: "m", arm, variation: "", seed, curves: {}, warnings: [], trainingSeconds: 1 },
    rows: [0, 1, 0, 1].map((em, i) => ({ type: "t", scores: { em: em + seed + gain * (1 + i / 100) } })),
  });
  const cells = [cell("grpo", 1, 0), cell("grpo", 2, 0), cell("sapo", 2, change), cell("sapo", 1, change)];
  expect(summarizeStudy(sapoStudy, cells).claims).toMatchObject([{ text: "SAPO beats GRPO", verdict }]);
});

it("stops at its time budget, goes on, trains nothing twice, and refuses other settings", async () => {
  const out = tempFolder();
  const study = [
    ...["study", "sapo", ...benchmarkFlags(), "--model", SMALL_MODEL, "--out", out, "--seeds", "1,2"],
    ...["--warm-start", 2, "--steps", 1, "--group-size", 2, "--max-tokens", 3, "--limit", 4],
  ];
  expect(await json([...study, "--time-budget", 1e-5])).toMatchObject({ runs: 16, finished: 0 });

  await json([...study, "--arms", "grpo"]);
  const adapter = join(
    out,
    SMALL_MODEL.replace(/[^\w.-]+/g, "_"),
    "grpo/seed-1/adapter/adapter_model.safetensors",
  );
  const { mtimeMs } = statSync(adapter);
  const summary = await json(study);
  expect(summary).toMatchObject({ finished: 16, questions: 4, arms: { length: 8 }, claims: { length: 7 } });
  expect(statSync(adapter).mtimeMs).toBe(mtimeMs);
  expect(readJson(join(out, "study.json")).arms[3]).toMatchObject({
    arm: "grpo",
    curves: { reward: { length: 1 } },
  });

  expect(await start([...study, "--steps", 2]).ended).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("steps was 1 and is now 2"),
  });
  expect(existsSync(adapter)).toBe(true);
});

it.each([
  [0, 1],
  [2, 2],
])("tests two seeds of an arm with no RL and a warm start of %i in %i passes", async (warmStart, passes) => {
  const study = [
    ...["study", "sapo", ...benchmarkFlags(), "--model", SMALL_MODEL, "--out", tempFolder(), "--arms", "rag"],
    ...["--seeds", "1,2", "--warm-start", warmStart, "--max-tokens", 3, "--limit", 4],
  ];
  const { stderr } = await start(study).ended;
  expect(stderr.match(/(^Evaluating.*\n)+/gm)).toHaveLength(passes);
  expect(await json(study)).toMatchObject({ finished: 2, arms: [{ seeds: [1, 2] }] });
});

it("records the settings that it and its model imply", async () => {
  const study = ["study", "manager", "--model", SMALL_MODEL, "--out", tempFolder(), "--time-budget", 1e-5];
  expect((await json(study)).settings).toMatchObject({
    model: SMALL_MODEL,
    reader: SMALL_MODEL,
    evalEvery: 0,
  });
});
