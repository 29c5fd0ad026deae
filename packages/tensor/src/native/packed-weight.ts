import type { FrozenWeight, Precision } from "../ops.js";
import { type StoredTensor, widen } from "../safetensors/stored-tensor.js";
import { addon, type PackedArguments } from "./addon.js";
import { arena } from "./storage.js";

const PANEL = 16;

/** A frozen weight in the panels that `native/kernels.h` describes. */
export interface PackedWeight extends FrozenWeight {
  packed: PackedArguments;
  rounded: boolean;
}

/** Packs chunk by chunk as the file is read, so no second copy of the weight ever exists. */
export async function packWeight(stored: StoredTensor, precision: Precision): Promise<PackedWeight> {
  const [outputs, inputs] = stored.shape as [number, number];
  const bf16 = stored.dtype === "BF16";
  const panelWords = PANEL * (bf16 ? Math.ceil(inputs / 2) : inputs);
  const size = Math.ceil(outputs / PANEL) * panelWords;
  const block = arena.allocate(size * 4);
  const words = new Uint32Array(block.slab.buffer, block.start, size).fill(0, size - panelWords);
  const weight: PackedWeight = {
    frozen: true,
    shape: [outputs, inputs],
    packed: [outputs, inputs, bf16, words],
    rounded: precision === "bf16",
    dispose() {
      if (weight.packed[3] !== words) return;
      weight.packed[3] = new Uint32Array();
      arena.release(block);
      arena.trim();
    },
  };
  try {
    let row = 0;
    for await (const chunk of stored.chunks()) {
      const bytes = stored.dtype === "F16" ? new Uint8Array(widen("F16", chunk).buffer) : chunk;
      const count = bytes.length / (inputs * (bf16 ? 2 : 4));
      addon().packRows(...weight.packed, row, count, bytes);
      row += count;
    }
    return weight;
  } catch (error) {
    weight.dispose();
    throw error;
  }
}
