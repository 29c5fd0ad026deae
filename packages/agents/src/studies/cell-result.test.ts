import { mkdirSync } from "node:fs";
import { omit } from "@proj/core";
import { expect, it } from "vitest";
import { tempFolder } from "#test-support";
import { findStudy } from "../index.js";
import { finishedResult, writeResult } from "./cell-result.js";
import { planStudy } from "./plan-study.js";

it.each([
  ["curriculum", "A", "paper", "listMemories", 2],
  ["sapo", "grpo", "search-r1", "layout", "page"],
  ["bridge", "bridge", "medical", "likelihoodWeight", 2],
])("takes a result of %s's %s from before the preset %s had %s", async (name, arm, preset, gained, other) => {
  const [study, out] = [findStudy(name), tempFolder()];
  const cellOf = (given) => planStudy(study, { arms: [arm], seeds: [1], preset, ...given }, out)[0];
  const cell = cellOf({});
  expect(cell.options).toHaveProperty(gained);
  const result = { rows: [], questions: "q", curves: {}, warnings: [], trainingSeconds: 1 };
  mkdirSync(cell.folder, { recursive: true });
  await writeResult(study, { ...cell, options: omit(cell.options, [gained]) }, result);
  expect(await finishedResult(study, cell, "q")).toMatchObject(result);
  await expect(finishedResult(study, cellOf({ [gained]: other }), "q")).rejects.toThrow(`${gained} was`);
});
