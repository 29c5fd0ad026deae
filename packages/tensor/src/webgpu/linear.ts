import { differentiable, ifTrained, type Projected, projected } from "../differentiable.js";
import type { LinearOptions, LowRank, Weight } from "../ops.js";
import { type Tensor1D, type Tensor2D, tf } from "../tf.js";
import { withScratch, withTable } from "./borrow.js";
import { weightMatrix } from "./frozen-weight.js";
import type { Gpu } from "./gpu.js";
import { floatMatrix, type Matrix } from "./matrix.js";
import { multiply, type Product } from "./multiply.js";

function withProduct<T>(gpu: Gpu, shape: [number, number], product: Product, use: (result: Matrix) => T): T {
  return withScratch(gpu, ...shape, (result) => {
    multiply(gpu, result, product);
    return use(result);
  });
}

/** Computes `x * down * scale` into a scratch matrix, which is valid only inside `use`. */
function withThin<T>(gpu: Gpu, x: Matrix, { down, scale }: LowRank, use: (thin: Matrix) => T): T {
  return withProduct(gpu, [x.rows, down.shape[1]], { left: x, right: gpu.storage.matrix(down), scale }, use);
}

export function project(gpu: Gpu, out: Matrix, x: Tensor2D, weight: Weight, options: LinearOptions): void {
  const { storage } = gpu;
  const { bias, lora, residual } = options;
  const product: Product = {
    left: storage.matrix(x),
    right: weightMatrix(gpu, weight),
    transposeRight: true,
    bias: bias && storage.matrix(bias),
    addend: residual && storage.matrix(residual),
  };
  if (!lora) multiply(gpu, out, product);
  else {
    withThin(gpu, product.left, lora, (thin) =>
      multiply(gpu, out, { ...product, lowRank: { thin, wide: storage.matrix(lora.up) } }),
    );
  }
}

export function projectBackward(
  gpu: Gpu,
  dOut: Matrix,
  x: Tensor2D,
  weight: Weight,
  lora?: LowRank,
): Projected {
  const { storage } = gpu;
  const tensorOf = (shape: number[], product: Product): Tensor2D =>
    storage.filled(shape, (out) => multiply(gpu, out, product));
  const sumOverRows = (left: Matrix, right: Matrix): Tensor2D =>
    tensorOf([left.columns, right.columns], { left, right, transposeLeft: true });
  const input = storage.matrix(x);
  const throughWeight = { left: dOut, right: weightMatrix(gpu, weight) };
  const dWeight = "frozen" in weight ? undefined : sumOverRows(dOut, input);
  if (!lora) return { x: tensorOf(x.shape, throughWeight), weight: dWeight };

  const throughUp = { left: dOut, right: storage.matrix(lora.up), transposeRight: true, scale: lora.scale };
  return withProduct(gpu, [dOut.rows, lora.up.shape[0]], throughUp, (dThin) => ({
    x: tensorOf(x.shape, { ...throughWeight, lowRank: { thin: dThin, wide: storage.matrix(lora.down) } }),
    weight: dWeight,
    down: sumOverRows(input, dThin),
    up: withThin(gpu, input, lora, (thin) => sumOverRows(thin, dOut)),
  }));
}

/** The sum of a matrix's rows, as a row of ones times the matrix. */
export function sumRows(gpu: Gpu, matrix: Matrix): Tensor1D {
  return withTable(gpu, new Float32Array(matrix.rows).fill(1), (ones) => {
    const left = floatMatrix(1, matrix.rows, [{ ...ones, first: 0, end: 1 }]);
    return gpu.storage.filled<Tensor1D>([matrix.columns], (out) =>
      multiply(gpu, out, { left, right: matrix }),
    );
  });
}

export function linear(gpu: Gpu, x: Tensor2D, weight: Weight, options: LinearOptions = {}): Tensor2D {
  const { storage } = gpu;
  const { bias, lora, residual, known } = options;
  return differentiable({
    known,
    inputs: () => ({ ...projected(x, weight, lora), bias: ifTrained(bias), residual }),
    forward: () =>
      storage.filled([x.shape[0], weight.shape[0]], (out) => project(gpu, out, x, weight, options)),
    backward: (dOut, saved) => ({
      ...projectBackward(gpu, storage.matrix(dOut), saved.x, weight, lora),
      bias: saved.bias && sumRows(gpu, storage.matrix(dOut)),
      residual: residual && tf.clone(dOut),
    }),
  });
}
