import { addon, nativeObstacle, STORAGE } from "./native/addon.js";
import {
  type IntegerFormat,
  type QuantizedTensor,
  quantizedFrom,
  quantizeRows,
  wordsPerRow,
} from "./quantize.js";
import { type StoredTensor, widen, withoutF16 } from "./safetensors/stored-tensor.js";

/** Quantises a matrix chunk by chunk as it is read, so that it is never whole in memory. */
export function quantize(stored: StoredTensor, format: IntegerFormat): QuantizedTensor {
  const [rows, inputs] = stored.shape as [number, number];
  const depth = wordsPerRow(format, inputs);
  const bf16 = stored.dtype === "BF16";

  async function* chunks(): AsyncIterable<Uint8Array> {
    const isPlain = nativeObstacle() !== undefined;
    let words = new Uint32Array();
    for await (const chunk of stored.chunks()) {
      if (isPlain) {
        yield quantizeRows(format, widen(stored.dtype, chunk), inputs);
        continue;
      }
      const bytes = withoutF16(stored.dtype, chunk);
      const count = bytes.length / (inputs * (bf16 ? 2 : 4));
      if (words.length !== count * depth) words = new Uint32Array(count * depth);
      addon().quantizeRows(STORAGE[format], count, inputs, bf16, bytes, words);
      yield new Uint8Array(words.buffer);
    }
  }
  return quantizedFrom({ dtype: "F32", shape: [rows, depth], chunks }, format, inputs);
}
