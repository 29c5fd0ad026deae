/** The options that every agent has. Those of the trainer, the objectives and LoRA are declared in their own packages. */
import { type OptionValues, option } from "@proj/core";
import { grpoOptions, trainerOptions } from "@proj/grpo";
import { sapoOptions } from "@proj/sapo";
import { adapterOptions, modelOptions } from "../models/open-policy.js";

export const dataOptions = {
  data: option.path
    .optional()
    .describe(
      "a file or folder of questions or rows, or for agent and skills a module; without it, the built-in sample",
    ),
  preset: option.text
    .optional()
    .describe(
      "plain, quality or paper for memory-qa, plain or generated for skills, search-r1 for search, and memory or medical for bridge",
    ),
};

export const taskOptions = {
  limit: option.whole(1).optional().describe("take a seeded sample of this many questions from a split"),
  validationLimit: option.whole(1).optional().describe("the most questions in a validation"),
  warmStart: option.whole(0).default(0).describe("demonstrations to imitate before RL; 0 for none"),
};

export const sapoTermOptions = {
  sapoWeight: sapoOptions.weight,
  sapoThreshold: sapoOptions.threshold,
  sapoMode: option
    .choice("strict", "non-strict")
    .default("strict")
    .describe("strict, as in the paper's formula, or non-strict, as in its listing"),
  sapoCondition: sapoOptions.condition,
};

export const objectiveOptions = {
  objective: option
    .choice("grpo", "sapo")
    .default("grpo")
    .describe("grpo, or sapo, which adds its term to it and is the default with several updates a batch"),
  ...grpoOptions,
  ...sapoTermOptions,
};

export const armOptions = {
  arm: option.text.optional().describe("take the options of this arm of the agent's study"),
};

export const sharedOptions = {
  ...dataOptions,
  ...modelOptions,
  ...taskOptions,
  ...trainerOptions,
  ...objectiveOptions,
  ...adapterOptions,
  ...armOptions,
};

export type SharedOptions = OptionValues<typeof sharedOptions>;

/** Defaults that follow from what was chosen, whatever the agent. SAPO's term can act only from a batch's second update on. */
export function impliedForAll({ updatesPerStep = 1 }: Partial<SharedOptions>): Partial<SharedOptions> {
  return updatesPerStep > 1 ? { objective: "sapo" } : {};
}

/** These only bound memory or a wait, so a result still holds when they change. */
export const BUDGETS = ["maxMemory", "timeout", "retrieverTimeout", "requestSeconds", "waitSeconds"];
