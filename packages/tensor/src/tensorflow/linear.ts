import { ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { add, columnSum, mul, product, reshape } from "./algebra.js";
import type { Handle } from "./binding.js";
import { weightProduct } from "./device-weight.js";
import type { Value } from "./eager.js";
import { type Gradients, withGradient } from "./with-gradient.js";

export function project(x: Value, weight: Weight, lora?: LowRank): Handle {
  const y = weightProduct(x, weight, "forward");
  return lora ? add(y, product(mul(product(x, lora.down), lora.scale), lora.up)) : y;
}

export function projectBackward(dOut: Value, x: Value, weight: Weight, lora?: LowRank): Gradients<Projected> {
  const dx = weightProduct(dOut, weight, "backward");
  const dWeight = "frozen" in weight ? undefined : product(dOut, x, "left");
  if (!lora) return { x: dx, weight: dWeight };
  const thin = mul(product(x, lora.down), lora.scale);
  const dThin = mul(product(dOut, lora.up, "right"), lora.scale);
  return {
    x: add(dx, product(dThin, lora.down, "right")),
    weight: dWeight,
    down: product(x, dThin, "left"),
    up: product(thin, dOut, "left"),
  };
}

export function linear(x: Tensor2D, weight: Weight, options: LinearOptions = {}): Tensor2D {
  const { bias, lora, residual, known } = options;
  return withGradient({
    inputs: { ...projected(x, weight, lora), bias: ifTrained(bias), residual },
    known,
    forward() {
      const y = project(x, weight, lora);
      const biased = bias ? add(y, bias) : y;
      return residual ? add(biased, residual) : biased;
    },
    backward: (dOut, saved) => ({
      ...projectBackward(dOut, saved.x, weight, lora),
      bias: saved.bias && columnSum(dOut),
      residual: residual && reshape(dOut, dOut.shape),
    }),
  });
}
