import { tf, type Variable } from "@proj/tensor";
import { branchingGroups } from "../episodes/branching.js";
import { allEnded } from "../episodes/episode-error.js";
import { rewardFailures } from "../episodes/failures.js";
import { type PlayOptions, playEpisode } from "../episodes/play-episode.js";
import { type Rollout, rollOut } from "../episodes/rollout.js";
import { UserCode } from "../episodes/user-code.js";
import { evaluate } from "../evaluate.js";
import { grpoObjective } from "../objectives/grpo-objective.js";
import { type Objective, sumOfObjectives } from "../objectives/objective.js";
import type { CoLearner } from "./co-learner.js";
import type { Executor, PlayedGroup, SampleCall } from "./executor.js";
import type { Settings } from "./settings.js";
import { updateGradient } from "./update-gradient.js";

/** The part of a run that is code. Each machine that works for the run has its own. */
export interface Method<Task> extends Omit<PlayOptions<Task>, "signal"> {
  rollout?: Rollout<Task>;
  /** `grpoObjective()` by default. Several are added up. */
  objective?: Objective | readonly Objective[];
  coLearner?: CoLearner<Task>;
  /** Named inputs besides the tasks, such as a corpus. The run will not resume if one has changed. */
  dependsOn?: Record<string, unknown>;
}

/** The part of a run that is plain data. */
export interface Plan<Task> {
  tasks: readonly Task[];
  validationTasks: readonly Task[];
  settings: Settings;
}

export interface LocalExecutor<Task = unknown> extends Executor {
  readonly plan: Plan<Task>;
  readonly objective: Objective;
  /** All that changes between calls. `reference` is the policy as RL began, and is empty unless the objective needs it. */
  readonly weights: Record<"policy" | "reference" | "coLearner", ReadonlyMap<string, Variable>>;
  /** Named plain data, which is equal in two executors that give equal results from one plan and one set of weights. */
  identify(): Promise<Record<string, unknown>>;
  dispose(): void;
}

/** The executor that works in this process. */
export function localExecutor<Task>(method: Method<Task>, plan: Plan<Task>): LocalExecutor<Task> {
  const { policy, environment, driver, rewards, rewardWeights, rollout, coLearner, dependsOn, onSlow } =
    method;
  const { tasks, validationTasks, settings } = plan;
  const { seed, groupSize, temperature, maxTokens, maxTurns, timeout } = settings;
  const playing = { policy, environment, driver, rewards, rewardWeights, onSlow };
  const objective = sumOfObjectives([method.objective ?? grpoObjective()].flat());
  const reference = new Map<string, Variable>(
    objective.needsReference
      ? Array.from(policy.trained, ([name, weight]) => [name, tf.variable(weight, false)])
      : [],
  );

  async function sample({ step, round, tasks: batch, signal }: SampleCall): Promise<PlayedGroup[]> {
    const sampler = policy.sampler({ temperature, signal, forTraining: true });
    const userCode = new UserCode({ timeout, onSlow });
    const options = { ...playing, ...settings, userCode, isTraining: true, signal };
    const rollouts = batch.map(async ({ task: index, place }) => {
      const [given, keys] = [tasks[index] as Task, [seed, step, round, place]];
      const groups = await (settings.branchFrom > 0
        ? branchingGroups(settings, (branching) =>
            playEpisode(given, keys, sampler, { ...options, ...branching }),
          )
        : rollOut(
            rollout,
            {
              task: given,
              groupSize,
              play: ({ member, position = 0, task = given, environment = playing.environment }) =>
                playEpisode(task, [...keys, member, position], sampler, { ...options, environment }),
            },
            { userCode, signal },
          ));
      return groups.map((group) => ({ ...group, episodes: rewardFailures(group.episodes), place }));
    });
    return (await allEnded(rollouts).finally(() => sampler.close())).flat();
  }

  return {
    plan,
    objective,
    weights: { policy: policy.trained, reference, coLearner: coLearner?.weights ?? new Map() },
    sample: (call) => coLearner?.aroundRollouts?.(call.step, () => sample(call)) ?? sample(call),
    gradient: (call) => updateGradient({ policy, objective, temperature, reference }, call),
    validate: ({ start, end, signal }) =>
      evaluate({
        ...playing,
        rollout,
        tasks: validationTasks.slice(start, end),
        firstIndex: start,
        maxTokens,
        maxTurns,
        seed,
        timeout,
        signal,
        // The trainer warns, on whichever machine this is played.
        onWarning() {},
      }),
    score: (call) => policy.score(call),
    identify: async () => ({
      model: await policy.identity(),
      adapter: [policy.describe().lora, [...policy.trained.keys()]],
      objective: objective.settings,
      "co-learner": coLearner?.settings,
      rewards: [Object.keys(rewards ?? {}), rewardWeights],
      ...dependsOn,
    }),
    dispose: () => tf.dispose([...reference.values()]),
  };
}
