/**
 * The retriever's loss, as a mean over a step's retrieval turns:
 *
 *     s_j = cosine(query, passage j) / temperature
 *     loss = -advantage · log P(the draw | s over the pool) + gamma · L(s, likelihoods)
 *
 * Passages' vectors and likelihoods are constants. The gradient in each query's vector is worked out here, and the encoder
 * carries it back to its adapter.
 */

import { sum } from "@proj/core";
import type { Encoder } from "@proj/models";
import { type Scalar, type Tensor, tf } from "@proj/tensor";
import { type LikelihoodLossOptions, likelihoodLoss } from "./likelihood-loss.js";
import { plackettLuce } from "./plackett-luce.js";
import type { Search } from "./searches.js";

export interface Example extends Pick<Search<unknown>, "query" | "poolSize" | "draws"> {
  /** The vectors of the pool's passages, followed by those of the negatives. */
  vectors: readonly Float32Array[];
  /** The reader's likelihood for each passage of the pool, if their margin is large enough to count. */
  likelihoods?: readonly number[];
}

export interface LossSettings extends Pick<LikelihoodLossOptions, "form" | "readerTemperature"> {
  temperature: number;
  advantageWeight: number;
  likelihoodWeight: number;
}

interface Term {
  loss: number;
  dQuery: Float32Array;
  dLikelihoods: number[];
}

function termOf(example: Example, query: Float32Array, turns: number, settings: LossSettings): Term {
  const { poolSize, draws, vectors, likelihoods } = example;
  const { temperature, advantageWeight, likelihoodWeight } = settings;
  const scores = vectors.map(
    (vector) => vector.reduce((cosine, value, i) => cosine + value * (query[i] as number), 0) / temperature,
  );
  const dScores = scores.map(() => 0);
  let loss = 0;
  const add = (weight: number, value: number, slopes: number[]): void => {
    loss += weight * value;
    for (const [j, slope] of slopes.entries()) (dScores[j] as number) += weight * slope;
  };
  for (const { drawn, advantage } of draws) {
    const draw = plackettLuce(scores.slice(0, poolSize), drawn);
    add((-advantageWeight * advantage) / turns, draw.logProbability, draw.dScores);
  }
  const weight = (likelihoodWeight * draws.length) / turns;
  const read = likelihoods && likelihoodLoss({ ...settings, scores, likelihoods });
  if (read) add(weight, read.loss, read.dScores);
  return {
    loss,
    dQuery: query.map(
      (_, i) =>
        vectors.reduce((slope, vector, j) => slope + (vector[i] as number) * (dScores[j] as number), 0) /
        temperature,
    ),
    dLikelihoods: read?.dLikelihoods.map((slope) => weight * slope) ?? [],
  };
}

/** Each example's share of the loss under the adapter as it is now, with its gradient in the query and in the likelihoods. */
export async function lossTerms(
  encoder: Encoder,
  examples: readonly Example[],
  settings: LossSettings,
): Promise<Term[]> {
  const queries = await encoder.embed({ texts: examples.map(({ query }) => query), kind: "query" });
  const turns = sum(examples.map(({ draws }) => draws.length));
  return examples.map((example, i) => termOf(example, queries[i] as Float32Array, turns, settings));
}

/** The gradients are the caller's. There are none if no example has a signal. */
export async function retrieverGradient(
  encoder: Encoder,
  examples: readonly Example[],
  settings: LossSettings,
): Promise<{ loss: number; gradients: Map<string, Tensor> }> {
  const terms = await lossTerms(encoder, examples, settings);
  const loss = sum(terms.map((term) => term.loss));
  const moved = terms
    .map(({ dQuery }, i) => ({ dQuery, text: examples[i]?.query as string }))
    .filter(({ dQuery }) => dQuery.some((slope) => slope !== 0));
  if (moved.length === 0) return { loss, gradients: new Map() };
  const { gradients } = await encoder.gradient({
    texts: moved.map(({ text }) => ({ text, kind: "query" })),
    loss: (queries) => tf.sum<Scalar>(tf.mul(queries, tf.tensor(moved.map(({ dQuery }) => dQuery)))),
  });
  return { loss, gradients };
}
