import { ops, type Tensor, type Tensor2D, tf, type Variable } from "@proj/tensor";
import { watchWeights } from "./watch-weights.js";

/** A tensor, and where its first value lies in a larger one. A vector counts as one row. */
export interface Placed {
  name: string;
  tensor: Tensor;
  top: number;
  left: number;
}

function commonDivisor(a: number, b: number): number {
  return b === 0 ? a : commonDivisor(b, a % b);
}

/**
 * A copy of several tensors in one, with zeros between them, so that one product can do the work of several. Training
 * changes the parts, and the copy follows. Both are cut into runs of one length, so that `gatherRows` moves the values.
 */
export class Joint {
  readonly tensor: Tensor;
  readonly #run: number;
  /** For each part, which of the joint's runs are its own. */
  readonly #places: Int32Array[];
  /**
   * For each of the joint's runs, where it is copied from: 0 is the run of zeros, and the parts' runs follow from 1,
   * in order.
   */
  readonly #sources: Int32Array;
  readonly #zeros: Tensor;
  #isCurrent: () => boolean;

  constructor(
    readonly parts: readonly Placed[],
    readonly shape: number[],
    /** Is added to every value, as Gemma adds 1 to the weights of its norms. */
    readonly offset: number = 0,
  ) {
    const columns = shape.at(-1) as number;
    const widthOf = (tensor: Tensor): number => tensor.shape.at(-1) as number;
    const run = parts.flatMap(({ tensor, left }) => [widthOf(tensor), left]).reduce(commonDivisor, columns);
    this.#run = run;
    this.#places = parts.map(({ tensor, top, left }) => {
      const perRow = widthOf(tensor) / run;
      const place = (_: number, i: number): number =>
        ((top + Math.floor(i / perRow)) * columns + left) / run + (i % perRow);
      return new Int32Array(tensor.size / run).map(place);
    });
    this.#sources = new Int32Array(tf.util.sizeFromShape(shape) / run);
    let next = 1;
    for (const places of this.#places) for (const place of places) this.#sources[place] = next++;
    this.#zeros = tf.zeros([run]);
    const isTrained = parts.some(({ tensor }) => tensor instanceof tf.Variable);
    this.tensor = tf.tidy(() => (isTrained ? tf.variable(this.#join(), false) : this.#join()));
    this.#isCurrent = this.#watch();
  }

  /** Copies the parts again if any was assigned to. */
  refresh(): void {
    if (this.#isCurrent()) return;
    tf.tidy(() => (this.tensor as Variable).assign(this.#join()));
    this.#isCurrent = this.#watch();
  }

  /** The parts' gradients, by their names. Call it inside `tidy`. */
  split(gradient: Tensor): [string, Tensor][] {
    const runs = [this.#inRuns(gradient)];
    return this.parts.map(({ name, tensor }, i) => [
      name,
      tf.reshape(ops().gatherRows(runs, this.#places[i] as Int32Array), tensor.shape),
    ]);
  }

  dispose(): void {
    tf.dispose([this.tensor, this.#zeros]);
  }

  #inRuns(tensor: Tensor): Tensor2D {
    return tf.reshape(tensor, [tensor.size / this.#run, this.#run]);
  }

  #join(): Tensor {
    const runs = [this.#zeros, ...this.parts.map(({ tensor }) => tensor)].map((tensor) =>
      this.#inRuns(tensor),
    );
    const joined = tf.reshape(ops().gatherRows(runs, this.#sources), this.shape);
    return this.offset === 0 ? joined : tf.add(joined, tf.fill(this.shape, this.offset));
  }

  #watch(): () => boolean {
    return watchWeights(this.parts.map(({ tensor }) => tensor as Variable));
  }
}
