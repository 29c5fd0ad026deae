import { GENERATED_SPLITS, type GeneratedScenario } from "../generated/generated-scenarios.js";
import { DEV } from "./dev.js";
import type { Scenario } from "./scenario.js";
import { TEST_CHALLENGE } from "./test-challenge.js";
import { TEST_NORMAL } from "./test-normal.js";
import { TRAIN } from "./train.js";

export const SPLITS = {
  train: TRAIN,
  dev: DEV,
  "test-normal": TEST_NORMAL,
  "test-challenge": TEST_CHALLENGE,
};

export const ALL_SPLITS: Record<SplitName, readonly (Scenario | GeneratedScenario)[]> = {
  ...SPLITS,
  ...GENERATED_SPLITS,
};

export type SplitName = keyof typeof SPLITS | keyof typeof GENERATED_SPLITS;
