import { ops, type Tensor2D, tf } from "@proj/tensor";
import { appendAndKeep } from "./append-and-keep.js";

/** Each layer's keys and values for the first `size` slots of a tree. */
export class KvCache {
  size = 0;
  readonly #layers: [keys?: Tensor2D, values?: Tensor2D][] = [];

  /** Stores the rows whose slots are new, which come last, and returns all of the layer's rows. */
  extend(layer: number, slots: Int32Array, key: Tensor2D, value: Tensor2D): [Tensor2D, Tensor2D] {
    const { gatherRows } = ops();
    const first = slots.findIndex((slot) => slot >= this.size);
    if (first >= 0) {
      const fresh = (rows: Tensor2D): Tensor2D =>
        first === 0
          ? rows
          : gatherRows(
              [rows],
              slots.subarray(first).map((_, i) => first + i),
            );
      const [keys, values] = this.#layers[layer] ?? [];
      this.#layers[layer] = appendAndKeep([
        [keys, fresh(key)],
        [values, fresh(value)],
      ]) as [Tensor2D, Tensor2D];
    }
    return this.#layers[layer] as [Tensor2D, Tensor2D];
  }

  /** Keeps only the rows of these slots, which become the first ones. Slots that it lacks are passed over. */
  keepOnly(slots: Int32Array): void {
    const { appendRows, gatherRows } = ops();
    const cached = slots.filter((slot) => slot < this.size);
    for (const layer of this.#layers) {
      for (const [i, rows] of (layer as Tensor2D[]).entries()) {
        layer[i] = tf.tidy(() => appendRows(undefined, gatherRows([rows], cached)));
        rows.dispose();
      }
    }
    this.size = cached.length;
  }

  clear(): void {
    tf.dispose(this.#layers.splice(0) as Tensor2D[][]);
    this.size = 0;
  }
}
