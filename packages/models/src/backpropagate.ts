import { type Tensor, type Tensor2D, tf } from "@proj/tensor";
import type { Stage } from "./weights/stage.js";

export type Gradients = Map<string, Tensor>;

/** Adds the gradients of a stage's weights to `sums`, and returns its input's. Call it inside `tidy`. */
export function backpropagate(
  { trained }: Stage,
  run: (input: Tensor2D) => Tensor2D,
  input: Tensor2D | undefined,
  dOutput: Tensor,
  sums: Gradients,
): Tensor {
  const sources = [...trained.values(), ...(input ? [input] : [])];
  const gradients = tf.grads(() => run(input as Tensor2D))(sources, dOutput);
  for (const [i, name] of [...trained.keys()].entries()) {
    const sum = sums.get(name);
    sums.set(name, tf.keep(sum ? tf.add(sum, gradients[i] as Tensor) : tf.clone(gradients[i] as Tensor)));
    sum?.dispose();
  }
  return gradients.at(-1) as Tensor;
}
