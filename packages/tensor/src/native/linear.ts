import { differentiable, ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor, type Tensor2D, tf } from "../tf.js";
import { addon } from "./addon.js";
import { product, sumRows, weightProduct } from "./products.js";
import { floats } from "./storage.js";

/** Serves every layer of a pass. A tensor for it would cost more than a decoded token's two small products. */
let thinScratch = new Float32Array();

export function project(x: Tensor2D, weight: Weight, lora?: LowRank, start?: Tensor): Tensor2D {
  const y = weightProduct(x, weight, "forward", start);
  if (!lora) return y;
  const [rows, inputs] = x.shape;
  const [rank, outputs] = lora.up.shape;
  if (thinScratch.length !== rows * rank) thinScratch = new Float32Array(rows * rank);
  const out = floats(y);
  addon().denseProduct(
    rows,
    rank,
    inputs,
    lora.scale,
    floats(x),
    false,
    floats(lora.down),
    false,
    undefined,
    thinScratch,
  );
  addon().denseProduct(rows, outputs, rank, 1, thinScratch, false, floats(lora.up), false, out, out);
  return y;
}

export function projectBackward(dOut: Tensor2D, x: Tensor2D, weight: Weight, lora?: LowRank): Projected {
  const gradients = {
    x: weightProduct(dOut, weight, "backward"),
    weight: "frozen" in weight ? undefined : product(dOut, x, { transposeLeft: true }),
  };
  if (!lora) return gradients;
  const thin = product(x, lora.down, { scale: lora.scale });
  const dThin = product(dOut, lora.up, { transposeRight: true, scale: lora.scale });
  product(dThin, lora.down, { transposeRight: true }, gradients.x);
  const down = product(x, dThin, { transposeLeft: true });
  const up = product(thin, dOut, { transposeLeft: true });
  tf.dispose([thin, dThin]);
  return { ...gradients, down, up };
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
