import type { FrozenWeight, Weight } from "../ops.js";
import { BYTES_PER_VALUE, type StoredTensor } from "../safetensors/stored-tensor.js";
import { roundUp } from "./buffer-pool.js";
import type { Gpu } from "./gpu.js";
import { allocateParts, from, type Matrix, rowBytes } from "./matrix.js";

interface DeviceWeight extends FrozenWeight {
  matrix?: Matrix;
}

export function weightMatrix({ storage }: Gpu, weight: Weight): Matrix {
  const matrix = "frozen" in weight ? (weight as DeviceWeight).matrix : storage.matrix(weight);
  if (matrix) return matrix;
  throw new Error("A weight was used after it was disposed of, or on another backend than its own.");
}

function padRows(chunk: Uint8Array, bytes: number, paddedBytes: number): Uint8Array {
  if (bytes === paddedBytes) return chunk;
  const padded = new Uint8Array((chunk.length / bytes) * paddedBytes);
  for (let row = 0; row * bytes < chunk.length; row++) {
    padded.set(chunk.subarray(row * bytes, (row + 1) * bytes), row * paddedBytes);
  }
  return padded;
}

async function uploadRows({ commands }: Gpu, stored: StoredTensor, matrix: Matrix): Promise<void> {
  const bytes = rowBytes(matrix);
  let top = 0;
  for await (const chunk of stored.chunks()) {
    const rows = padRows(chunk, matrix.columns * BYTES_PER_VALUE[matrix.dtype], bytes);
    const bottom = top + rows.length / bytes;
    for (const part of matrix.parts) {
      const [start, end] = [Math.max(top, part.first), Math.min(bottom, part.end)];
      if (start < end)
        commands.upload(from(matrix, start), rows.subarray((start - top) * bytes, (end - top) * bytes));
    }
    top = bottom;
  }
  // Until the device has taken the uploads, the driver keeps a copy of them all.
  await commands.finish();
}

/** Uploads chunk by chunk, in the checkpoint's own type: bf16 and f16 stay packed, two to a word. */
export async function freeze(gpu: Gpu, stored: StoredTensor): Promise<FrozenWeight> {
  const [rows, columns] = stored.shape as [number, number];
  const layout = { rows, columns, stride: roundUp(columns, 4), dtype: stored.dtype };
  const matrix = { ...layout, parts: allocateParts(gpu.pool, rows, rowBytes(layout), "weight") };
  const weight: DeviceWeight = {
    frozen: true,
    shape: [rows, columns],
    matrix,
    dispose() {
      for (const { block } of weight.matrix?.parts ?? []) gpu.pool.release(block);
      weight.matrix = undefined;
      gpu.commands.submit();
      gpu.pool.trim();
    },
  };
  try {
    await uploadRows(gpu, stored, matrix);
    return weight;
  } catch (error) {
    weight.dispose();
    throw error;
  }
}
