import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { findStudy } from "@proj/agents";
import { expect, it } from "vitest";
import { readJson, SMALL_MODEL, tempFolder } from "#test-support";
import { PAPERS } from "../report/paper-figures.js";
import { benchmarkFlags, json, start } from "./cli.test-util.js";

it("has an arm for each of a paper's figures", () => {
  for (const [name, { columns }] of Object.entries(PAPERS))
    expect(Object.keys(findStudy(name).arms)).toEqual(
      expect.arrayContaining(columns.flatMap(({ arms }) => Object.keys(arms))),
    );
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
  const summary = await json([...study, "--timeout", 60, "--max-memory", "5GB"]);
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
