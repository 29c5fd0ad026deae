import { type Tensor, type Tensor2D, tf } from "@proj/tensor";
import type { Stage } from "./weights/stage.js";

export type Gradients = Map<string, Tensor>;

/** Adds the gradients of a stage's weights to `sums`, and returns its input's. Call it inside `tidy`. */
export function backpropagate(
  { trained, joints = [] }: Stage,
  run: (input: Tensor2D) => Tensor2D,
  input: Tensor2D | undefined,
  dOutput: Tensor,
  sums: Gradients,
): Tensor {
  for (const joint of joints) joint.refresh();
  const joined = joints.filter(({ tensor }) => tensor instanceof tf.Variable);
  const joinedNames = new Set(joined.flatMap(({ parts }) => parts.map(({ name }) => name)));
  const own = [...trained].filter(([name]) => !joinedNames.has(name));
  const sources = [
    ...own.map(([, weight]) => weight),
    ...joined.map(({ tensor }) => tensor),
    ...(input ? [input] : []),
  ];
  const gradients = tf.grads(() => run(input as Tensor2D))(sources, dOutput);
  const byName = new Map([
    ...own.map(([name], i) => [name, gradients[i] as Tensor] as const),
    ...joined.flatMap((joint, i) => joint.split(gradients[own.length + i] as Tensor)),
  ]);
  for (const [name, gradient] of byName) {
    const sum = sums.get(name);
    sums.set(name, tf.keep(sum ? tf.add(sum, gradient) : tf.clone(gradient)));
    sum?.dispose();
  }
  return gradients.at(-1) as Tensor;
}
