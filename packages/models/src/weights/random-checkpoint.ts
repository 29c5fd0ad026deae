import { randomStream } from "@proj/core";
import { type StoredTensor, storeValues, tf } from "@proj/tensor";

interface RandomOptions {
  seed: number;
  bf16?: boolean;
  /** transformers' `initializer_range`. */
  deviation?: number;
  /** A larger matrix repeats its rows, since drawing billions of numbers would take minutes. */
  mostDistinctValues?: number;
}

function randomMatrix([rows = 0, columns = 0]: number[], name: string, options: RandomOptions): StoredTensor {
  const { seed, bf16 = false, deviation = 0.02, mostDistinctValues = 2 ** 18 } = options;
  return {
    dtype: bf16 ? "BF16" : "F32",
    shape: [rows, columns],
    async *chunks() {
      const random = randomStream(seed, name);
      const distinct = Math.min(rows, Math.ceil(mostDistinctValues / columns));
      const values = new Float32Array(distinct * columns).map(
        () => (2 * random() - 1) * Math.sqrt(3) * deviation,
      );
      const stored = bf16
        ? new Uint16Array(new Uint32Array(values.buffer).map((bits) => bits >>> 16))
        : values;
      for (let row = 0; row < rows; row += distinct) {
        yield new Uint8Array(
          stored.buffer,
          0,
          Math.min(distinct, rows - row) * columns * stored.BYTES_PER_ELEMENT,
        );
      }
    },
  };
}

/** Untrained weights, for training from scratch or for timing a model that is not at hand. */
export function randomCheckpoint(
  shapes: ReadonlyMap<string, number[]>,
  options: RandomOptions,
): Map<string, StoredTensor> {
  return new Map(
    Array.from(shapes, ([name, shape]) => [
      name,
      shape.length === 2
        ? randomMatrix(shape, name, options)
        : storeValues(shape, () =>
            new Float32Array(tf.util.sizeFromShape(shape)).fill(name.endsWith("bias") ? 0 : 1),
          ),
    ]),
  );
}
