import { differentiable } from "../differentiable.js";
import type { Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { addon } from "./addon.js";
import { filled } from "./filled.js";
import type { PackedWeight } from "./packed-weight.js";
import { empty, floats, grow } from "./storage.js";

export function gatherRows(parts: readonly Tensor2D[], rows: Int32Array): Tensor2D {
  const width = parts[0]?.shape[1] ?? 0;
  return differentiable({
    inputs: () => Object.fromEntries(parts.entries()),
    forward: () =>
      filled([rows.length, width], (out) =>
        addon().gatherRows(width, parts.map(floats), rows.length, rows, out),
      ),
    backward(dOut) {
      const gradients = parts.map(({ shape }) => empty(shape));
      addon().scatterRows(width, gradients.map(floats), rows.length, rows, floats(dOut));
      return Object.fromEntries(gradients.entries());
    },
  });
}

export function embed(table: Weight, tokens: Int32Array): Tensor2D {
  if (!("frozen" in table)) return gatherRows([table], tokens);
  return filled([tokens.length, table.shape[1]], (out) =>
    addon().unpackRows(...(table as PackedWeight).packed, tokens.length, tokens, out),
  );
}

export function appendRows(cache: Tensor2D | undefined, rows: Tensor2D): Tensor2D {
  const [count, width] = rows.shape;
  const joined = cache ? grow(cache, [cache.shape[0] + count, width]) : empty<Tensor2D>(rows.shape);
  addon().copy(floats(rows), floats(joined), joined.size - rows.size);
  return joined;
}
