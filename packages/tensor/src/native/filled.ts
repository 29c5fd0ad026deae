import type { Tensor, Tensor2D } from "../tf.js";
import { empty, floats } from "./storage.js";

/** A result that `fill` has a kernel write. If `fill` throws, as the addon does on a bad shape, nothing leaks. */
export function filled<T extends Tensor = Tensor2D>(shape: number[], fill: (out: Float32Array) => void): T {
  const result = empty<T>(shape);
  try {
    fill(floats(result));
  } catch (error) {
    result.dispose();
    throw error;
  }
  return result;
}
