import { join } from "node:path";
import { readSafetensors, readValues, tf } from "@proj/tensor";
import { expect } from "vitest";
import { relativeError } from "#test-support";
import { BERT, changedBert, golden } from "./fixture-encoder.test-util.js";

export const pooledBy = (mode) =>
  changedBert({ "1_Pooling/config.json": (json) => ({ ...json, pooling_mode: mode }) });

/** Each query should pick its own passage. `padding` texts come first, and count for nothing. */
export function contrastive(pairs, padding = []) {
  const column = (i, kind) => pairs.map((pair) => ({ text: pair[i], kind }));
  return {
    texts: [...padding, ...column(0, "query"), ...column(1, "passage")],
    loss(vectors) {
      const [, queries, passages] = tf.split(vectors, [padding.length, pairs.length, pairs.length]);
      const scores = tf.div(tf.matMul(queries, passages, false, true), golden.temperature);
      return tf.losses.softmaxCrossEntropy(tf.eye(pairs.length), scores);
    },
  };
}

export async function expectGoldenGradient(encoder, pooling, padding = []) {
  const { loss, gradients } = await encoder.gradient(contrastive(golden.pairs, padding));
  const expected = await readSafetensors(join(BERT, `gradient-${pooling}.safetensors`));
  expect([...gradients.keys()].sort()).toEqual([...expected.keys()].sort());
  expect(loss).toBeCloseTo(golden[pooling].loss, 4);
  for (const [name, gradient] of gradients) {
    expect(
      relativeError(await gradient.data(), await readValues(expected.get(name)), 1e-3),
      name,
    ).toBeLessThan(1e-3);
  }
  tf.dispose([...gradients.values()]);
}
