import { tf } from "@proj/tensor";

/** An objective's loss, gradient and metrics over episodes of `{ advantage, ratios }`, in micro-batches of `size`. */
export function evaluateObjective(objective, all, size = all.length) {
  const summarize = (part) => part.map(({ advantage, ratios }) => ({ advantage, length: ratios.length }));
  const total = { loss: 0, gradient: [], metrics: {} };
  for (let start = 0; start < all.length; start += size) {
    const part = all.slice(start, start + size);
    const logprobs = tf.tensor1d(part.flatMap(({ ratios }) => ratios.map((ratio) => Math.log(ratio) - 2)));
    const batch = {
      logprobs,
      oldLogprobs: tf.fill(logprobs.shape, -2),
      episodes: summarize(part),
      normalizer: { episodes: summarize(all), maxTokens: 9 },
    };
    // The product keeps the loss on the tape where the term is a constant 0.
    const taped = () => tf.add(objective.loss(batch).loss, tf.sum(tf.mul(logprobs, 0)));
    const { value, grads } = tf.engine().gradients(taped, [logprobs]);
    total.loss += value.arraySync();
    total.gradient.push(...grads[0].dataSync());
    for (const [name, metric] of Object.entries(objective.loss(batch).metrics ?? {})) {
      total.metrics[name] = (total.metrics[name] ?? 0) + metric.arraySync();
    }
  }
  return total;
}
