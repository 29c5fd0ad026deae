import { type Scalar, type Tensor1D, tf } from "@proj/tensor";
import type { Settings } from "../trainer/settings.js";
import type { StepMetrics } from "../trainer/step-metrics.js";

interface EpisodeSummary {
  advantage: number;
  /** The number of trained tokens. */
  length: number;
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
  /** The sampler's. */
  oldLogprobs: Tensor1D;
  /** Those of the policy as RL began, if the objective needs them. */
  referenceLogprobs?: Tensor1D;
  /** Each token's episode's. */
  advantages: Tensor1D;
  episodes: readonly EpisodeSummary[];
  normalizer: Normalizer;
}

/**
 * The seam from log-probabilities and advantages to a loss. Losses and metrics are added over micro-batches and
 * averaged over a step's updates, except that a metric named like `minRatio` keeps its least value.
 */
export interface Objective {
  /** Plain data. A run records it, and will not resume with another. */
  readonly settings: Record<string, unknown>;
  readonly needsReference?: boolean;
  /** Promises that an episode with advantage 0 adds nothing, which lets the trainer skip it. */
  readonly ignoresZeroAdvantage?: boolean;
  loss(batch: TokenBatch): { loss: Scalar; metrics?: Record<string, Scalar> };
  /** Is called as a run starts or resumes. What it returns is told of each RL step. */
  watch?(run: {
    settings: Settings;
    warn(message: string): void;
  }): ((metrics: StepMetrics) => void) | undefined;
}

export function sumOfObjectives(terms: readonly Objective[]): Objective {
  return {
    settings: Object.assign({}, ...terms.map(({ settings }) => settings)),
    needsReference: terms.some((term) => term.needsReference),
    ignoresZeroAdvantage: terms.every((term) => term.ignoresZeroAdvantage),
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

export function isMinimum(metric: string): boolean {
  return /^min[A-Z]/.test(metric);
}
