import { differentiableMultiply } from "../differentiable.js";
import { type Ops, SILU, TANH_GELU } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { attentionOn } from "./attention.js";
import { adam, gate, gelu, multiplyValues, rotate, split } from "./elementwise.js";
import { freeze } from "./frozen-weight.js";
import type { Gpu } from "./gpu.js";
import { linear } from "./linear.js";
import { norm } from "./norm.js";
import { appendToEach, embed, gatherRows, reserveRows } from "./rows.js";
import { sumsOfSquares } from "./sums-of-squares.js";
import { draw, scoreTokens } from "./vocabulary.js";

/** The fused ops on our WGSL kernels, each with a gradient of its own. */
export function webgpuOps(gpu: Gpu): Ops {
  const on =
    <A extends unknown[], R>(op: (gpu: Gpu, ...args: A) => R) =>
    (...args: A): R =>
      op(gpu, ...args);
  return {
    traffic: () => ({ ...gpu.commands.traffic }),
    freeze: on(freeze),
    embed: on(embed),
    linear: on(linear),
    rmsNorm: (x, weight, epsilon) => norm(gpu, x, weight, undefined, epsilon),
    layerNorm: on(norm),
    rotate: on(rotate),
    splitHeads: on(split),
    attention: attentionOn(gpu),
    swiglu: (x) => gate(gpu, x, SILU),
    geglu: (x) => gate(gpu, x, TANH_GELU),
    multiply: differentiableMultiply(on(multiplyValues)),
    gelu: on(gelu),
    scoreTokens: on(scoreTokens),
    draw: on(draw),
    gatherRows: on(gatherRows),
    appendRows: (cache, rows) => appendToEach(gpu, [[cache, rows]])[0] as Tensor2D,
    appendToEach: on(appendToEach),
    reserveRows: on(reserveRows),
    sumsOfSquares: on(sumsOfSquares),
    adam: on(adam),
  };
}
