import {
  ARMS,
  type ArmName,
  type Bridge,
  type BridgeOptions,
  type BridgeTask,
  bridge,
  TrainableRetriever,
  type TrainableRetrieverOptions,
} from "@proj/bridge-retriever";
import type { LoadEncoderOptions } from "@proj/models";
import { InputError } from "../input-error.js";
import type { Task, Workload } from "../pipelines/pipeline.js";
import { pick, type Settings } from "../settings/settings.js";

/** Even where nothing is trained: a new adapter changes no vector. */
export function learningEncoder({
  queryAdapter,
  retrieverRank: rank,
  seed,
}: Settings): Omit<LoadEncoderOptions, "model"> {
  return { train: "queries", queryAdapter, lora: { rank }, seed };
}

export function learningRetriever(
  settings: Settings,
  parts: Pick<TrainableRetrieverOptions, "encoder" | "index">,
): TrainableRetriever {
  const temperature = settings.retrieverTemperature;
  return new TrainableRetriever({ ...parts, ...pick(settings, ["poolSize", "negatives"]), temperature });
}

const isArm = (name = ""): name is ArmName => Object.hasOwn(ARMS, name);

/** Gives the trainer `--arm`'s co-learner. The study's other arms leave the retriever frozen. */
export function armSeams<T extends Task & BridgeTask>(
  settings: Settings,
  agent: Pick<BridgeOptions<T>, "retriever" | "reading" | "corpusOf" | "isEvidence">,
): Pick<Workload<T>, "seams"> & { dispose(): void } {
  const { arm, steps = 0, schedule = "constant", warmupSteps = 0 } = settings;
  if (!isArm(arm)) return { dispose() {} };
  const sequential = ARMS[arm].phases.length > 1;
  if (sequential && (schedule !== "constant" || warmupSteps > 0)) {
    throw new InputError(
      `A learning rate's schedule would run through the retriever's phase of ${arm} too. Leave out --schedule and --warmup-steps.`,
    );
  }
  let coLearner: Bridge<T> | undefined;
  return {
    seams({ policy }) {
      coLearner = bridge({
        ...agent,
        ...pick(settings, [
          "policyRollouts",
          "likelihoodWeight",
          "likelihoodForm",
          "readerTemperature",
          "minMargin",
          "topK",
        ]),
        policy,
        arm,
        learningRate: settings.retrieverLearningRate,
        switchAfter: sequential ? steps : undefined,
      });
      // Each learner gets as many updates as it does in BRIDGE.
      return { coLearner, steps: sequential ? 2 * steps : steps };
    },
    dispose: () => coLearner?.dispose(),
  };
}
