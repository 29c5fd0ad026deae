import { z } from "zod";
import { parseOptions } from "../parse-options.js";

const count = z.int().min(1);

const schema = z.strictObject({
  /** RL steps. 0 trains on the warm start alone. */
  steps: z.int().min(0).default(100),
  seed: z.int().default(0),
  groupSize: z.int().min(2, "A group needs 2 or more episodes to compare; try 8").default(8),
  groupsPerStep: count.default(2),
  /** Off, the tasks are taken in the order given, as a curriculum needs. */
  shuffle: z.boolean().default(true),
  /** Optimiser updates on each batch. */
  updatesPerStep: count.default(1),
  /** For sampling and for the loss alike. */
  temperature: z
    .number()
    .positive("Training needs a temperature above 0, or a group's episodes are all equal")
    .default(1),
  /** For each turn. */
  maxTokens: count.default(64),
  maxTurns: count.default(8),
  /** Makes every turn exactly `maxTokens` long, as a benchmark must. */
  ignoreEnd: z.boolean().default(false),
  learningRate: z.number().positive().default(1e-4),
  schedule: z.enum(["constant", "cosine"]).default("constant"),
  warmupSteps: z.int().min(0).default(0),
  weightDecay: z.number().min(0).default(0),
  maxGradNorm: z.number().positive().default(1),
  scaleRewards: z.enum(["group", "batch", "none"]).default("group"),
  /** Leaves truncated episodes out of the loss and of its divisor. Their rewards still count in the group's mean. */
  maskTruncated: z.boolean().default(false),
  /** Steps between validations. 0 for none. */
  evalEvery: z.int().min(0).default(10),
  /** Steps between checkpoints. One is also saved at each validation, at the end, and on an abort. */
  checkpointEvery: count.default(10),
  /** Logs every step's episodes. Otherwise a log of over 8 MB takes ever fewer steps. */
  allEpisodes: z.boolean().default(false),
  /** Passes over the demonstrations. */
  warmStartEpochs: count.default(1),
  warmStartBatchSize: count.default(8),
  /** The peak of a warm-up and a cosine. */
  warmStartLearningRate: z.number().positive().default(5e-4),
  // A sampler that drops unlikely tokens draws from another policy than the one that the loss scores.
  topK: z.never("Training samples from the whole distribution. Lower the temperature instead").optional(),
  topP: z.never("Training samples from the whole distribution. Lower the temperature instead").optional(),
});

export type Settings = Omit<z.output<typeof schema>, "topK" | "topP">;

export function parseSettings(options: Partial<Settings>): Settings {
  return parseOptions(schema, options);
}
