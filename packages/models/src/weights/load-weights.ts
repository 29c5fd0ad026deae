import {
  type FrozenWeight,
  ops,
  type Precision,
  readValues,
  type StoredTensor,
  type Tensor,
  tf,
} from "@proj/tensor";
import type { Weights } from "./stage.js";

async function materialize(stored: StoredTensor, trained: boolean): Promise<Tensor> {
  const values = await readValues(stored);
  return tf.tidy(() => {
    const tensor = tf.tensor(values, [...stored.shape]);
    return trained ? tf.variable(tensor) : tensor;
  });
}

/** Reads tensors onto the backend, all or none. The caller owns them. */
export async function loadWeights(
  stored: Iterable<[string, StoredTensor]>,
  options: {
    isTrained: (name: string) => boolean;
    /** Whether a matrix goes into the backend's own form. */
    isFrozen: (name: string) => boolean;
    precision: Precision;
    signal?: AbortSignal;
  },
): Promise<Weights> {
  const { isTrained, isFrozen, precision, signal } = options;
  const weights = new Map<string, FrozenWeight | Tensor>();
  try {
    for (const [name, tensor] of stored) {
      signal?.throwIfAborted();
      const loading = isFrozen(name) ? ops().freeze(tensor, precision) : materialize(tensor, isTrained(name));
      weights.set(name, await loading);
    }
    return weights;
  } catch (error) {
    for (const weight of weights.values()) weight.dispose();
    throw error;
  }
}
