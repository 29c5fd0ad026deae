import { sum } from "@proj/core";
import type { Policy } from "@proj/models";
import { AdamW, learningRateAt, tf } from "@proj/tensor";
import { type Demonstration, demonstratedSequences } from "../episodes/demonstration.js";
import { actionLength, type Episode, unguided } from "../episodes/episode.js";
import { EpisodeError } from "../episodes/episode-error.js";
import { refuseFailedBatch } from "../episodes/failures.js";
import type { Advantage } from "../objectives/advantage.js";
import { metricCombiner, type Objective } from "../objectives/objective.js";
import { episodeRows } from "../run/episode-log.js";
import { withoutMissing } from "../statistics.js";
import { type BatchOrder, batchOrder, givenOrder } from "./batch-order.js";
import type { CoLearner, CoLearnerStep, Rollouts } from "./co-learner.js";
import type { Executor, GradientCall, PlayedGroup } from "./executor.js";
import { planUpdates } from "./plan-updates.js";
import type { Settings } from "./settings.js";
import { batchMetrics, meanReward, type StepMetrics } from "./step-metrics.js";

export interface LearnerOptions {
  policy: Policy;
  settings: Settings;
  tasks: readonly unknown[];
  demonstrations: readonly Demonstration[];
  executor: Executor;
  objective: Objective;
  advantage: Advantage;
  coLearner?: CoLearner;
  /** May refuse a batch before it is learned from. */
  checkEpisodes(episodes: readonly Episode[]): void;
  signal?: AbortSignal;
}

type Batch = CoLearnerStep & Rollouts;

interface StepResult {
  metrics: StepMetrics;
  episodes: Episode[];
  /** For `episodes.jsonl`. */
  rows: object[];
  warning?: string;
}

interface Update {
  values: Record<string, number>;
  refused?: string;
}

const secondsSince = (start: number): number => (performance.now() - start) / 1000;

/** What one step does to the weights. It knows nothing of folders, validation or progress. */
export class Learner {
  optimizer: AdamW;
  /** A step has changed something and has not been declared over, so the state is not fit to save. */
  midStep = false;
  readonly warmStartSteps: number;
  readonly #options: LearnerOptions;
  readonly #tasksAt: BatchOrder;
  readonly #demonstrationsAt: BatchOrder;

  constructor(options: LearnerOptions) {
    const { settings, tasks, demonstrations } = options;
    this.#options = options;
    this.optimizer = this.#newOptimizer();
    this.warmStartSteps = Math.ceil(
      (demonstrations.length * settings.warmStartEpochs) / settings.warmStartBatchSize,
    );
    this.#tasksAt = settings.shuffle
      ? batchOrder(tasks.length, settings.seed, "tasks")
      : givenOrder(tasks.length);
    this.#demonstrationsAt = batchOrder(demonstrations.length, settings.seed, "demonstrations");
  }

  /** A supervised step: the mean negative log-likelihood of a batch of demonstrations. */
  async imitate(step: number): Promise<StepMetrics> {
    const { settings, demonstrations } = this.#options;
    const start = performance.now();
    const batch = this.#demonstrationsAt(step, settings.warmStartBatchSize).flatMap((i) =>
      demonstratedSequences(demonstrations[i] as Demonstration),
    );
    const weight = 1 / sum(batch.map(actionLength));
    const steps = this.warmStartSteps;
    const learningRate = learningRateAt(step, {
      learningRate: settings.warmStartLearningRate,
      schedule: "cosine",
      warmupSteps: Math.floor(steps / 20),
      steps,
    });
    const weighted = batch.map((sequence) => ({ ...sequence, weight }));
    const { values, refused } = await this.#update(
      { episodes: [], normalizer: { episodes: [], maxTokens: 1 }, weighted },
      learningRate,
    );
    if (step === steps) {
      // The moments of a supervised loss say nothing about the scale of RL's gradients.
      this.optimizer.dispose();
      this.optimizer = this.#newOptimizer();
    }
    return {
      step,
      reward: null,
      gradNorm: 0,
      loss: 0,
      ...values,
      seconds: secondsSince(start),
      learningRate,
      refused,
    };
  }

  /** An RL step: tasks, groups, advantages, then the updates. */
  async reinforce(step: number): Promise<StepResult> {
    const { settings } = this.#options;
    const start = performance.now();
    const idle = { step, reward: null, gradNorm: 0, loss: 0, seconds: 0 };
    let batch: Batch;
    try {
      batch = await this.#rollOut(step);
    } catch (error) {
      if (!(error instanceof EpisodeError)) throw error;
      return {
        metrics: { ...idle, seconds: secondsSince(start), refused: error.message },
        episodes: [],
        rows: [],
      };
    }
    const sampleSeconds = secondsSince(start);

    const { groups, advantages, sequences: weighted = [], refused, warning } = batch;
    if (groups.length === 0)
      return {
        metrics: { ...idle, ...batch.metrics, seconds: sampleSeconds, refused },
        episodes: [],
        rows: [],
        warning,
      };
    const learningRate = learningRateAt(step, settings);
    const updates: Update[] = [];
    for (const part of planUpdates(groups, advantages, settings)) {
      updates.push(await this.#update({ ...part, weighted }, learningRate));
    }
    const combine = metricCombiner(this.#options.objective, "updates");
    const names = new Set(updates.flatMap(({ values }) => Object.keys(values)));
    const episodes = groups.flatMap(unguided);
    const metrics: StepMetrics = {
      ...idle,
      reward: episodes.every(({ unplayed }) => unplayed) ? null : meanReward(episodes),
      ...Object.fromEntries(
        [...names].map((name) => [
          name,
          combine(name, withoutMissing(updates.map(({ values }) => values[name]))),
        ]),
      ),
      ...batchMetrics(groups, advantages),
      ...batch.metrics,
      learningRate,
      sampleSeconds,
      seconds: secondsSince(start),
      refused: refused ?? updates.find((update) => update.refused)?.refused,
    };
    const tasks = this.#tasksAt(step, settings.groupsPerStep).map((task) => this.#options.tasks[task]);
    const { maskTruncated } = settings;
    return {
      metrics,
      episodes,
      rows: episodeRows({ step, tasks, groups, advantages, maskTruncated }),
      warning,
    };
  }

  async #rollOut(step: number): Promise<Batch> {
    const { settings, tasks: all, executor, coLearner, signal } = this.#options;
    const tasks = this.#tasksAt(step, settings.groupsPerStep).map((task, place) => ({ task, place }));
    let rounds = 0;
    const rollOut = async () => {
      const round = rounds++;
      const groups = await executor.sample({ step, round, tasks, signal: round === 0 ? signal : undefined });
      const episodes = groups.flatMap((group) => group.episodes);
      refuseFailedBatch(episodes, step);
      this.#options.checkEpisodes(episodes);
      return this.#withAdvantages(groups);
    };
    if (!coLearner) return rollOut();
    this.midStep = true;
    const added = await coLearner
      .step({
        step,
        steps: settings.steps,
        tasks: tasks.map(({ task }) => all[task]),
        rollOut,
        score: (call) => executor.score(call),
        signal,
      })
      .catch((error) => {
        // Only an abort is known to have come before any change.
        if (signal?.aborted && (error === signal.reason || error?.name === "AbortError"))
          this.midStep = false;
        throw error;
      });
    return { ...added, ...this.#withAdvantages(added.groups ?? []) };
  }

  #withAdvantages(groups: PlayedGroup[]): Rollouts {
    const rewards = groups.map(({ episodes }) => episodes.map(({ reward }) => reward));
    const batch = rewards.flat();
    const advantages = rewards.map((group) => this.#options.advantage(group, batch));
    if (![...withoutMissing(batch), ...advantages.flat()].every(Number.isFinite)) {
      throw new EpisodeError("The rollout or the advantage function gave a number that is not finite");
    }
    return { groups, advantages };
  }

  async #update(call: GradientCall, learningRate: number): Promise<Update> {
    const { loss, metrics, gradients } = await this.#options.executor.gradient({
      ...call,
      signal: this.#signal,
    });
    try {
      // With no signal even the moments stand still, or momentum would go on moving the weights.
      if (gradients.size === 0) return { values: {} };
      if (!Number.isFinite(loss)) return { values: {}, refused: `The objective gave a loss of ${loss}` };
      this.midStep = true;
      const { gradNorm, refused } = await this.optimizer.step(gradients, learningRate);
      if (refused) return { values: {}, refused: `The gradient of ${refused} is not finite` };
      return { values: { gradNorm, loss, ...metrics } };
    } finally {
      tf.dispose([...gradients.values()]);
    }
  }

  /** An abort takes effect at once while nothing has changed, and otherwise when the step is over. */
  get #signal(): AbortSignal | undefined {
    return this.midStep ? undefined : this.#options.signal;
  }

  #newOptimizer(): AdamW {
    const { policy, settings } = this.#options;
    return new AdamW({
      weights: policy.trained,
      weightDecay: settings.weightDecay,
      maxGradNorm: settings.maxGradNorm,
    });
  }
}
