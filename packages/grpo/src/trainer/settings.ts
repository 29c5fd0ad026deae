import { type OptionValues, option, parseOptions } from "@proj/core";
import { z } from "zod";

const { whole, choice, positive } = option;

/** The settings of `train` that are its caller's to choose, whatever the environment. */
export const trainerOptions = {
  steps: whole(0).default(100).describe("RL steps; 0 trains on the warm start alone"),
  seed: option.number("a whole number", Number.isSafeInteger).default(0).describe("decides every draw"),
  groupSize: whole(2, 4096, ", since a group's episodes are compared with each other,")
    .default(8)
    .describe("episodes in a group"),
  groupsPerStep: whole(1, 4096).default(2).describe("groups in a step"),
  updatesPerStep: whole(1, 4096).default(1).describe("optimiser updates on each batch"),
  temperature: option
    .number("a temperature above 0, so that a group's episodes differ,", (value) => value > 0)
    .default(1)
    .describe("the temperature of sampling and of the loss alike"),
  maxTokens: whole(1).default(64).describe("the most tokens in a turn"),
  learningRate: positive.default(1e-4).describe("AdamW's peak learning rate"),
  schedule: choice("constant", "cosine")
    .default("constant")
    .describe("the rate's course: constant or cosine"),
  warmupSteps: whole(0).default(0).describe("steps over which the learning rate climbs"),
  weightDecay: option.atLeastZero.default(0).describe("AdamW's weight decay"),
  maxGradNorm: positive.default(1).describe("gradients are clipped to this norm"),
  scaleRewards: choice("group", "batch", "none")
    .default("group")
    .describe("divide advantages by the deviation of the group, the batch or none"),
  branchFrom: whole(0)
    .default(0)
    .describe(
      "from this turn on, each turn has a group of its own, which shares the turns before; 0 for never",
    ),
  branchEnding: choice("played", "borrowed")
    .default("played")
    .describe(
      "a branch's later turns are played, or its ending is borrowed from the trunk, which suits turns with rewards of their own",
    ),
  guidedShare: option
    .between(0, 0.9)
    .default(0)
    .describe("the share of a branching group that takes the environment's right action, where it knows one"),
  maskTruncated: option.switch
    .default(false)
    .describe("leave truncated episodes out of the loss; their rewards still count in the group's mean"),
  timeout: positive
    .default(300)
    .describe("the most seconds to wait for a reward, an environment, a module, a teacher or a judge"),
  evalEvery: whole(0).default(10).describe("steps between validations; 0 for none"),
  checkpointEvery: whole(1).default(10).describe("steps between checkpoints, besides one at each validation"),
  allEpisodes: option.switch
    .default(false)
    .describe("log every step's episodes, however large the log grows"),
  warmStartEpochs: whole(1).default(1).describe("passes over the demonstrations"),
  warmStartBatchSize: whole(1).default(8).describe("demonstrations in a step of the warm start"),
  warmStartLearningRate: positive.default(5e-4).describe("the peak of the warm start's own cosine"),
};

const shape = {
  ...trainerOptions,
  maxTurns: whole(1).default(8).describe("the most turns in an episode"),
  shuffle: option.switch
    .default(true)
    .describe("off, tasks are taken in the order given, as a curriculum needs"),
  ignoreEnd: option.switch.default(false).describe("make every turn maxTokens long, as a benchmark must"),
};

// A sampler that drops unlikely tokens draws from another policy than the one that the loss scores.
const refused = z
  .never("Training samples from the whole distribution. Lower the temperature instead")
  .optional();
const schema = z.strictObject({ ...shape, topK: refused, topP: refused });

export type Settings = OptionValues<typeof shape>;

export function parseSettings(options: Partial<Settings>): Settings {
  return parseOptions(schema, options);
}
