import { parseOptions } from "@proj/core";
import type { Objective } from "@proj/grpo";
import { type Scalar, tf } from "@proj/tensor";
import { z } from "zod";
import { collapseWatcher } from "./collapse-watcher.js";
import { selectTokens } from "./select-tokens.js";

const schema = z.strictObject({
  /** The share of good tokens with a ratio under a half, over some steps, at which it warns of drift. */
  driftLimit: z.number().positive().max(1).default(0.01),
});

export type DriftMonitorOptions = z.input<typeof schema>;

/**
 * An objective whose loss is always 0, and which only reports metrics and warns of drift and collapse. It measures
 * how far the ratios of tokens with a positive advantage fall, which the clipping metrics do not show.
 */
export function driftMonitor(options: DriftMonitorOptions = {}): Objective {
  const { driftLimit } = parseOptions(schema, options);
  return {
    settings: {},
    ignoresZeroAdvantage: true,
    metrics: { minPositiveRatio: { combine: "min" } },

    loss(batch) {
      const loss = tf.scalar(0);
      const positive = selectTokens(batch, (advantage) => advantage > 0);
      if (!positive) return { loss };
      const ratio = tf.exp(tf.minimum(tf.sub(batch.logprobs, batch.oldLogprobs), 20));
      const metrics: Record<string, Scalar> = {
        positiveRatio: positive.mean(ratio),
        activeShare: positive.mean(tf.less(ratio, 1)),
        driftShare: positive.mean(tf.less(ratio, 0.5)),
      };
      if (batch.episodes.some(({ advantage }) => advantage > 0)) {
        metrics.minPositiveRatio = tf.min(tf.where(positive.mask, ratio, tf.fill(ratio.shape, Infinity)));
      }
      return { loss, metrics };
    },

    watch: ({ warn }) => collapseWatcher(driftLimit, warn),
  };
}
