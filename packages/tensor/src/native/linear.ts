import { differentiable, ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor, type Tensor2D, tf } from "../tf.js";
import { addon } from "./addon.js";
import { filled } from "./filled.js";
import type { PackedWeight } from "./packed-weight.js";
import { product, sumRows } from "./products.js";
import { empty, floats } from "./storage.js";

/** By rank, room that serves every layer of a pass. A new array would cost more than a decoded token's small products. */
const thinScratch = new Map<number, Float32Array>();

function thinRows({ shape: [rows] }: Tensor2D, { up }: LowRank): Float32Array {
  const [rank] = up.shape;
  if (thinScratch.get(rank)?.length !== rows * rank) thinScratch.set(rank, new Float32Array(rows * rank));
  return thinScratch.get(rank) as Float32Array;
}

/** `start + x * weight'`, and the adapter's term. With `rulesOut`, the result is only very low where `start` is. */
export function project(
  x: Tensor2D,
  weight: Weight,
  lora?: LowRank,
  start?: Tensor,
  rulesOut = false,
): Tensor2D {
  const [rows, inputs] = x.shape;
  if (!("frozen" in weight)) {
    const y = product(x, weight, { transposeRight: true, start });
    if (lora) tf.tidy(() => void product(product(x, lora.down, { scale: lora.scale }), lora.up, {}, y));
    return y;
  }
  const { packed, rounded } = weight as PackedWeight;
  return filled([rows, weight.shape[0]], (out) => {
    const kernels = addon();
    const [left, first] = [floats(x), start && floats(start)];
    if (!lora) return kernels.packedProduct(...packed, rounded, rows, left, first, out, rulesOut, 0);
    const [rank, thin] = [lora.up.shape[0], thinRows(x, lora)];
    kernels.denseProduct(
      rows,
      rank,
      inputs,
      lora.scale,
      left,
      false,
      floats(lora.down),
      false,
      undefined,
      thin,
    );
    kernels.packedProduct(
      ...packed,
      rounded,
      rows,
      left,
      first,
      out,
      rulesOut,
      rank,
      thin,
      floats(lora.up),
      lora.bands,
    );
  });
}

/** The factors' gradients, and that of `x * down`, which is valid until the next projection. */
function lowRankBackward(
  dOut: Tensor2D,
  x: Tensor2D,
  lora: LowRank,
): { dThin: Float32Array; down: Tensor2D; up: Tensor2D } {
  const [dThin, down, up] = [
    thinRows(x, lora),
    empty<Tensor2D>(lora.down.shape),
    empty<Tensor2D>(lora.up.shape),
  ];
  const [rank, outputs] = lora.up.shape;
  const given = [floats(x), floats(lora.down), floats(lora.up), floats(dOut)] as const;
  addon().lowRankBackward(
    ...x.shape,
    outputs,
    rank,
    lora.scale,
    lora.bands,
    ...given,
    dThin,
    floats(down),
    floats(up),
  );
  return { dThin, down, up };
}

export function projectBackward(dOut: Tensor2D, x: Tensor2D, weight: Weight, lora?: LowRank): Projected {
  const [rows, inputs] = x.shape;
  const { dThin, down, up } = lora ? lowRankBackward(dOut, x, lora) : {};
  const term = lora && dThin && ([lora.up.shape[0], dThin, floats(lora.down)] as const);
  if ("frozen" in weight) {
    const { packed, rounded } = weight as PackedWeight;
    const fill = (out: Float32Array): void =>
      addon().packedProductBackward(
        ...packed,
        rounded,
        rows,
        floats(dOut),
        undefined,
        out,
        false,
        ...(term ?? ([0] as const)),
      );
    return { x: filled(x.shape, fill), down, up };
  }
  const dx = product(dOut, weight, {});
  if (term)
    addon().denseProduct(rows, inputs, term[0], 1, term[1], false, term[2], true, floats(dx), floats(dx));
  return { x: dx, weight: product(dOut, x, { transposeLeft: true }), down, up };
}

export function linear(x: Tensor2D, weight: Weight, options: LinearOptions = {}): Tensor2D {
  const { bias, lora, residual, known } = options;
  // The kernel starts its sums from one addend only.
  if (bias && residual) return tf.tidy(() => tf.add(linear(x, weight, { bias, lora }), residual));
  return differentiable({
    inputs: () => ({ ...projected(x, weight, lora), bias: ifTrained(bias), residual }),
    known,
    forward: () => project(x, weight, lora, residual ?? bias),
    backward: (dOut, saved) => ({
      ...projectBackward(dOut, saved.x, weight, lora),
      bias: saved.bias && sumRows(dOut, dOut.shape[1]),
      residual: residual && tf.clone(dOut),
    }),
  });
}
