import { differentiableMultiply, differentiableParts } from "../differentiable.js";
import { type AdamState, type GateCurve, type Heads, headWidths, type Ops, SILU, TANH_GELU } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { add, concat, gather, mul, reshape, scatter, slice, sub } from "./algebra.js";
import { attention } from "./attention.js";
import type { Handle } from "./binding.js";
import { freeze, weightRows } from "./device-weight.js";
import { compute, download, run, scope, toTensor, type Value } from "./eager.js";
import { linear } from "./linear.js";
import { norm } from "./norm.js";
import { draw, scoreTokens } from "./vocabulary.js";
import { withGradient } from "./with-gradient.js";

/** Turns each head's pairs by the angles, or back by them. The halves of a head are axis 2. */
function turn(x: Value, angles: Tensor2D, direction: "forward" | "backward"): Handle {
  const [rows, headSize] = angles.shape;
  const halves = reshape(x, [rows, -1, 2, headSize / 2]);
  const both = reshape(angles, [rows, 1, 2, headSize / 2]);
  const [cos, sin] = [slice(both, 2, 0, 1), slice(both, 2, 1, 2)];
  const across = mul(run("ReverseV2", [halves, [2]]), concat([run("Neg", [sin]), sin], 2));
  return reshape((direction === "forward" ? add : sub)(mul(halves, cos), across), x.shape);
}

function halvesOf(x: Tensor2D): [Value, Value] {
  const [, width] = x.shape;
  return [slice(x, 1, 0, width / 2), slice(x, 1, width / 2, width)];
}

function gated(x: Tensor2D, [slope, cubic]: GateCurve): Tensor2D {
  /** `slope * gate + times * cubic * gate ** 3`. SiLU needs no op for it. */
  const curved = (gate: Value, times: number): Value =>
    cubic === 0 && slope === 1 ? gate : mul(gate, add(mul(run("Square", [gate]), times * cubic), slope));
  return withGradient({
    inputs: { x },
    forward() {
      const [gate, up] = halvesOf(x);
      return mul(mul(gate, run("Sigmoid", [curved(gate, 1)])), up);
    },
    backward(dOut, saved) {
      const [gate, up] = halvesOf(saved.x);
      const sigmoid = run("Sigmoid", [curved(gate, 1)]);
      const steepness = add(sigmoid, run("SigmoidGrad", [sigmoid, curved(gate, 3)]));
      return { x: concat([mul(mul(dOut, up), steepness), mul(dOut, mul(gate, sigmoid))], 1) };
    },
  });
}

/** The standard normal distribution function. */
function normalCdf(x: Tensor2D): Handle {
  return mul(run("Erfc", [mul(x, -Math.SQRT1_2)]), 0.5);
}

/** The fused ops in TensorFlow's own, each with a gradient of its own. Only `draw` and `sumsOfSquares` read back. */
export const tensorflowOps: Ops = {
  freeze,
  linear,
  attention,
  scoreTokens,
  draw,

  rmsNorm: (x, weight, epsilon) => norm(x, weight, undefined, epsilon),
  layerNorm: norm,

  embed: (table, tokens) =>
    "frozen" in table ? compute(() => weightRows(table, tokens)) : tensorflowOps.gatherRows([table], tokens),

  rotate: (x, angles) =>
    withGradient({
      inputs: { x },
      forward: () => turn(x, angles, "forward"),
      backward: (dOut) => ({ x: turn(dOut, angles, "backward") }),
    }),

  splitHeads(x, layout) {
    const { angles } = layout;
    const [queries, keys] = headWidths(layout);
    const placed = (part: Value, i: number, direction: "forward" | "backward"): Handle =>
      angles && i < 2 ? turn(part, angles, direction) : reshape(part, part.shape);
    const ends = [queries, queries + keys, queries + 2 * keys];
    return differentiableParts(x, {
      forward: () =>
        ends.map((end, i) =>
          compute(() => placed(slice(x, 1, ends[i - 1] ?? 0, end), i, "forward")),
        ) as Heads,
      backward: (dParts) =>
        compute(() =>
          concat(
            dParts.map((dPart, i) => placed(dPart, i, "backward")),
            1,
          ),
        ),
    });
  },

  swiglu: (x) => gated(x, SILU),
  geglu: (x) => gated(x, TANH_GELU),

  multiply: differentiableMultiply((a, b, addend) =>
    compute(() => (addend ? add(mul(a, b), addend) : mul(a, b))),
  ),

  gelu: (x) =>
    withGradient({
      inputs: { x },
      forward: () => mul(x, normalCdf(x)),
      backward(dOut, saved) {
        const density = mul(run("Exp", [mul(run("Square", [saved.x]), -0.5)]), (2 * Math.PI) ** -0.5);
        return { x: mul(dOut, add(normalCdf(saved.x), mul(saved.x, density))) };
      },
    }),

  gatherRows: (parts, rows) =>
    withGradient({
      inputs: Object.fromEntries(parts.entries()),
      forward: () => gather(concat(parts, 0), rows),
      backward(dOut) {
        const count = parts.reduce((sum, part) => sum + part.shape[0], 0);
        const dAll = scatter(dOut, rows, count);
        let end = 0;
        const dParts = parts.map(({ shape }) => {
          end += shape[0];
          return run("Slice", [dAll, [end - shape[0], 0], shape]);
        });
        return Object.fromEntries(dParts.entries());
      },
    }),

  appendRows(cache, rows) {
    const joined = compute(() => concat(cache ? [cache, rows] : [rows], 0));
    cache?.dispose();
    return joined;
  },

  sumsOfSquares: async (tensors) =>
    scope(() => {
      if (tensors.length === 0) return [];
      const halves = tensors.map((tensor) => reshape(run("L2Loss", [tensor]), [1]));
      return Array.from(download(concat(halves, 0)), (half) => 2 * half);
    }),

  adam: ([weight, firstMoment, secondMoment], gradient, step) =>
    scope(() => {
      const scaled = mul(gradient, step.gradientScale);
      const first = add(mul(firstMoment, step.beta1), mul(scaled, 1 - step.beta1));
      const second = add(mul(secondMoment, step.beta2), mul(run("Square", [scaled]), 1 - step.beta2));
      const deviation = add(mul(run("Sqrt", [second]), step.secondCorrection), step.epsilon);
      const moved = sub(mul(weight, step.keep), run("RealDiv", [mul(first, step.stepSize), deviation]));
      return [moved, first, second].map((handle) => toTensor(handle)) as AdamState;
    }),
};
