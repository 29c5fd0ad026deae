import { type Scalar, type Tensor1D, tf } from "@proj/tensor";
import type { ScoredTree } from "./scored-tree.js";

/**
 * One micro-batch's share of a loss and of its metrics. It gets the scored tokens of the sequences
 * from `start` up to `end`, laid end to end. Shares are added, so it must divide by totals of the
 * whole batch, never by what it sees.
 */
export type Loss = (scores: { logprobs: Tensor1D; entropies: Tensor1D; start: number; end: number }) => {
  loss: Scalar;
  metrics?: Record<string, Scalar>;
};

/** Spreads the edges' scores over the tokens that share them, and gathers the loss's gradient back. */
export async function differentiateLoss(
  loss: Loss,
  { edgeOfToken, start, end }: ScoredTree,
  scores: Float32Array,
): Promise<{ loss: number; metrics: Map<string, number>; dScores: Float32Array }> {
  const metrics = new Map<string, Scalar>();
  const { value, grads } = tf.tidy(() => {
    const column = (i: number) =>
      tf.tensor1d(Float32Array.from(edgeOfToken, (edge) => scores[2 * edge + i] as number));
    const [logprobs, entropies] = [column(0), column(1)];
    const evaluate = (): Scalar => {
      const share = loss({ logprobs, entropies, start, end });
      for (const [name, metric] of Object.entries(share.metrics ?? {}))
        metrics.set(name, tf.keep(tf.clone(metric)));
      return share.loss;
    };
    // Unlike tf.grads, this allows a loss that ignores the entropies.
    return tf.engine().gradients(evaluate, [logprobs, entropies], undefined, true);
  });
  try {
    const dScores = new Float32Array(scores.length);
    for (const [i, gradient] of grads.entries()) {
      for (const [token, d] of ((await gradient?.data()) ?? []).entries()) {
        (dScores[2 * (edgeOfToken[token] as number) + i] as number) += d;
      }
    }
    const numbers = new Map<string, number>();
    for (const [name, metric] of metrics) numbers.set(name, await metric.array());
    return { loss: await value.array(), metrics: numbers, dScores };
  } finally {
    tf.dispose([value, ...grads, ...metrics.values()]);
  }
}
