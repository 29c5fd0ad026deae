import type { TensorInfo } from "@tensorflow/tfjs-core";
import { differentiable, differentiableParts } from "../differentiable.js";
import {
  type AdamState,
  type AdamStep,
  type GateCurve,
  type HeadLayout,
  type Heads,
  headWidths,
} from "../ops.js";
import type { Tensor, Tensor2D } from "../tf.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import {
  ADAM,
  ADD,
  GATE,
  GATE_BACKWARD,
  GELU,
  GELU_BACKWARD,
  multiply,
  ROTATE,
  splitHeads,
} from "./kernels/elementwise.js";
import { eachSpan } from "./matrix.js";

/** Runs a kernel once for each value of the first of these tensors, which have equally many rows. */
function runOver(
  { storage, commands }: Gpu,
  kernel: Kernel,
  tensors: Record<string, TensorInfo | undefined>,
  args?: Record<string, number>,
): void {
  const { shape } = Object.values(tensors)[0] as TensorInfo;
  const matrices = Object.entries(tensors).map(([name, tensor]) => [name, tensor && storage.matrix(tensor)]);
  eachSpan(Object.fromEntries(matrices), (buffers, rows) =>
    commands.run(kernel, rows * (shape.at(-1) ?? 1), buffers, args),
  );
}

/** Gives all that a kernel writes, in its first input's shape. */
function map<T extends Tensor[] = [Tensor2D]>(
  gpu: Gpu,
  kernel: Kernel,
  inputs: Record<string, TensorInfo>,
  args?: Record<string, number>,
): T {
  const { shape } = Object.values(inputs)[0] as TensorInfo;
  const outputs = Object.keys(kernel.writes).map((name) => [name, gpu.storage.empty(shape)] as const);
  runOver(gpu, kernel, { ...inputs, ...Object.fromEntries(outputs) }, args);
  return outputs.map(([, tensor]): Tensor => tensor) as T;
}

export function add(gpu: Gpu, a: TensorInfo, b: TensorInfo): Tensor {
  return map(gpu, ADD, { a, b })[0];
}

export function multiplyValues(gpu: Gpu, a: Tensor2D, b: Tensor2D | number, addend?: Tensor2D): Tensor2D {
  const isNumber = typeof b === "number";
  const inputs = { a, ...(!isNumber && { b }), ...(addend && { addend }) };
  return map(gpu, multiply(!isNumber, addend !== undefined), inputs, { factor: isNumber ? b : 1 })[0];
}

export function gate(gpu: Gpu, x: Tensor2D, [slope, cubic]: GateCurve): Tensor2D {
  const width = x.shape[1] / 2;
  return differentiable({
    inputs: () => ({ x }),
    forward() {
      const out = gpu.storage.empty([x.shape[0], width]);
      runOver(gpu, GATE, { out, x }, { width, slope, cubic });
      return out;
    },
    backward(dOut, saved) {
      const dx = gpu.storage.empty(x.shape);
      runOver(gpu, GATE_BACKWARD, { dOut, x: saved.x, dx }, { width, slope, cubic });
      return { x: dx };
    },
  });
}

export function split(gpu: Gpu, x: Tensor2D, layout: HeadLayout): Heads {
  const { headSize, angles } = layout;
  const widths = headWidths(layout);
  const args = { queries: widths[0], keys: widths[1], headSize, turns: Number(angles !== undefined) };
  const move = (backward: boolean, joined: Tensor2D, [query, key, value]: Heads): void =>
    runOver(gpu, splitHeads(backward), { joined, query, key, value, angles }, args);
  return differentiableParts(x, {
    forward() {
      const parts = widths.map((width) => gpu.storage.empty([x.shape[0], width])) as Heads;
      move(false, x, parts);
      return parts;
    },
    backward(dParts) {
      const dx = gpu.storage.empty(x.shape);
      move(true, dx, dParts);
      return dx;
    },
  });
}

export function gelu(gpu: Gpu, x: Tensor2D): Tensor2D {
  return differentiable({
    inputs: () => ({ x }),
    forward: () => map(gpu, GELU, { x })[0],
    backward: (dOut, saved) => ({ x: map(gpu, GELU_BACKWARD, { ...saved, dOut })[0] }),
  });
}

export function rotate(gpu: Gpu, x: Tensor2D, angles: Tensor2D): Tensor2D {
  const turn = (input: Tensor2D, sign: number): Tensor2D =>
    map(gpu, ROTATE, { x: input, angles }, { width: x.shape[1], headSize: angles.shape[1], sign })[0];
  return differentiable({
    inputs: () => ({ x }),
    forward: () => turn(x, 1),
    backward: (dOut) => ({ x: turn(dOut, -1) }),
  });
}

export function adam(
  gpu: Gpu,
  [weight, first, second]: AdamState,
  gradient: Tensor,
  step: AdamStep,
): AdamState {
  const args = { ...step, firstRate: 1 - step.beta1, secondRate: 1 - step.beta2 };
  return map<AdamState>(gpu, ADAM, { weight, first, second, gradient }, args);
}
