import { ifTrained } from "../differentiable.js";
import type { Tensor1D, Tensor2D } from "../tf.js";
import { add, columnSum, mul, reshape, rowMean, sub } from "./algebra.js";
import type { Handle } from "./binding.js";
import { run } from "./eager.js";
import { withGradient } from "./with-gradient.js";

/** A layer norm when there is a bias, and an RMS norm otherwise. */
export function norm(x: Tensor2D, weight: Tensor1D, bias: Tensor1D | undefined, epsilon: number): Tensor2D {
  const runs = [-1, weight.size];
  const centred = (rows: Handle): Handle => (bias ? sub(rows, rowMean(rows)) : rows);
  const normalize = (input: Tensor2D): { unit: Handle; scale: Handle } => {
    const rows = centred(reshape(input, runs));
    const scale = run("Rsqrt", [add(rowMean(run("Square", [rows])), epsilon)]);
    return { unit: mul(rows, scale), scale };
  };
  return withGradient({
    inputs: { x, weight: ifTrained(weight), bias: ifTrained(bias) },
    forward() {
      const weighted = mul(normalize(x).unit, weight);
      return reshape(bias ? add(weighted, bias) : weighted, x.shape);
    },
    backward(dOut, saved) {
      const { unit, scale } = normalize(saved.x);
      const dRows = reshape(dOut, runs);
      const dUnit = mul(dRows, weight);
      const dx = mul(sub(centred(dUnit), mul(unit, rowMean(mul(dUnit, unit)))), scale);
      return {
        x: reshape(dx, x.shape),
        weight: saved.weight && columnSum(mul(dRows, unit)),
        bias: saved.bias && columnSum(dRows),
      };
    },
  });
}
