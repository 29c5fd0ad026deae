import type { Reward, TrainOptions } from "@proj/grpo";
import type { Policy } from "@proj/models";
import { objectiveOf } from "./objective.js";
import type { Task, Workload } from "./pipelines/pipeline.js";
import type { Settings } from "./settings/settings.js";

export interface TrainingParts {
  policy: Policy;
  tasks: Task[];
  validationTasks: Task[];
}

/** The scores that the workload wants logged, as rewards that weigh nothing. */
function loggedScores({
  logged = [],
  score,
}: Workload): Pick<TrainOptions<Task>, "rewards" | "rewardWeights"> {
  if (logged.length === 0) return {};
  const reward =
    (name: string): Reward<Task> =>
    async ({ task, episode }) =>
      (await score(task, episode)).scores[name] ?? null;
  return {
    rewards: Object.fromEntries(logged.map((name) => [name, reward(name)])),
    rewardWeights: Object.fromEntries(logged.map((name) => [name, 0])),
  };
}

/** The trainer's options that follow from a workload. A worker makes the same ones for itself. */
export function methodOf(settings: Settings, workload: Workload, parts: TrainingParts): TrainOptions<Task> {
  return {
    ...loggedScores(workload),
    ...parts,
    environment: workload.environment,
    maxTurns: workload.maxTurns,
    ...workload.seams?.(parts),
    objective: objectiveOf(settings),
    dependsOn: workload.dependsOn,
  };
}
