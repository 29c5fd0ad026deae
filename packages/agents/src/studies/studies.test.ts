import { readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { chats, tempFolder } from "#test-support";
import { AGENTS, findStudy, runStudies } from "../index.js";
import { studiesOf } from "./agent-study.js";
import { planStudy } from "./plan-study.js";
import { shareOptions } from "./share-options.js";
import { summarizeStudy } from "./summarize-study.js";

const sapoStudy = findStudy("sapo");

describe("the plan", () => {
  const plan = (options) => planStudy(sapoStudy, { seeds: [1], models: ["m"], ...options }, "out");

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
    expect(new Set(trained.map(({ from, options }) => `${from.folder} ${options.steps}`))).toEqual(
      new Set([`${join("out", "m", "warm-start", "seed-1")} 7`]),
    );
  });

  it("tests the last step under a preset that validates, unless the user asks", () => {
    const evalEvery = (given) => plan({ arms: ["grpo"], preset: "search-r1", ...given })[0].options.evalEvery;
    expect([evalEvery({}), evalEvery({ evalEvery: 5 })]).toEqual([0, 5]);
  });

  it("gives SAGE's fair rival as many lessons, with no library in them", () => {
    const given = { seeds: [1], arms: ["sage", "grpo-alone"], warmStart: 7 };
    const lessons = planStudy(findStudy("sage"), given, "out").map(({ from: { options } }) => [
      options.warmStart,
      options.skillRetrieval,
    ]);
    expect(lessons).toEqual([
      [7, undefined],
      [7, "none"],
    ]);
  });

  it.each([
    [{ arms: ["gpro"] }, 'no arm "gpro"'],
    [{ objective: "sapo" }, "sets `objective` itself"],
    [{ vary: "learning-rate" }, "a setting and its values"],
    [{ vary: "lerning-rate=1" }, 'Did you mean "learningRate"'],
  ])("refuses %j", (options, message) => expect(() => plan(options)).toThrow(message));
});

describe("study all", () => {
  const share = async (options, note = () => {}) =>
    Object.fromEntries(
      (await shareOptions(studiesOf(AGENTS), options, note)).map(({ study, given }) => [study.name, given]),
    );

  it("gives the data and a pipeline's options only to the studies that can use them", async () => {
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
    const out = tempFolder();
    await expect(runStudies({ addAll: true, out })).rejects.toThrow("sets `addAll` itself");
    await expect(share({ arms: ["grpo"] })).rejects.toThrow("`arms` is for one study");
    expect(readdirSync(out)).toEqual([]);
  });

  it("names no download for the tiny model, and leaves out the arm that would need one", () => {
    const cells = planStudy(findStudy("ablation"), { seeds: [1], models: ["tiny", "m"] }, "out");
    expect(cells.filter(({ arm }) => arm === "no-reranker").map(({ model }) => model)).toEqual(["m"]);
    expect(cells[0].options).toMatchObject({ model: "tiny", encoder: "tiny", reranker: "none" });
  });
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
