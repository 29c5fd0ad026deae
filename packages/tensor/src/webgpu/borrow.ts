import type { Binding } from "./buffer-pool.js";
import type { Gpu } from "./gpu.js";
import { allocateParts, floatMatrix, type Matrix } from "./matrix.js";

/** Lends a matrix for the work that `use` records. Work runs in order, so its blocks are free at once. */
export function withScratch<T>({ pool }: Gpu, rows: number, columns: number, use: (scratch: Matrix) => T): T {
  const parts = allocateParts(pool, rows, 4 * columns, "result");
  try {
    return use(floatMatrix(rows, columns, parts));
  } finally {
    for (const { block } of parts) pool.release(block);
  }
}

/** The caller releases the block. */
export function uploadTable({ pool, commands }: Gpu, table: ArrayBufferView): Binding {
  const binding = { block: pool.acquire(table.byteLength, "upload"), offset: 0 };
  commands.upload(binding, table);
  return binding;
}

/** Lends a copy of `table` on the device for the work that `use` records. */
export function withTable<T>(gpu: Gpu, table: ArrayBufferView, use: (binding: Binding) => T): T {
  const binding = uploadTable(gpu, table);
  try {
    return use(binding);
  } finally {
    gpu.pool.release(binding.block);
  }
}
