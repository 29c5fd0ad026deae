import type { Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { addon } from "./addon.js";
import { differentiable, filled } from "./differentiable.js";
import type { PackedWeight } from "./packed-weight.js";
import { empty, floats, grow } from "./storage.js";

/** A view of each wanted row of the parts laid end to end. */
function viewRows(parts: readonly Tensor2D[], rows: Int32Array): Float32Array[] {
  const owners: { values: Float32Array; first: number }[] = [];
  for (const part of parts) {
    const owner = { values: floats(part), first: owners.length };
    for (let i = 0; i < part.shape[0]; i++) owners.push(owner);
  }
  const width = parts[0]?.shape[1] ?? 0;
  return Array.from(rows, (row) => {
    const owner = owners[row];
    if (!owner) throw new RangeError(`Row ${row} is outside the ${owners.length} rows given.`);
    return owner.values.subarray((row - owner.first) * width, (row - owner.first + 1) * width);
  });
}

export function gatherRows(parts: readonly Tensor2D[], rows: Int32Array): Tensor2D {
  const width = parts[0]?.shape[1] ?? 0;
  return differentiable({
    inputs: () => Object.fromEntries(parts.entries()),
    forward: () =>
      filled([rows.length, width], (out) => {
        for (const [i, row] of viewRows(parts, rows).entries()) out.set(row, i * width);
      }),
    backward(dOut) {
      const gradients = parts.map((part) => filled(part.shape, (out) => out.fill(0)));
      const from = floats(dOut);
      for (const [i, row] of viewRows(gradients, rows).entries()) {
        addon().add(row, from.subarray(i * width, (i + 1) * width), row);
      }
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
  floats(joined).set(floats(rows), joined.size - rows.size);
  return joined;
}
