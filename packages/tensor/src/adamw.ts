import { ops } from "./backend.js";
import type { AdamState } from "./ops.js";
import { type Tensor, tf, type Variable } from "./tf.js";

export interface AdamWOptions {
  weights: ReadonlyMap<string, Variable>;
  beta1?: number;
  beta2?: number;
  epsilon?: number;
  weightDecay?: number;
  /** Gradients whose joint norm is larger are scaled down to it. */
  maxGradNorm?: number;
}

/** `refused` names the first weight whose gradient was not finite. Nothing moved in that case. */
export type AdamWResult = { gradNorm: number; refused?: string };

const readable = new WeakSet<Variable>();

/** PyTorch's AdamW after its `clip_grad_norm_`. */
export class AdamW {
  /**
   * Both moments of each weight, as "first.NAME" and "second.NAME". These and `updates` are all that a checkpoint
   * needs.
   */
  readonly moments: Map<string, Variable> = new Map();
  updates = 0;
  readonly #options: Required<AdamWOptions>;

  /** Has every optimiser fetch these weights after moving them, so that `dataSync` can read them on a GPU too. */
  static keepReadable(weights: Iterable<Variable>): void {
    for (const weight of weights) readable.add(weight);
  }

  constructor(options: AdamWOptions) {
    const {
      weights,
      beta1 = 0.9,
      beta2 = 0.999,
      epsilon = 1e-8,
      weightDecay = 0,
      maxGradNorm = Infinity,
    } = options;
    this.#options = { weights, beta1, beta2, epsilon, weightDecay, maxGradNorm };
    for (const [name, { shape }] of weights) {
      tf.tidy(() => {
        const zeros = tf.zeros(shape);
        this.moments
          .set(`first.${name}`, tf.variable(zeros, false))
          .set(`second.${name}`, tf.variable(zeros, false));
      });
    }
  }

  /** Moves each weight that has a gradient. The gradients stay the caller's. */
  async step(gradients: ReadonlyMap<string, Tensor>, learningRate: number): Promise<AdamWResult> {
    const { weights, beta1, beta2, epsilon, weightDecay, maxGradNorm } = this.#options;
    const squares = await ops().sumsOfSquares([...gradients.values()]);
    const gradNorm = Math.sqrt(squares.reduce((sum, square) => sum + square, 0));
    if (!Number.isFinite(gradNorm)) {
      return {
        gradNorm,
        refused: [...gradients.keys()][squares.findIndex((square) => !Number.isFinite(square))],
      };
    }

    this.updates++;
    const step = {
      gradientScale: Math.min(1, maxGradNorm / (gradNorm + 1e-6)),
      beta1,
      beta2,
      epsilon,
      keep: 1 - learningRate * weightDecay,
      stepSize: learningRate / (1 - beta1 ** this.updates),
      secondCorrection: (1 - beta2 ** this.updates) ** -0.5,
    };
    for (const [name, gradient] of gradients) {
      const state = [
        weights.get(name),
        this.moments.get(`first.${name}`),
        this.moments.get(`second.${name}`),
      ];
      const next = ops().adam(state as Tensor[] as AdamState, gradient, step);
      for (const [i, tensor] of next.entries()) state[i]?.assign(tensor);
      tf.dispose(next);
    }
    await Promise.all(Array.from(weights.values(), (weight) => readable.has(weight) && weight.data()));
    return { gradNorm };
  }

  dispose(): void {
    tf.dispose([...this.moments.values()]);
  }
}
