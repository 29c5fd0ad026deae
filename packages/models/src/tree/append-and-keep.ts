import { type Appending, ops, type Tensor2D, tf } from "@proj/tensor";

/** Appends to each cache, in one go where the backend can, and keeps the results out of the caller's `tidy`. */
export function appendAndKeep(pairs: Appending[]): Tensor2D[] {
  const { appendToEach, appendRows } = ops();
  const grown = appendToEach?.(pairs) ?? pairs.map(([cache, rows]) => appendRows(cache, rows));
  return grown.map((cache) => tf.keep(cache));
}
