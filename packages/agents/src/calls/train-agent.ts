import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { InputError, type OptionValues, pick } from "@proj/core";
import type { TrainResult } from "@proj/grpo";
import type { Context } from "../context/context.js";
import type { Given, Values } from "../context/values.js";
import { withOpenAgent } from "../definition/open-agent.js";
import { type ConfiguredAgent, shapeOf } from "../definition/resolve-options.js";
import type { SharedOptions } from "../definition/shared-options.js";
import { checkAdapterOptions, withFrozenPolicy } from "../models/open-policy.js";
import type { consentOptions } from "../runs/consent.js";
import {
  newFolderName,
  readRun,
  type StoredRun,
  startingWeights,
  storedOptions,
  weightsOf,
} from "../runs/stored-run.js";
import { optionsOfArm } from "../studies/agent-study.js";
import { checkObjectiveOptions, type TrainingParts } from "../training/method.js";
import { trainOpenAgent } from "../training/train-open-agent.js";
import { type ClusterCallOptions, withClusterContext } from "./call-context.js";
import { configureAgent } from "./configure-agent.js";
import { type AgentChoice, findAgent, type ValuesOf } from "./find-agent.js";
import { checkOptions, type trainCallOptions } from "./option-groups.js";

type Own = OptionValues<typeof trainCallOptions & typeof consentOptions>;

export type TrainAgentOptions<Choice extends AgentChoice = AgentChoice> = ClusterCallOptions &
  Own &
  Given<SharedOptions & ValuesOf<Choice, "options"> & ValuesOf<Choice, "trainingOptions">> & {
    agent: Choice;
  };

export interface TrainAgentResult extends TrainResult {
  /** The run folder. */
  out: string;
}

/** A `corpus` that is given takes the place of a stored index, but a run that made its own index from it goes on with that. */
function keepOwnIndex({ definition, options }: ConfiguredAgent, run: StoredRun, { warn }: Context): void {
  const { corpus, index } = storedOptions(run, pick(shapeOf(definition), ["corpus", "index"]));
  const chosen = options as Values;
  if (chosen.index !== undefined || index === undefined) return;
  if (resolve(String(chosen.corpus)) !== corpus)
    warn(`The run goes on with the documents in its index, ${index}, and does not read ${chosen.corpus}.`);
  chosen.index = index;
}

/** Trains an agent into a run folder, or resumes the one there. A signal stops it with its checkpoint saved. */
export function trainAgent<Choice extends AgentChoice>(
  call: TrainAgentOptions<Choice>,
): Promise<TrainAgentResult> {
  return withClusterContext(call, async (context, raw) => {
    const definition = findAgent(call.agent);
    const given = checkOptions("train", definition, raw);
    const {
      resume,
      arm,
      out = resume ? undefined : newFolderName(definition.name),
    } = given as Own & SharedOptions;
    if (out === undefined) throw new InputError("`out` is needed with `resume`: the folder of the run.");
    const begun = resume && existsSync(join(out, "config.json")) ? await readRun(out) : undefined;
    if (resume && !begun) context.warn(`${out} holds no run to resume, so a new one begins.`);
    const chosen = {
      ...(arm !== undefined && optionsOfArm(definition, arm)),
      ...given,
      ...(await startingWeights(given)),
    };
    const configured = await configureAgent(definition, chosen, { run: begun });
    checkAdapterOptions(configured.options, given);
    checkObjectiveOptions(configured.options, chosen);

    if (definition.prepareRun && !begun) {
      if (existsSync(join(out, "config.json")))
        throw new InputError(
          `${out} already holds a run. Continue it with \`resume\`, or choose another folder.`,
        );
      Object.assign(configured.options, await definition.prepareRun(configured.options, out, context));
    }
    if (definition.prepareRun && begun) keepOwnIndex(configured, begun, context);

    return withOpenAgent(configured, { ...context, purpose: "train" }, async (agent) => {
      const onCluster = async (parts: TrainingParts) =>
        (await import("../cluster/train-jobs.js")).executorOnCluster(agent, parts, context);
      const result = await trainOpenAgent(
        agent,
        { out, resume, begun, executor: context.cluster && onCluster },
        context,
      );
      const { afterTraining } = agent.workload;
      if (afterTraining && !result.aborted) {
        const kept = { ...agent.options, adapter: undefined, ...weightsOf(await readRun(out)) };
        await withFrozenPolicy(kept, context, (policy) => afterTraining({ out, policy }));
      }
      return { out, ...result };
    });
  });
}
