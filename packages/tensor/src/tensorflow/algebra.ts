import type { Handle } from "./binding.js";
import { axis, type Operand, run, upload, type Value } from "./eager.js";

export const add = (a: Operand, b: Operand): Handle => run("AddV2", [a, b]);
export const sub = (a: Operand, b: Operand): Handle => run("Sub", [a, b]);
export const mul = (a: Operand, b: Operand): Handle => run("Mul", [a, b]);
export const reshape = (x: Value, shape: readonly number[]): Handle => run("Reshape", [x, shape]);

/** These two reduce the last axis, and keep it for broadcasting. */
export const rowSum = (x: Value): Handle => run("Sum", [x, [-1]], { keep_dims: true });
export const rowMean = (x: Value): Handle => run("Mean", [x, [-1]], { keep_dims: true });
export const columnSum = (x: Value): Handle => run("Sum", [x, [0]]);

/** Of matrices, or of batches of them. `transposed` names the operand that is read so. */
export function product(left: Value, right: Value, transposed?: "left" | "right"): Handle {
  const [a, b] = [transposed === "left", transposed === "right"];
  return left.shape.length === 2
    ? run("MatMul", [left, right], { transpose_a: a, transpose_b: b })
    : run("BatchMatMulV2", [left, right], { adj_x: a, adj_y: b });
}

/** The part from `start` up to `end` of one axis. */
export function slice(x: Value, along: number, start: number, end: number): Value {
  if (end - start === x.shape[along]) return x;
  const at = (value: number, elsewhere: number) => x.shape.map((_, i) => (i === along ? value : elsewhere));
  return run("Slice", [x, at(start, 0), at(end - start, -1)]);
}

export function concat(parts: readonly Value[], along: number): Handle {
  if (parts.length === 1) return reshape(parts[0] as Value, (parts[0] as Value).shape);
  return run("ConcatV2", [...parts, axis(along)], { N: parts.length, T: "float", Tidx: "int32" });
}

/** On a GPU, an index out of range would give zeros and no error. */
export function indices(values: Int32Array, limit: number): Handle {
  const outside = values.find((value) => value < 0 || value >= limit);
  if (outside !== undefined) throw new RangeError(`Index ${outside} is outside 0 to ${limit - 1}.`);
  return upload(values.slice());
}

export function gather(x: Value, rows: Int32Array): Handle {
  return run("GatherV2", [x, indices(rows, x.shape[0] as number), axis(0)]);
}

/** The gradient of `gather` from `count` rows. */
export function scatter(dRows: Value, rows: Int32Array, count: number): Handle {
  return run("UnsortedSegmentSum", [dRows, indices(rows, count), upload(Int32Array.of(count), [])]);
}
