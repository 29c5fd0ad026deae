import type { OptionValues } from "@proj/core";
import { searchOptions } from "@proj/sapo";
import type { SharedOptions } from "../../definition/shared-options.js";
import { teacherOptions } from "../../models/chat-endpoint.js";
import { retrievalOptions } from "../../retrieval/retrieval-options.js";

const { mode, reward, searchReward, queryVariety, ...protocol } = searchOptions;

export const searchingOptions = { ...retrievalOptions, searchMode: mode, ...protocol };
export const searchTrainingOptions = { reward, queryVariety, ...teacherOptions };

export type SearchingOptions = SharedOptions &
  OptionValues<typeof searchingOptions & typeof searchTrainingOptions> &
  Partial<OptionValues<{ searchReward: typeof searchReward }>>;

/** Passages as Search-R1 shows them. The tiny model has read them in no other way. */
export const SEARCH_R1_LAYOUT = { layout: "reply", freshPassages: false, repeatQuestion: false } as const;

/** Groups of whole episodes. */
export const PLAIN_GRPO = {
  branchFrom: 0,
  scaleRewards: "group",
  steps: 40,
  groupSize: 16,
  groupsPerStep: 8,
  temperature: 0.8,
  maxTokens: 48,
  learningRate: 1e-4,
  schedule: "constant",
  warmupSteps: 0,
  evalEvery: 20,
  validationLimit: 150,
  warmStart: 300,
  warmStartBatchSize: 8,
  warmStartLearningRate: 5e-4,
} as const;
