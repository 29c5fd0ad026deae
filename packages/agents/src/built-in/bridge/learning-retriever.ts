import {
  ARMS,
  type ArmName,
  type Bridge,
  type BridgeOptions,
  type BridgeTask,
  bridge,
  bridgeOptions,
  poolOptions,
  TrainableRetriever,
  type TrainableRetrieverOptions,
} from "@proj/bridge-retriever";
import { InputError, type OptionValues, option, pick } from "@proj/core";
import type { LoadEncoderOptions } from "@proj/models";
import type { SharedOptions } from "../../definition/shared-options.js";
import type { Task } from "../../definition/tasks.js";
import type { Workload } from "../../definition/workload.js";

const { topK: _, learningRate: retrieverLearningRate, ...losses } = bridgeOptions;
const { temperature: retrieverTemperature, ...pool } = poolOptions;

/** How the retriever learns. */
export const learningOptions = {
  ...losses,
  likelihoodWeight: losses.likelihoodWeight.default(1),
  ...pool,
  draws: pool.draws.default(2),
  retrieverTemperature,
  retrieverLearningRate,
  retrieverRank: option.whole(1, 1024).default(8).describe("the rank of a new adapter for queries"),
};

export type LearningOptions = SharedOptions &
  OptionValues<typeof learningOptions> & { topK: number; queryAdapter?: string };

/** Loads the encoder with a trainable adapter for queries. Frozen arms can do so too, since a new adapter changes no vector. */
export function learningEncoder({
  queryAdapter,
  retrieverRank,
  seed,
}: LearningOptions): Omit<LoadEncoderOptions, "model"> {
  return { train: "queries", queryAdapter, lora: { rank: retrieverRank }, seed };
}

export function learningRetriever(
  { poolSize, negatives, draws, retrieverTemperature: temperature }: LearningOptions,
  parts: Pick<TrainableRetrieverOptions, "encoder" | "index">,
): TrainableRetriever {
  return new TrainableRetriever({ ...parts, poolSize, negatives, draws, temperature });
}

const isArm = (name = ""): name is ArmName => Object.hasOwn(ARMS, name);
const isSequential = (arm?: string): boolean => isArm(arm) && ARMS[arm].phases.length > 1;

export function checkSchedule({ arm, schedule, warmupSteps }: SharedOptions): void {
  if (isSequential(arm) && (schedule !== "constant" || warmupSteps > 0)) {
    throw new InputError(
      `A learning rate's schedule would run through the retriever's phase of ${arm} too. Leave out \`schedule\` and \`warmupSteps\`.`,
    );
  }
}

/** Gives the trainer the arm's co-learner. The study's other arms leave the retriever frozen. */
export function armSeams<T extends Task & BridgeTask>(
  options: LearningOptions,
  agent: Pick<BridgeOptions<T>, "retriever" | "reading" | "corpusOf" | "isEvidence">,
): Pick<Workload<T>, "seams"> & { dispose(): void } {
  const { arm, steps } = options;
  if (!isArm(arm)) return { dispose() {} };
  let coLearner: Bridge<T> | undefined;
  return {
    seams({ policy }) {
      coLearner = bridge({
        ...agent,
        ...pick(options, Object.keys(losses) as (keyof typeof losses)[]),
        policy,
        arm,
        topK: options.topK,
        learningRate: options.retrieverLearningRate,
        switchAfter: isSequential(arm) ? steps : undefined,
      });
      // Each learner gets as many updates as it does in BRIDGE.
      return { coLearner, steps: isSequential(arm) ? 2 * steps : steps };
    },
    dispose: () => coLearner?.dispose(),
  };
}
