import { ops, type Tensor2D, tf } from "@proj/tensor";
import { appendAndKeep } from "./append-and-keep.js";

/** What later tokens read in each layer, such as keys and values, for the first `size` slots of a tree. */
export class KvCache {
  size = 0;
  readonly #layers: Tensor2D[][] = [];

  /** Stores the rows whose slots are new, which come last, and returns all of the layer's rows. */
  extend<Rows extends Tensor2D[]>(layer: number, slots: Int32Array, tensors: Rows): Rows {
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
      const kept = this.#layers[layer];
      this.#layers[layer] = appendAndKeep(tensors.map((rows, i) => [kept?.[i], fresh(rows)]));
    }
    return this.#layers[layer] as Rows;
  }

  /** Keeps only the rows of these slots, which become the first ones. Slots that it lacks are passed over. */
  keepOnly(slots: Int32Array): void {
    const { appendRows, gatherRows } = ops();
    const cached = slots.filter((slot) => slot < this.size);
    for (const layer of this.#layers) {
      for (const [i, rows] of layer.entries()) {
        layer[i] = tf.tidy(() => appendRows(undefined, gatherRows([rows], cached)));
        rows.dispose();
      }
    }
    this.size = cached.length;
  }

  clear(): void {
    tf.dispose(this.#layers.splice(0));
    this.size = 0;
  }
}
