import { differentiable, ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor, type Tensor2D, tf } from "../tf.js";
import { addon, type BandArguments } from "./addon.js";
import { filled } from "./filled.js";
import type { PackedWeight } from "./packed-weight.js";
import { product, sumRows } from "./products.js";
import { empty, floats } from "./storage.js";

/** Serves every layer of a pass. A tensor for it would cost more than a decoded token's small products. */
let thinScratch = new Float32Array();

function thinRows(x: Tensor2D, { up }: LowRank): Float32Array {
  const size = x.shape[0] * up.shape[0];
  if (thinScratch.length < size) thinScratch = new Float32Array(size);
  return thinScratch.subarray(0, size);
}

function bandsOf({ up, bands = Int32Array.of(0, up.shape[1]) }: LowRank): BandArguments {
  return [bands.length / 2, bands];
}

/** `start + x * weight'`, and the adapter's term. */
export function project(x: Tensor2D, weight: Weight, lora?: LowRank, start?: Tensor): Tensor2D {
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
    if (!lora) return kernels.packedProduct(...packed, rounded, rows, left, first, out, 0);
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
      rank,
      thin,
      floats(lora.up),
      ...bandsOf(lora),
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
    ...bandsOf(lora),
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
