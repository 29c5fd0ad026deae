/**
 * Weights as small integers. A row is cut into groups of 64 inputs, padded with zeros, and a group is one 32-bit word of
 * scales followed by its integers. Either format is as large as llama.cpp's Q8_0 or Q4_0.
 *
 * - `int8` has one float scale and 64 bytes, each 128 above its integer. They hold the group's Hadamard transform, over 64. A product transforms
 *   its input too, which leaves the result as it was, and spreads an outlier over the group before the input is rounded.
 * - `int4` has a bf16 scale for each half of the group, and 32 bytes. Their lower four bits are the first half, and their
 *   upper four the second. Four bits pick one of `LEVELS`.
 *
 * This file is the plain definition. The native kernels give the same words on every processor, only sooner.
 */
import type { StoredTensor } from "./safetensors/stored-tensor.js";

export type IntegerFormat = "int8" | "int4";

/** Any backend can read it as floats. One that multiplies integers takes the words. */
export interface QuantizedTensor extends StoredTensor {
  readonly format: IntegerFormat;
  /** [rows, words]. Its type is F32 only so that a safetensors file can hold it. */
  readonly words: StoredTensor;
}

const GROUP = 64;
const GROUP_WORDS = { int8: 17, int4: 9 };
/** How many inputs share a scale. */
export const BLOCK: Record<IntegerFormat, number> = { int8: 64, int4: 32 };
/**
 * The 16 values that an int4 code can stand for, fitted to SmolLM2's weights by Lloyd's method. The scale's sign is
 * chosen so that a block's weight of largest magnitude lands at the negative end.
 */
const LEVELS = [-127, -99, -78, -61, -46, -33, -21, -9, 2, 14, 26, 38, 52, 68, 87, 111];
/** A block's scale is its peak over one of these: whichever loses least. */
const DIVISORS = { int8: [122, 123, 124, 125, 126, 127], int4: [-117, -121, -125, -129, -133, -137] };
const LEAST_SCALE = 1e-30;

const { fround } = Math;
const asFloat = new Float32Array(1);
const asBits = new Uint32Array(asFloat.buffer);

export function wordsPerRow(format: IntegerFormat, inputs: number): number {
  return Math.ceil(inputs / GROUP) * GROUP_WORDS[format];
}

/** The Hadamard transform, in place. Doing it twice multiplies by the length: [1, 2] becomes [3, -1], and then [2, 4]. */
export function hadamardTransform(values: Float32Array): void {
  for (let distance = 1; distance < values.length; distance *= 2) {
    for (let i = 0; i < values.length; i = (i + distance + 1) & ~distance) {
      const a = values[i] as number;
      const b = values[i + distance] as number;
      values[i] = a + b;
      values[i + distance] = a - b;
    }
  }
}

/** Ties go to the even integer, as the processor's do. */
export function nearestInteger(x: number): number {
  return fround(x + 1.5 * 2 ** 23) - 1.5 * 2 ** 23;
}

function nearestCode(format: IntegerFormat, weight: number, scale: number): number {
  const x = Math.abs(scale) < LEAST_SCALE ? 0 : fround(weight * fround(1 / scale));
  if (format === "int8") return nearestInteger(x);
  let code = 0;
  while (code < 15 && x > ((LEVELS[code] as number) + (LEVELS[code + 1] as number)) / 2) code++;
  return code;
}

function bestScale(format: IntegerFormat, block: Float32Array): number {
  const peak = block.reduce((most, weight) => (Math.abs(weight) > Math.abs(most) ? weight : most), 0);
  let [best, leastError] = [Number.NaN, Infinity];
  for (const divisor of DIVISORS[format]) {
    asFloat[0] = peak / divisor;
    if (format === "int4") asBits[0] = (asBits[0] as number) & 0xffff0000;
    const scale = asFloat[0];
    let error = 0;
    for (const weight of block) {
      const code = nearestCode(format, weight, scale);
      const lost = fround(weight - fround((format === "int8" ? code : (LEVELS[code] as number)) * scale));
      error = fround(error + fround(lost * lost));
    }
    if (error < leastError) [best, leastError] = [scale, error];
  }
  return best;
}

/** Each group's words, with the place of its first input and how many it has. */
function* groupsOf(
  format: IntegerFormat,
  words: Uint8Array,
  inputs: number,
): Iterable<[group: DataView, start: number, count: number]> {
  const [bytes, perRow] = [4 * GROUP_WORDS[format], Math.ceil(inputs / GROUP)];
  for (let i = 0; i * bytes < words.length; i++) {
    const first = (i % perRow) * GROUP;
    const group = new DataView(words.buffer, words.byteOffset + i * bytes, bytes);
    yield [group, Math.floor(i / perRow) * inputs + first, Math.min(GROUP, inputs - first)];
  }
}

export function quantizeRows(format: IntegerFormat, rows: Float32Array, inputs: number): Uint8Array {
  const words = new Uint8Array(4 * (rows.length / inputs) * wordsPerRow(format, inputs));
  const weights = new Float32Array(GROUP);
  for (const [group, start, count] of groupsOf(format, words, inputs)) {
    weights.fill(0).set(rows.subarray(start, start + count));
    if (format === "int8") {
      hadamardTransform(weights);
      const block = weights.map((weight) => weight / GROUP);
      const scale = bestScale(format, block);
      group.setFloat32(0, scale, true);
      for (const [k, weight] of block.entries())
        group.setUint8(4 + k, 128 + nearestCode(format, weight, scale));
      continue;
    }
    for (const [half, block] of [weights.subarray(0, 32), weights.subarray(32)].entries()) {
      const scale = bestScale(format, block);
      asFloat[0] = scale;
      group.setUint16(2 * half, (asBits[0] as number) >>> 16, true);
      for (const [k, weight] of block.entries())
        group.setUint8(4 + k, group.getUint8(4 + k) | (nearestCode(format, weight, scale) << (4 * half)));
    }
  }
  return words;
}

function widenRows(format: IntegerFormat, words: Uint8Array, inputs: number): Float32Array {
  const rows = new Float32Array((words.length / (4 * wordsPerRow(format, inputs))) * inputs);
  const weights = new Float32Array(GROUP);
  for (const [group, start, count] of groupsOf(format, words, inputs)) {
    if (format === "int8") {
      const scale = group.getFloat32(0, true);
      for (let k = 0; k < GROUP; k++) weights[k] = (group.getUint8(4 + k) - 128) * scale;
      hadamardTransform(weights);
    } else {
      for (let k = 0; k < GROUP; k++) {
        const half = k >> 5;
        asBits[0] = group.getUint16(2 * half, true) << 16;
        const code = (group.getUint8(4 + (k % 32)) >> (4 * half)) & 15;
        weights[k] = (LEVELS[code] as number) * (asFloat[0] as number);
      }
    }
    rows.set(weights.subarray(0, count), start);
  }
  return rows;
}

/** The matrix with `inputs` columns that these words stand for. */
export function quantizedFrom(words: StoredTensor, format: IntegerFormat, inputs: number): QuantizedTensor {
  return {
    dtype: "F32",
    shape: [words.shape[0] as number, inputs],
    format,
    words,
    async *chunks() {
      for await (const chunk of words.chunks()) yield new Uint8Array(widenRows(format, chunk, inputs).buffer);
    },
  };
}
