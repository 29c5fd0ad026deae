import { InputError, pick } from "@proj/core";
import {
  type GrpoOptions,
  grpoObjective,
  grpoOptions,
  type Objective,
  type Reward,
  type TrainOptions,
} from "@proj/grpo";
import type { Policy } from "@proj/models";
import { driftMonitor, sapoTerm } from "@proj/sapo";
import { quoted, type Values } from "../context/values.js";
import type { OpenAgent } from "../definition/open-agent.js";
import { type SharedOptions, sapoTermOptions } from "../definition/shared-options.js";
import type { Task } from "../definition/tasks.js";
import type { Workload } from "../definition/workload.js";

export interface TrainingParts {
  policy: Policy;
  tasks: Task[];
  validationTasks: Task[];
}

export const SAPO_TERM = Object.keys(sapoTermOptions);

export function checkObjectiveOptions({ objective }: SharedOptions, given: Values): void {
  const stray = SAPO_TERM.find((name) => name in given);
  if (stray && objective !== "sapo" && !("objective" in given))
    throw new InputError(
      `${quoted(stray)} does nothing without \`objective\` sapo. Add that, or leave it out.`,
    );
}

/** The terms that the options ask for. Drift is watched wherever it can occur. */
function objectiveOf(options: SharedOptions): Objective[] {
  const { objective, sapoWeight, sapoThreshold, sapoMode, sapoCondition, updatesPerStep } = options;
  const sapo = {
    weight: sapoWeight,
    threshold: sapoThreshold,
    strict: sapoMode === "strict",
    condition: sapoCondition,
  };
  return [
    grpoObjective(pick(options, Object.keys(grpoOptions) as (keyof GrpoOptions)[])),
    ...(objective === "sapo" ? [sapoTerm(sapo)] : []),
    ...(updatesPerStep > 1 ? [driftMonitor()] : []),
  ];
}

/** The scores that the workload wants logged, as rewards that weigh nothing. */
function loggedScores({
  logged = [],
  score,
}: Workload): Pick<TrainOptions<Task>, "rewards" | "rewardWeights"> {
  if (logged.length === 0) return {};
  // One scoring of an episode serves all the names.
  const scored = new WeakMap<object, ReturnType<Workload["score"]>>();
  const reward =
    (name: string): Reward<Task> =>
    async ({ task, episode }) => {
      const row = scored.get(episode) ?? score(task, episode);
      scored.set(episode, row);
      return (await row).scores[name] ?? null;
    };
  return {
    rewards: Object.fromEntries(logged.map((name) => [name, reward(name)])),
    rewardWeights: Object.fromEntries(logged.map((name) => [name, 0])),
  };
}

/** The trainer's options that follow from an agent. A worker makes the same ones for itself. */
export function methodOf({ options, workload }: OpenAgent, parts: TrainingParts): TrainOptions<Task> {
  return {
    ...loggedScores(workload),
    ...parts,
    environment: workload.environment,
    maxTurns: workload.maxTurns,
    ...workload.seams?.(parts),
    objective: objectiveOf(options),
    dependsOn: workload.dependsOn,
  };
}

/** The name under which a run depends on all its questions, where only the promising ones are its tasks. */
export const TRAINING_QUESTIONS = "training questions";
