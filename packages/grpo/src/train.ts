import { createHash } from "node:crypto";
import type { Sequence } from "@proj/models";
import { InputError, tf, type Variable } from "@proj/tensor";
import type { PlayOptions } from "./episodes/play-episode.js";
import { independentEpisodes, type Rollout } from "./episodes/rollout.js";
import { evaluate } from "./evaluate.js";
import { type Advantage, centredAdvantage } from "./objectives/advantage.js";
import { grpoObjective } from "./objectives/grpo-objective.js";
import { type Objective, sumOfObjectives } from "./objectives/objective.js";
import { RUN_VERSION } from "./run/run-config.js";
import { RunFolder } from "./run/run-folder.js";
import type { CoLearner } from "./trainer/co-learner.js";
import { type Executor, localExecutor } from "./trainer/executor.js";
import { Learner } from "./trainer/learner.js";
import { parseSettings, type Settings } from "./trainer/settings.js";
import { type TrainEvent, TrainingRun, type TrainResult } from "./trainer/training-run.js";

export interface TrainOptions<Task> extends PlayOptions<Task>, Partial<Settings> {
  /** Plain data, from which the environment makes episodes. */
  tasks?: readonly Task[];
  /** Are played greedily every `evalEvery` steps. The best mean reward decides which weights are kept. */
  validationTasks?: readonly Task[];
  /** Are imitated before RL begins. See `demonstration`. */
  demonstrations?: readonly Sequence[];

  /** The run folder. Without one, nothing is written. */
  out?: string;
  /** Goes on from the folder's checkpoint, or begins the run if there is none yet. */
  resume?: boolean;
  /** Named inputs besides the tasks, such as a corpus. The run will not resume if one has changed. */
  dependsOn?: Record<string, unknown>;
  /** Is recorded in `config.json`, and otherwise ignored. */
  metadata?: Record<string, unknown>;
  /** Without it, warnings go to `process.emitWarning`. */
  onProgress?: (event: TrainEvent) => void;

  rollout?: Rollout<Task>;
  advantage?: Advantage;
  /** `grpoObjective()` by default. Several are added up. */
  objective?: Objective | readonly Objective[];
  coLearner?: CoLearner<Task>;
  /** Given the executor that works in this process, returns the one to use. */
  executor?: (local: Executor) => Executor;
}

function fingerprint(value: unknown): string {
  const hash = createHash("sha256");
  for (const item of Array.isArray(value) ? value : [value]) hash.update(`${JSON.stringify(item)}\n`);
  return hash.digest("hex");
}

function emitWarnings(event: TrainEvent): void {
  if (event.type === "warning") process.emitWarning(event.message);
}

/** Trains the policy in place: on the demonstrations first, if there are any, and then by RL on the tasks. */
export async function train<Task>(options: TrainOptions<Task>): Promise<TrainResult> {
  const {
    policy,
    tasks = [],
    validationTasks = [],
    demonstrations = [],
    environment,
    rewards,
    rewardWeights,
    out,
    resume = false,
    dependsOn,
    metadata = {},
    onProgress: report = emitWarnings,
    signal,
    rollout = independentEpisodes as Rollout<Task>,
    advantage,
    objective: terms = grpoObjective(),
    coLearner,
    executor: chooseExecutor = (local: Executor) => local,
    ...given
  } = options;
  const settings = parseSettings(given);
  if (settings.steps > 0 && tasks.length === 0) {
    throw new InputError(
      "There are no tasks to train on. Give some, or set steps to 0 for a warm start alone.",
    );
  }
  if (settings.steps > 0 && !rewards && !environment && !options.rollout && !coLearner?.validate) {
    throw new InputError("Nothing gives a reward. Pass rewards, or an environment that does.");
  }

  const objective = sumOfObjectives([terms].flat());
  const { backend, ...described } = policy.describe();
  const inputs = {
    tasks,
    "validation tasks": validationTasks,
    demonstrations,
    "reward weights": rewardWeights,
    ...dependsOn,
  };
  const config = () => ({
    version: RUN_VERSION,
    policy: described,
    settings,
    objective: objective.settings,
    coLearner: coLearner?.settings,
    data: Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, fingerprint(value)])),
    backend: { ...backend },
    metadata,
  });
  const folder =
    out === undefined ? undefined : await RunFolder.open(out, config(), resume, coLearner?.product?.name);

  const reference = new Map<string, Variable>(
    objective.needsReference
      ? Array.from(policy.trained, ([name, weight]) => [name, tf.variable(weight, false)])
      : [],
  );
  const playing = { policy, environment, rewards, rewardWeights, signal };
  const learner = new Learner({
    policy,
    settings,
    tasks,
    demonstrations,
    executor: chooseExecutor(localExecutor({ ...playing, tasks, rollout, objective, reference, settings })),
    advantage: advantage ?? centredAdvantage(settings.scaleRewards),
    coLearner,
    signal,
  });
  const { maxTokens, maxTurns, seed, evalEvery } = settings;
  const validate =
    evalEvery > 0 && validationTasks.length > 0
      ? () =>
          coLearner?.validate?.({ tasks: validationTasks, signal }) ??
          evaluate({ ...playing, rollout, tasks: validationTasks, maxTokens, maxTurns, seed })
      : undefined;
  try {
    const watcher = objective.watch?.({ settings, warn: (message) => report({ type: "warning", message }) });
    return await new TrainingRun({
      policy,
      settings,
      learner,
      reference,
      coLearner,
      folder,
      validate,
      report(event) {
        report(event);
        if (event.type === "step") watcher?.(event.metrics);
      },
      signal,
    }).run();
  } finally {
    learner.optimizer.dispose();
    tf.dispose([...reference.values()]);
    await folder?.close();
  }
}
