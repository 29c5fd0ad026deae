import { sum } from "@proj/core";
import type { Tensor, Tensor1D, Tensor2D, Weight } from "@proj/tensor";
import { Joint, type Placed } from "./joint.js";
import type { LinearModule } from "./linear-module.js";
import type { Linear, StageWeights } from "./stage.js";

/** Linear layers with one input, which are computed as one. Their frozen weights are loaded as one, under `path`. */
export interface JointModule {
  path: string;
  parts: LinearModule[];
}

/** One linear layer whose result is the parts' results side by side. Its joints are added to the stage's. */
export function joinLinears(
  { get, joints }: StageWeights,
  { path, parts }: JointModule,
  loraScale: number,
): Linear {
  const outputsOf = (some: LinearModule[]): number => sum(some.map((part) => part.outputs));
  const [outputs, inputs] = [outputsOf(parts), (parts[0] as LinearModule).inputs];
  /** The parts that have a tensor of this kind, with their outputs. */
  const having = (kind: string) =>
    parts.flatMap((part, i) => {
      const [name, first] = [`${part.path}.${kind}`, outputsOf(parts.slice(0, i))];
      const tensor = get<Tensor | undefined>(name);
      return tensor ? { name, tensor, first, end: first + part.outputs } : [];
    });
  function join<T>(shape: number[], placed: Placed[]): T {
    const joint = new Joint(placed, shape);
    joints.push(joint);
    return joint.tensor as T;
  }

  const [weights, biases, downs, ups] = [
    having("weight"),
    having("bias"),
    having("lora_down"),
    having("lora_up"),
  ];
  const linear: Linear = {
    weight:
      get<Weight | undefined>(`${path}.weight`) ??
      join(
        [outputs, inputs],
        weights.map((part) => ({ ...part, top: part.first, left: 0 })),
      ),
  };
  if (biases.length > 0)
    linear.bias = join<Tensor1D>(
      [outputs],
      biases.map((part) => ({ ...part, top: 0, left: part.first })),
    );
  if (ups.length === 0) return linear;

  const rank = ups[0]?.tensor.shape[0] as number;
  const ranks = ups.length * rank;
  linear.lora = {
    down: join<Tensor2D>(
      [inputs, ranks],
      downs.map((part, i) => ({ ...part, top: 0, left: i * rank })),
    ),
    up: join<Tensor2D>(
      [ranks, outputs],
      ups.map((part, i) => ({ ...part, top: i * rank, left: part.first })),
    ),
    scale: loraScale,
    bands: Int32Array.from(ups.flatMap(({ first, end }) => [first, end])),
  };
  return linear;
}
