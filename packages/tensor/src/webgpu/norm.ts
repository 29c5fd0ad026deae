import { differentiable, ifTrained } from "../differentiable.js";
import type { Tensor1D, Tensor2D } from "../tf.js";
import { withScratch } from "./borrow.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import { normalize, normalizeBackward } from "./kernels/norm.js";
import { sumRows } from "./linear.js";
import { eachSpan, type Matrix, narrowed, whole } from "./matrix.js";

/** A layer norm when there is a bias, and an RMS norm otherwise. */
export function norm(
  gpu: Gpu,
  x: Tensor2D,
  weight: Tensor1D,
  bias: Tensor1D | undefined,
  epsilon: number,
): Tensor2D {
  const { storage, commands } = gpu;
  const width = weight.size;
  const run = (kernel: Kernel, matrices: Record<string, Matrix | undefined>): void => {
    const vectors = { weight: whole(storage.matrix(weight)), bias: bias && whole(storage.matrix(bias)) };
    eachSpan(matrices, (buffers, rows) =>
      commands.run(kernel, (rows * x.shape[1]) / width, { ...buffers, ...vectors }, { width, epsilon }),
    );
  };
  return differentiable({
    inputs: () => ({ x, weight: ifTrained(weight), bias: ifTrained(bias) }),
    forward: () => storage.filled(x.shape, (out) => run(normalize(!!bias), { x: storage.matrix(x), out })),
    backward(dOut, saved) {
      const given = { x: storage.matrix(saved.x), dOut: storage.matrix(dOut) };
      const dInput = (dWeightRows?: Matrix): Tensor2D =>
        storage.filled(x.shape, (dx) =>
          run(normalizeBackward(!!bias, !!dWeightRows), { ...given, dx, dWeightRows }),
        );
      const dBias = saved.bias && sumRows(gpu, given.dOut);
      if (!saved.weight) return { x: dInput(), bias: dBias };
      return withScratch(gpu, ...x.shape, (dWeightRows) => ({
        x: dInput(dWeightRows),
        weight: sumRows(gpu, narrowed(dWeightRows, width)),
        bias: dBias,
      }));
    },
  });
}
