import type { StoredTensor } from "./safetensors/stored-tensor.js";
import type { Tensor, Tensor1D, Tensor2D } from "./tf.js";

/** `fp32` is exact. `bf16` rounds the input of a frozen product, and still sums in fp32. */
export type Precision = "fp32" | "bf16";

/** A matrix that is never trained, in whatever form suits the backend that made it. */
export interface FrozenWeight {
  readonly frozen: true;
  readonly shape: readonly [outputs: number, inputs: number];
  dispose(): void;
}

export type Weight = FrozenWeight | Tensor2D;

/** Adds `scale * x * down * up`. These are the transposes of PEFT's A and B. */
export interface LowRank {
  down: Tensor2D;
  up: Tensor2D;
  scale: number;
  /**
   * Says that these are several adapters of equal rank, side by side: the first and the end of each one's outputs.
   * `up` is zero elsewhere, so a backend may skip the rest of it, and of its gradient.
   */
  bands?: Int32Array;
}

export interface HeadLayout {
  heads: number;
  keyHeads: number;
  headSize: number;
  /** With them, queries and keys are turned as by `rotate`. */
  angles?: Tensor2D;
}

export type Heads = [query: Tensor2D, key: Tensor2D, value: Tensor2D];

export function headWidths({
  heads,
  keyHeads,
  headSize,
}: HeadLayout): [query: number, key: number, value: number] {
  return [heads * headSize, keyHeads * headSize, keyHeads * headSize];
}

interface Known {
  /** The op's result from an earlier pass. A backend may return it, with the op's gradient attached. */
  known?: Tensor2D;
}

export interface LinearOptions extends Known {
  bias?: Tensor1D;
  lora?: LowRank;
  residual?: Tensor2D;
}

export interface AttentionOptions extends Known {
  headSize: number;
  /** The row of the keys at which each query sits. */
  slots: Int32Array;
  /** For each row of the keys, the row of the token before it, or -1. Parents come first. */
  parents: Int32Array;
  /** Multiplies the scores. By default it is one over the root of `headSize`. */
  scale?: number;
  /** A query sees only this many keys: its own, and its nearest ancestors. */
  window?: number;
}

export interface LogitOptions {
  temperature: number;
  lora?: LowRank;
  /**
   * Is added to the logits before the temperature. At -1e9 or lower it rules a token out, whose logit a backend then need
   * not compute. It has no gradient, and must outlive the backward pass.
   */
  offsets?: Tensor2D;
}

export interface ScoreOptions extends LogitOptions, Known {
  tokens: Int32Array;
}

export interface DrawOptions extends LogitOptions {
  /** For each draw, the row of `hidden` to draw from. Rows may repeat. */
  rows: Int32Array;
  /** For each draw, a number in [0, 1), or -1 for the likeliest token. */
  uniforms: Float64Array;
}

export interface Draw {
  token: number;
  logprob: number;
  entropy: number;
}

export interface AdamStep {
  gradientScale: number;
  beta1: number;
  beta2: number;
  epsilon: number;
  /** The share of the weight that decay leaves. */
  keep: number;
  /** The learning rate over the first moment's bias correction. */
  stepSize: number;
  /** One over the root of the second moment's bias correction. */
  secondCorrection: number;
}

/** A gate g lets `g * sigmoid(slope * g + cubic * g ** 3)` through. GELU's tanh form is that too, since 1 + tanh(u) = 2 sigmoid(2u). */
export type GateCurve = readonly [slope: number, cubic: number];
export const SILU: GateCurve = [1, 0];
export const TANH_GELU: GateCurve = [Math.sqrt(8 / Math.PI), 0.044715 * Math.sqrt(8 / Math.PI)];

export type Appending = [cache: Tensor2D | undefined, rows: Tensor2D];

export type AdamState = [weight: Tensor, firstMoment: Tensor, secondMoment: Tensor];

/** What has passed between the host and a device. */
export interface Traffic {
  dispatches: number;
  submissions: number;
  /** Each is a wait for all the work before it. */
  readBacks: number;
  /** Tensors, index tables and the kernels' arguments. */
  bytesUploaded: number;
  bytesRead: number;
}

/**
 * The fused ops in which a transformer spends its time. Activations are [tokens, width], with no
 * padding. `plain-ops.ts` defines each op, and every backend must agree with it. All but
 * `freeze`, `draw`, `appendRows` and the optimiser's two are differentiable. The caller owns results.
 */
export interface Ops {
  /** A hint that frozen weights of this size are about to be made. */
  anticipate?(bytes: number): void;
  /** Counts since the device was opened, from a backend that keeps them. */
  traffic?(): Traffic;
  /** The native backend keeps a quantised tensor as integers, and rounds the inputs of its products. Others widen it. */
  freeze(stored: StoredTensor, precision: Precision): Promise<FrozenWeight>;
  embed(table: Weight, tokens: Int32Array): Tensor2D;
  /** `x` times the weight's transpose, plus whatever the options add. */
  linear(x: Tensor2D, weight: Weight, options?: LinearOptions): Tensor2D;
  /** Normalises each run of `weight.size` columns, so it serves a whole row or each head. */
  rmsNorm(x: Tensor2D, weight: Tensor1D, epsilon: number): Tensor2D;
  layerNorm(x: Tensor2D, weight: Tensor1D, bias: Tensor1D, epsilon: number): Tensor2D;
  /** Rotary embedding. A row of `angles` is one head wide: the cosines, then the sines. */
  rotate(x: Tensor2D, angles: Tensor2D): Tensor2D;
  /** Cuts the result of a joint projection into its three parts. */
  splitHeads(x: Tensor2D, layout: HeadLayout): Heads;
  /** Each query attends to its slot and that slot's ancestors. The keys may be a whole KV cache. */
  attention(query: Tensor2D, key: Tensor2D, value: Tensor2D, options: AttentionOptions): Tensor2D;
  /** The first half of a row is the gates, and the second what they let through. */
  swiglu(gateAndUp: Tensor2D): Tensor2D;
  /** The same with GELU's tanh form in place of SiLU. */
  geglu(gateAndUp: Tensor2D): Tensor2D;
  gelu(x: Tensor2D): Tensor2D;
  /** `a * b + addend`, value by value. The tensors have one shape. */
  multiply(a: Tensor2D, b: Tensor2D | number, addend?: Tensor2D): Tensor2D;
  /** For each row, its token's log-probability and the entropy of its softmax: [rows, 2]. */
  scoreTokens(hidden: Tensor2D, head: Weight, options: ScoreOptions): Tensor2D;
  /** Samples by inverse distribution function, so all randomness is the caller's. */
  draw(hidden: Tensor2D, head: Weight, options: DrawOptions): Promise<Draw[]>;
  /** Picks rows from the parts laid end to end. */
  gatherRows(parts: readonly Tensor2D[], rows: Int32Array): Tensor2D;
  /** Concatenates, and disposes of `cache`, whose memory the result may take over. */
  appendRows(cache: Tensor2D | undefined, rows: Tensor2D): Tensor2D;
  /** `appendRows` for each pair. Only a backend on which a launch costs more than a small copy has this. */
  appendToEach?(pairs: readonly Appending[]): Tensor2D[];
  /**
   * A tensor of no rows, which `appendRows` can grow to `rows` in place. Only a backend on which
   * keeping many small tensors costs more than copying them has this.
   */
  reserveRows?(rows: number, width: number): Tensor2D;
  sumsOfSquares(tensors: readonly Tensor[]): Promise<number[]>;
  adam(state: AdamState, gradient: Tensor, step: AdamStep): AdamState;
}
