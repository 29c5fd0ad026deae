import { sum } from "@proj/core";
import type { Tensor } from "../tf.js";

export const BYTES_PER_VALUE = { F32: 4, F16: 2, BF16: 2 } as const;
export type Dtype = keyof typeof BYTES_PER_VALUE;

/** A tensor as a file holds it, which can be streamed without ever being whole in memory. */
export interface StoredTensor {
  readonly dtype: Dtype;
  readonly shape: readonly number[];
  /** Little-endian bytes, in whole rows. A chunk is valid until the next one is asked for. */
  chunks(): AsyncIterable<Uint8Array>;
}

export function sizeOf(shape: readonly number[]): number {
  return shape.reduce((size, length) => size * length, 1);
}

function halfToFloat(bits: number): number {
  const exponent = (bits >> 10) & 31;
  const fraction = (bits & 1023) / 1024;
  const sign = bits >> 15 ? -1 : 1;
  if (exponent === 31) return fraction ? Number.NaN : sign * Infinity;
  return sign * (exponent ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}

let halves: Float32Array | undefined;

/** Decodes a chunk into new floats. Every F16 and BF16 value is exact in F32. */
export function widen(dtype: Dtype, chunk: Uint8Array): Float32Array {
  if (dtype === "F32") return new Float32Array(new Uint8Array(chunk).buffer);
  const narrow = new Uint16Array(chunk.buffer, chunk.byteOffset, chunk.length / 2);
  const values = new Float32Array(narrow.length);
  if (dtype === "BF16") {
    const words = new Uint32Array(values.buffer);
    for (let i = 0; i < narrow.length; i++) words[i] = (narrow[i] as number) << 16;
  } else {
    halves ??= Float32Array.from({ length: 2 ** 16 }, (_, bits) => halfToFloat(bits));
    for (let i = 0; i < narrow.length; i++) values[i] = halves[narrow[i] as number] as number;
  }
  return values;
}

/** A chunk as the native kernels read it. They know F32 and BF16, so F16 is widened. */
export function withoutF16(dtype: Dtype, chunk: Uint8Array): Uint8Array {
  return dtype === "F16" ? new Uint8Array(widen(dtype, chunk).buffer) : chunk;
}

export async function readValues(stored: StoredTensor): Promise<Float32Array> {
  const values = new Float32Array(sizeOf(stored.shape));
  let filled = 0;
  for await (const chunk of stored.chunks()) {
    const part = widen(stored.dtype, chunk);
    values.set(part, filled);
    filled += part.length;
  }
  return values;
}

/** Stores values as F32. `read` is called when they are streamed, so only one tensor is copied at a time. */
export function storeValues(
  shape: readonly number[],
  read: () => Float32Array | Promise<Float32Array>,
): StoredTensor {
  return {
    dtype: "F32",
    shape,
    async *chunks() {
      const values = await read();
      yield new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
    },
  };
}

export function storeTensor(tensor: Tensor): StoredTensor {
  return storeValues(tensor.shape, () => tensor.data<"float32">());
}

/** Matrices of one width, one below the other. */
export function stackRows(parts: readonly StoredTensor[]): StoredTensor {
  const [{ dtype, shape }] = parts as [StoredTensor];
  const isMixed = parts.some((part) => part.dtype !== dtype);
  return {
    dtype: isMixed ? "F32" : dtype,
    shape: [sum(parts.map((part) => part.shape[0] as number)), ...shape.slice(1)],
    async *chunks() {
      for (const part of parts) {
        for await (const chunk of part.chunks())
          yield isMixed ? new Uint8Array(widen(part.dtype, chunk).buffer) : chunk;
      }
    },
  };
}
