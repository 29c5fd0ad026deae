import { differentiable, projected } from "../differentiable.js";
import type { Draw, DrawOptions, LogitOptions, ScoreOptions, Weight } from "../ops.js";
import { type Tensor2D, tf } from "../tf.js";
import { addon, type SoftmaxArguments } from "./addon.js";
import { project, projectBackward } from "./linear.js";
import { floats } from "./storage.js";

/** Lends `use` the logits and their softmax, which live no longer than the call. */
function withSoftmax<T>(
  hidden: Tensor2D,
  head: Weight,
  { temperature, lora, offsets }: LogitOptions,
  use: (softmax: SoftmaxArguments, logits: Tensor2D) => T,
): T {
  const logits = project(hidden, head, lora, offsets, offsets !== undefined);
  try {
    const summary = new Float32Array(2 * logits.shape[0]);
    const softmax: SoftmaxArguments = [
      ...logits.shape,
      Math.fround(1 / temperature),
      floats(logits),
      summary,
    ];
    addon().summarize(...softmax);
    return use(softmax, logits);
  } finally {
    logits.dispose();
  }
}

/**
 * Reads a token's log-probability and entropy. Sampling and scoring both use this, so they round alike, and the
 * probability ratio is exactly 1 while the weights are unchanged.
 */
function readToken(
  [, width, inverseTemperature, logits, summary]: SoftmaxArguments,
  row: number,
  token: number,
): Draw {
  if (!(token >= 0 && token < width))
    throw new RangeError(`Token ${token} is outside the vocabulary of ${width}.`);
  const tempered = Math.fround((logits[row * width + token] as number) * inverseTemperature);
  const logprob = Math.fround(tempered - (summary[2 * row] as number));
  return { token, logprob, entropy: summary[2 * row + 1] as number };
}

export function scoreTokens(hidden: Tensor2D, head: Weight, options: ScoreOptions): Tensor2D {
  const { tokens, lora, known } = options;
  return differentiable({
    inputs: () => projected(hidden, head, lora),
    known,
    forward: () =>
      withSoftmax(hidden, head, options, (softmax) => {
        const scores = new Float32Array(2 * hidden.shape[0]);
        for (let row = 0; row < hidden.shape[0]; row++) {
          const { logprob, entropy } = readToken(softmax, row, tokens[row] as number);
          scores.set([logprob, entropy], 2 * row);
        }
        return tf.tensor2d(scores, [hidden.shape[0], 2]);
      }),
    backward: (dOut, saved) =>
      withSoftmax(saved.x, head, options, (softmax, dLogits) => {
        addon().softmaxBackward(...softmax, tokens, floats(dOut));
        return projectBackward(dLogits, saved.x, head, lora);
      }),
  });
}

export async function draw(hidden: Tensor2D, head: Weight, options: DrawOptions): Promise<Draw[]> {
  const { rows, uniforms } = options;
  return withSoftmax(hidden, head, options, (softmax) => {
    const tokens = new Int32Array(rows.length);
    addon().draw(...softmax, rows.length, rows, uniforms, tokens);
    return Array.from(tokens, (token, i) => readToken(softmax, rows[i] as number, token));
  });
}
