import { differentiable, differentiableMultiply, differentiableParts, ifTrained } from "../differentiable.js";
import { type AdamState, type GateCurve, type Heads, headWidths, type Ops, SILU, TANH_GELU } from "../ops.js";
import type { Tensor1D, Tensor2D } from "../tf.js";
import { type AttentionArguments, addon, type NormArguments } from "./addon.js";
import { filled } from "./filled.js";
import { linear } from "./linear.js";
import { packWeight } from "./packed-weight.js";
import { sumRows } from "./products.js";
import { appendRows, embed, gatherRows } from "./rows.js";
import { arena, empty, floats } from "./storage.js";
import { draw, scoreTokens } from "./vocabulary.js";

/** A layer norm when there is a bias, and an RMS norm otherwise. */
function norm(x: Tensor2D, weight: Tensor1D, bias: Tensor1D | undefined, epsilon: number): Tensor2D {
  const width = weight.size;
  const over = (input: Tensor2D): NormArguments => {
    return [input.size / width, width, epsilon, bias !== undefined, floats(input), floats(weight)];
  };
  return differentiable({
    inputs: () => ({ x, weight: ifTrained(weight), bias: ifTrained(bias) }),
    forward: () => filled(x.shape, (out) => addon().normalize(...over(x), bias && floats(bias), out)),
    backward(dOut, saved) {
      const dWeightRows = saved.weight && empty(x.shape);
      const dx = filled(x.shape, (out) =>
        addon().normalizeBackward(...over(saved.x), floats(dOut), out, dWeightRows && floats(dWeightRows)),
      );
      const dWeight = dWeightRows && sumRows(dWeightRows, width);
      dWeightRows?.dispose();
      return { x: dx, weight: dWeight, bias: saved.bias && sumRows(dOut, width) };
    },
  });
}

function gate(x: Tensor2D, [slope, cubic]: GateCurve): Tensor2D {
  const [rows, width] = [x.shape[0], x.shape[1] / 2];
  return differentiable({
    inputs: () => ({ x }),
    forward: () => filled([rows, width], (out) => addon().gate(rows, width, slope, cubic, floats(x), out)),
    backward: (dOut, saved) => ({
      x: filled(x.shape, (dx) =>
        addon().gateBackward(rows, width, slope, cubic, floats(saved.x), floats(dOut), dx),
      ),
    }),
  });
}

/** The fused ops on the addon's kernels, each with a gradient of its own. */
export const nativeOps: Ops = {
  anticipate: (bytes) => arena.anticipate(bytes),
  freeze: packWeight,
  embed,
  linear,
  scoreTokens,
  draw,
  gatherRows,
  appendRows,

  rmsNorm: (x, weight, epsilon) => norm(x, weight, undefined, epsilon),
  layerNorm: norm,

  rotate(x, angles) {
    const [rows, headSize] = angles.shape;
    const turn = (input: Tensor2D, sign: number): Tensor2D =>
      filled(x.shape, (out) =>
        addon().rotate(rows, x.shape[1] / headSize, headSize / 2, sign, floats(input), floats(angles), out),
      );
    return differentiable({
      inputs: () => ({ x }),
      forward: () => turn(x, 1),
      backward: (dOut) => ({ x: turn(dOut, -1) }),
    });
  },

  attention(
    query,
    key,
    value,
    { headSize, slots, parents, known, scale = headSize ** -0.5, window = parents.length },
  ) {
    const inputs = { query, key, value };
    const over = (given: typeof inputs): AttentionArguments => [
      query.shape[0],
      key.shape[0],
      query.shape[1] / headSize,
      key.shape[1] / headSize,
      headSize,
      window,
      scale,
      slots,
      parents,
      floats(given.query),
      floats(given.key),
      floats(given.value),
    ];
    return differentiable({
      inputs: () => inputs,
      known,
      forward: () => filled(query.shape, (out) => addon().attend(...over(inputs), out)),
      backward(dOut, saved) {
        const d = { query: empty(query.shape), key: empty(key.shape), value: empty(value.shape) };
        addon().attendBackward(...over(saved), floats(dOut), floats(d.query), floats(d.key), floats(d.value));
        return d;
      },
    });
  },

  splitHeads(x, layout) {
    const { heads, keyHeads, headSize, angles } = layout;
    const move = (backward: boolean, joined: Float32Array, parts: Heads): void =>
      addon().splitHeads(
        x.shape[0],
        heads,
        keyHeads,
        headSize / 2,
        backward,
        angles && floats(angles),
        joined,
        ...parts.map(floats),
      );
    return differentiableParts(x, {
      forward() {
        const parts = headWidths(layout).map((width) => empty([x.shape[0], width])) as Heads;
        move(false, floats(x), parts);
        return parts;
      },
      backward: (dParts) => filled(x.shape, (dx) => move(true, dx, dParts)),
    });
  },

  swiglu: (x) => gate(x, SILU),
  geglu: (x) => gate(x, TANH_GELU),

  multiply: differentiableMultiply((a, b, addend) => {
    const [values, factor] = typeof b === "number" ? [undefined, b] : [floats(b), 1];
    return filled(a.shape, (out) =>
      addon().multiply(floats(a), values, factor, addend && floats(addend), out),
    );
  }),

  gelu: (x) =>
    differentiable({
      inputs: () => ({ x }),
      forward: () => filled(x.shape, (out) => addon().gelu(floats(x), undefined, out)),
      backward: (dOut, saved) => ({
        x: filled(x.shape, (out) => addon().gelu(floats(saved.x), floats(dOut), out)),
      }),
    }),

  async sumsOfSquares(tensors) {
    const sums = new Float64Array(tensors.length);
    addon().sumsOfSquares(tensors.map(floats), sums);
    return [...sums];
  },

  adam(state, gradient, { gradientScale, beta1, beta2, epsilon, keep, stepSize, secondCorrection }) {
    const next = state.map((tensor) => empty(tensor.shape)) as AdamState;
    const arrays = [...state, ...next].map(floats);
    addon().adam(
      gradientScale,
      1 - beta1,
      1 - beta2,
      epsilon,
      keep,
      stepSize,
      secondCorrection,
      floats(gradient),
      ...arrays,
    );
    return next;
  },
};
