import { InputError, mean, pick, sum } from "@proj/core";
import { type Scalar, type Tensor1D, tf } from "@proj/tensor";
import { actionLength } from "../episodes/episode.js";
import type { Settings } from "../trainer/settings.js";
import type { StepMetrics } from "../trainer/step-metrics.js";

interface EpisodeSummary {
  advantage: number;
  /** The number of trained tokens. */
  length: number;
  /** An episode of several sequences has a summary for each, and this is then the sum of their lengths. */
  episodeLength?: number;
}

export function summaryOf(
  episode: Omit<EpisodeSummary, "length"> & { mask: readonly number[] },
): EpisodeSummary {
  return { ...pick(episode, ["advantage", "episodeLength"]), length: actionLength(episode) };
}

/** The whole update, of which an objective sees one micro-batch at a time. Every divisor comes from here. */
export interface Normalizer {
  episodes: readonly EpisodeSummary[];
  maxTokens: number;
}

/** The trained tokens of some episodes, laid end to end. No masked token is among them, so none can poison a sum. */
export interface TokenBatch {
  logprobs: Tensor1D;
  entropies: Tensor1D;
  /** The log-probabilities that the tokens had when they were sampled. */
  oldLogprobs: Tensor1D;
  /** Those of the policy as RL began, if the objective needs them. */
  referenceLogprobs?: Tensor1D;
  /** For each token, the advantage of its episode. */
  advantages: Tensor1D;
  episodes: readonly EpisodeSummary[];
  normalizer: Normalizer;
}

export interface MetricProperties {
  /**
   * A "share" is one micro-batch's part of the whole update's value, so shares are added over micro-batches and workers,
   * and averaged over a step's updates. "min" and "max" keep the least or the greatest value throughout.
   */
  combine: "share" | "min" | "max";
}

/**
 * Turns log-probabilities and advantages into a loss. `loss` sees one micro-batch, and returns that micro-batch's
 * part of the whole update's loss and, by default, of each metric.
 */
export interface Objective {
  /** Plain data. A run records it, and will not resume with another. */
  readonly settings: Record<string, unknown>;
  readonly needsReference?: boolean;
  /** Promises that an episode with advantage 0 adds nothing, which lets the trainer skip it. */
  readonly ignoresZeroAdvantage?: boolean;
  /** By name, the properties of those of its metrics that are not shares. */
  readonly metrics?: Readonly<Record<string, MetricProperties>>;
  loss(batch: TokenBatch): { loss: Scalar; metrics?: Record<string, Scalar> };
  /** Is called as a run starts or resumes. What it returns is told of each RL step. */
  watch?(run: {
    settings: Settings;
    warn(message: string): void;
  }): ((metrics: StepMetrics) => void) | undefined;
}

export function sumOfObjectives(terms: readonly Objective[]): Objective {
  const metrics: Record<string, MetricProperties> = Object.assign({}, ...terms.map((term) => term.metrics));
  for (const [name, { combine }] of Object.entries(metrics)) {
    if (["share", "min", "max"].includes(combine)) continue;
    throw new InputError(
      `The metric ${name} cannot be combined by "${combine}". Choose "share", "min" or "max".`,
    );
  }
  return {
    settings: Object.assign({}, ...terms.map(({ settings }) => settings)),
    needsReference: terms.some((term) => term.needsReference),
    ignoresZeroAdvantage: terms.every((term) => term.ignoresZeroAdvantage),
    metrics,
    loss(batch) {
      const parts = terms.map((term) => term.loss(batch));
      return {
        loss: tf.addN(parts.map(({ loss }) => loss)),
        metrics: Object.assign({}, ...parts.map(({ metrics }) => metrics)),
      };
    },
    watch(run) {
      const watchers = terms.map((term) => term.watch?.(run));
      return (metrics) => {
        for (const watcher of watchers) watcher?.(metrics);
      };
    },
  };
}

/** One value for each episode, repeated over its tokens. */
export function perToken<T extends { length: number }>(
  episodes: readonly T[],
  value: (episode: T, i: number) => number,
): number[] {
  return episodes.flatMap((episode, i) => new Array<number>(episode.length).fill(value(episode, i)));
}

/** Gives the function that makes one value of a metric's many: those of an update's parts, or of a step's updates. */
export function metricCombiner(
  { metrics }: Pick<Objective, "metrics">,
  over: "parts" | "updates",
): (name: string, values: readonly number[]) => number {
  return (name, values) => {
    const { combine = "share" } = metrics?.[name] ?? {};
    if (combine !== "share") return Math[combine](...values);
    return over === "parts" ? sum(values) : mean(values);
  };
}
