import { differentiable } from "../differentiable.js";
import type { Tensor, Tensor2D } from "../tf.js";
import type { Handle } from "./binding.js";
import { compute, scope, toTensor } from "./eager.js";

export type Gradients<Inputs> = { [name in keyof Inputs]?: Handle };

/** `differentiable`, for a forward and a backward pass that are written in TensorFlow's own ops. */
export function withGradient<I extends Record<string, Tensor | undefined>>(op: {
  inputs: I;
  known?: Tensor2D;
  forward: () => Handle;
  backward: (dOut: Tensor2D, saved: I) => Gradients<I>;
}): Tensor2D {
  return differentiable({
    inputs: () => op.inputs,
    known: op.known,
    forward: () => compute(op.forward),
    backward: (dOut, saved) =>
      scope(() => {
        const gradients = Object.entries<Handle | undefined>(op.backward(dOut, saved));
        const tensors = gradients.map(([name, gradient]) => [name, gradient && toTensor(gradient)]);
        return Object.fromEntries(tensors);
      }),
  });
}
