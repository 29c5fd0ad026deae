import type { FrozenWeight, Precision } from "../ops.js";
import type { QuantizedTensor } from "../quantize.js";
import { type StoredTensor, withoutF16 } from "../safetensors/stored-tensor.js";
import { addon, type PackedArguments, STORAGE } from "./addon.js";
import { arena } from "./storage.js";

const PANEL = 48;

/** A frozen weight in the panels that `native/kernels.h` describes. */
export interface PackedWeight extends FrozenWeight {
  packed: PackedArguments;
  rounded: boolean;
}

/** Packs chunk by chunk as the file is read, so no second copy of the weight ever exists. */
export async function packWeight(
  stored: StoredTensor | QuantizedTensor,
  precision: Precision,
): Promise<PackedWeight> {
  const [outputs, inputs] = stored.shape as [number, number];
  const source = "words" in stored ? stored.words : stored;
  const storage = "words" in stored ? stored.format : stored.dtype === "BF16" ? "BF16" : "F32";
  const rowBytes = (source.shape[1] as number) * (storage === "BF16" ? 2 : 4);
  const panelWords = PANEL * Math.ceil(rowBytes / 4);
  const size = Math.ceil(outputs / PANEL) * panelWords;
  const block = arena.allocate(size * 4);
  addon().finish();
  const words = new Uint32Array(block.slab.buffer, block.start, size).fill(0, size - panelWords);
  const weight: PackedWeight = {
    frozen: true,
    shape: [outputs, inputs],
    packed: [outputs, inputs, STORAGE[storage], words],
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
    for await (const chunk of source.chunks()) {
      const bytes = withoutF16(source.dtype, chunk);
      addon().packRows(...weight.packed, row, bytes.length / rowBytes, bytes);
      row += bytes.length / rowBytes;
    }
    return weight;
  } catch (error) {
    weight.dispose();
    throw error;
  }
}
