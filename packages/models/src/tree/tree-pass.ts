import { type Tensor2D, tf } from "@proj/tensor";
import type { DecoderConfig, LayerPass } from "../decoder/design.js";
import type { TokenTree } from "./token-tree.js";

/** Some slots of a tree, laid out for the layers. It owns its tensors. */
export class TreePass {
  readonly tokens: Int32Array;
  readonly #all: LayerPass;
  readonly #last: LayerPass;

  /** `wanted` are the slots whose output is needed. The pass sees the tree up to its highest slot, or `keys`. */
  constructor(
    readonly config: DecoderConfig,
    tree: TokenTree,
    readonly slots: Int32Array,
    readonly wanted: Int32Array,
    keys: number = tree.size,
  ) {
    const rowOf = new Map(Array.from(slots, (slot, row) => [slot, row]));
    const indices = wanted.map((slot) => rowOf.get(slot) as number);
    const everyRow = indices.length === slots.length && indices.every((row, i) => row === i);
    this.tokens = slots.map((slot) => tree.tokens[slot] as number);
    const rotations = new Set(config.layerDesigns.flatMap(({ mixer }) => mixer.core.frequencies ?? []));
    this.#all = {
      slots,
      angles: new Map(
        Array.from(rotations, (frequencies) => [frequencies, rotaryAngles(frequencies, tree, slots)]),
      ),
      parents: new Int32Array(tree.parents).subarray(0, keys),
    };
    this.#last = everyRow ? this.#all : { ...this.#all, wanted: { slots: wanted, indices } };
  }

  forLayer(layer: number): LayerPass {
    return layer === this.config.layers - 1 ? this.#last : this.#all;
  }

  dispose(): void {
    tf.dispose([...this.#all.angles.values()]);
  }
}

function rotaryAngles(frequencies: Float32Array, tree: TokenTree, slots: Int32Array): Tensor2D {
  const headSize = 2 * frequencies.length;
  const angles = new Float32Array(slots.length * headSize);
  slots.forEach((slot, row) => {
    frequencies.forEach((frequency, i) => {
      // Rounded as transformers rounds it. The exact angle would drift from theirs at far positions.
      const angle = Math.fround((tree.positions[slot] as number) * frequency);
      angles[row * headSize + i] = Math.cos(angle);
      angles[row * headSize + frequencies.length + i] = Math.sin(angle);
    });
  });
  return tf.tensor2d(angles, [slots.length, headSize]);
}
