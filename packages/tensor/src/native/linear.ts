import { differentiable, ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor, type Tensor2D, tf } from "../tf.js";
import { addon } from "./addon.js";
import { filled } from "./filled.js";
import type { PackedWeight } from "./packed-weight.js";
import { product, sumRows } from "./products.js";
import { empty, floats } from "./storage.js";

const NO_ADAPTER = [0] as const;

/**
 * Computes `start + x * transpose(weight)`, plus the adapter's term. With `rulesOut`, the kernel may skip outputs
 * whose `start` is -1e9 or lower, which then come out very low but not exact.
 */
export function project(
  x: Tensor2D,
  weight: Weight,
  lora?: LowRank,
  start?: Tensor,
  rulesOut = false,
): Tensor2D {
  const [rows] = x.shape;
  if (!("frozen" in weight)) {
    const y = product(x, weight, { transposeRight: true, start });
    if (lora) tf.tidy(() => void product(product(x, lora.down, { scale: lora.scale }), lora.up, {}, y));
    return y;
  }
  const { packed, rounded } = weight as PackedWeight;
  const term =
    lora && ([lora.up.shape[0], lora.scale, floats(lora.down), floats(lora.up), lora.bands] as const);
  return filled([rows, weight.shape[0]], (out) =>
    addon().packedProduct(
      ...packed,
      rounded,
      rows,
      floats(x),
      start && floats(start),
      out,
      rulesOut,
      ...(term ?? NO_ADAPTER),
    ),
  );
}

/** The gradients of `x * down` and of the two factors. */
function lowRankBackward(
  dOut: Tensor2D,
  x: Tensor2D,
  lora: LowRank,
): Record<"dThin" | "down" | "up", Tensor2D> {
  const [rank, outputs] = lora.up.shape;
  const dThin = empty<Tensor2D>([x.shape[0], rank]);
  const [down, up] = [empty<Tensor2D>(lora.down.shape), empty<Tensor2D>(lora.up.shape)];
  const given = [floats(x), floats(lora.down), floats(lora.up), floats(dOut)] as const;
  const results = [floats(dThin), floats(down), floats(up)] as const;
  addon().lowRankBackward(...x.shape, outputs, rank, lora.scale, lora.bands, ...given, ...results);
  return { dThin, down, up };
}

export function projectBackward(dOut: Tensor2D, x: Tensor2D, weight: Weight, lora?: LowRank): Projected {
  const { dThin, down, up } = lora ? lowRankBackward(dOut, x, lora) : {};
  try {
    if (!("frozen" in weight)) {
      const dx = product(dOut, weight, {});
      if (lora && dThin) product(dThin, lora.down, { transposeRight: true }, dx);
      return { x: dx, weight: product(dOut, x, { transposeLeft: true }), down, up };
    }
    const { packed, rounded } = weight as PackedWeight;
    const term = lora && dThin && ([lora.up.shape[0], floats(dThin), floats(lora.down)] as const);
    const dx = filled(x.shape, (out) =>
      addon().packedProductBackward(
        ...packed,
        rounded,
        x.shape[0],
        floats(dOut),
        undefined,
        out,
        false,
        ...(term ?? NO_ADAPTER),
      ),
    );
    return { x: dx, down, up };
  } finally {
    dThin?.dispose();
  }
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
