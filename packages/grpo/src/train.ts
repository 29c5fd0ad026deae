import { createHash } from "node:crypto";
import { InputError } from "@proj/core";
import { type Demonstration, demonstratedSequences } from "./episodes/demonstration.js";
import { rewardWeightChecker } from "./episodes/reward-weights.js";
import { type Advantage, centredAdvantage } from "./objectives/advantage.js";
import { RUN_VERSION } from "./run/run-config.js";
import { RunFolder } from "./run/run-folder.js";
import type { Executor } from "./trainer/executor.js";
import { Learner } from "./trainer/learner.js";
import { type LocalExecutor, localExecutor, type Method } from "./trainer/local-executor.js";
import { parseSettings, type Settings } from "./trainer/settings.js";
import { type TrainEvent, TrainingRun, type TrainResult } from "./trainer/training-run.js";

export interface TrainOptions<Task> extends Method<Task>, Partial<Settings> {
  /** Plain data, from which the environment makes episodes. */
  tasks?: readonly Task[];
  /** Are played greedily every `evalEvery` steps. The best mean reward decides which weights are kept. */
  validationTasks?: readonly Task[];
  /** Are imitated before RL begins. See `demonstration`. */
  demonstrations?: readonly Demonstration[];

  /** The run folder. Without one, nothing is written. */
  out?: string;
  /** Goes on from the folder's checkpoint, or begins the run if there is none yet. */
  resume?: boolean;
  /**
   * Names among the `data` of `config.json`, such as "tasks", "demonstrations" or a key of `dependsOn`, that may differ
   * or be absent on resume. It is for inputs that are worked out from others.
   */
  mayChange?: readonly string[];
  /** Is recorded in `config.json`, and otherwise ignored. */
  metadata?: Record<string, unknown>;
  /** Without it, warnings go to `process.emitWarning`. */
  onProgress?: (event: TrainEvent) => void;
  signal?: AbortSignal;

  advantage?: Advantage;
  /** Given the executor that works in this process, returns the one to use. */
  executor?: (local: LocalExecutor<Task>) => Executor;
}

/** Item by item, since all the tasks as one string could pass the engine's limit. Stored runs hold these hashes. */
function hashOfData(value: unknown): string {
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
    driver,
    rewards,
    rewardWeights,
    out,
    resume = false,
    mayChange,
    dependsOn,
    onSlow,
    metadata = {},
    onProgress: report = emitWarnings,
    signal,
    rollout,
    advantage,
    objective,
    coLearner,
    executor: chooseExecutor = (local): Executor => local,
    ...given
  } = options;
  const settings = parseSettings(given);
  if (settings.steps > 0 && tasks.length === 0) {
    throw new InputError(
      "There are no tasks to train on. Give some, or set steps to 0 for a warm start alone.",
    );
  }
  if (settings.steps > 0 && !rewards && !environment && !driver && !rollout && !coLearner?.validate) {
    throw new InputError("Nothing gives a reward. Pass rewards, or an environment that does.");
  }
  if (settings.branchFrom > 0 && (driver ?? rollout ?? coLearner)) {
    throw new InputError(
      "`branchFrom` makes its own groups from an environment, so it cannot go with a driver, a rollout or a co-learner. Set it to 0.",
    );
  }

  const warn = (message: string): void => report({ type: "warning", message });
  const { contextLength } = policy.config;
  const fitting = demonstrations.filter((one) =>
    demonstratedSequences(one).every(({ tokens }) => tokens.length <= contextLength),
  );
  if (fitting.length < demonstrations.length) {
    const fault = `${demonstrations.length - fitting.length} of ${demonstrations.length} demonstrations are longer than the model's context of ${contextLength} tokens`;
    if (fitting.length + settings.steps === 0) throw new InputError(`${fault}. Shorten them.`);
    warn(`${fault}, and are left out.`);
  }

  const method = {
    policy,
    environment,
    driver,
    rewards,
    rewardWeights,
    rollout,
    objective,
    coLearner,
    dependsOn,
  };
  const othersMayCome = Boolean(environment ?? driver ?? rollout);
  const checkEpisodes = rewardWeightChecker(method, { othersMayCome, onWarning: warn });
  const local = localExecutor({ ...method, onSlow: onSlow ?? warn }, { tasks, validationTasks, settings });
  const { backend, ...described } = policy.describe();
  const inputs = {
    tasks,
    "validation tasks": validationTasks,
    demonstrations,
    "reward weights": rewardWeights,
    ...dependsOn,
  };
  const config = async () => ({
    version: RUN_VERSION,
    policy: { ...described, fingerprint: await policy.fingerprint() },
    settings,
    objective: local.objective.settings,
    coLearner: coLearner?.settings,
    data: Object.fromEntries(Object.entries(inputs).map(([name, value]) => [name, hashOfData(value)])),
    backend: { ...backend },
    metadata,
  });
  const executor = chooseExecutor(local);
  const learner = new Learner({
    policy,
    settings,
    tasks,
    demonstrations: fitting,
    executor,
    objective: local.objective,
    advantage: advantage ?? centredAdvantage(settings.scaleRewards),
    coLearner,
    checkEpisodes,
    signal,
  });
  const validate = () =>
    coLearner?.validate?.({ tasks: validationTasks, score: (call) => executor.score(call), signal }) ??
    executor.validate({ start: 0, end: validationTasks.length, signal });

  const { microBatchBudget } = policy.memory;
  let folder: RunFolder | undefined;
  try {
    if (out !== undefined)
      folder = await RunFolder.open(out, await config(), {
        resume,
        mayChange,
        product: coLearner?.product?.name,
      });
    policy.memory.microBatchBudget = folder?.config.policy.maxMemory ?? microBatchBudget;
    const watcher = local.objective.watch?.({ settings, warn });
    return await new TrainingRun({
      policy,
      settings,
      learner,
      reference: local.weights.reference,
      coLearner,
      folder,
      validate: settings.evalEvery > 0 && validationTasks.length > 0 ? validate : undefined,
      report(event) {
        report(event);
        if (event.type === "step") watcher?.(event.metrics);
      },
      signal,
    }).run();
  } finally {
    policy.memory.microBatchBudget = microBatchBudget;
    learner.optimizer.dispose();
    local.dispose();
    await folder?.close();
    await executor.close?.();
  }
}
