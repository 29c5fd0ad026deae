import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor, type Tensor2D, tf } from "../tf.js";
import { differentiable, ifTrained } from "./differentiable.js";
import { product, sumRows, weightProduct } from "./products.js";

/** The tensors of a projection that can have a gradient. A frozen weight is not among them. */
export type Projected = { x: Tensor2D; weight?: Tensor2D; down?: Tensor2D; up?: Tensor2D };

export function projected(x: Tensor2D, weight: Weight, lora?: LowRank): Projected {
  return { x, weight: "frozen" in weight ? undefined : weight, down: lora?.down, up: lora?.up };
}

export function project(x: Tensor2D, weight: Weight, lora?: LowRank, start?: Tensor): Tensor2D {
  const y = weightProduct(x, weight, "forward", start);
  if (!lora) return y;
  const thin = product(x, lora.down, { scale: lora.scale });
  product(thin, lora.up, {}, y);
  thin.dispose();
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
