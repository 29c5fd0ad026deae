import { differentiable, projected } from "../differentiable.js";
import type { Draw, DrawOptions, LogitOptions, ScoreOptions, Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { withScratch, withTable } from "./borrow.js";
import type { Binding } from "./buffer-pool.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import {
  CHUNK,
  DRAW,
  SCORE,
  SCORE_BACKWARD,
  SUMMARIZE_CHUNKS,
  SUMMARIZE_ROWS,
  SUMMARY_WIDTH,
} from "./kernels/softmax.js";
import { project, projectBackward } from "./linear.js";
import { type Matrix, whole } from "./matrix.js";

/** A kernel that reads the softmax, with its own buffers and its number of items for so many rows. */
interface Reader {
  kernel: Kernel;
  buffers: Record<string, Binding>;
  items(rows: number): number;
}

function withLogits<T>(
  gpu: Gpu,
  hidden: Tensor2D,
  head: Weight,
  { lora, offsets }: LogitOptions,
  use: (logits: Matrix) => T,
): T {
  return withScratch(gpu, hidden.shape[0], head.shape[0], (logits) => {
    project(gpu, logits, hidden, head, { lora, residual: offsets });
    return use(logits);
  });
}

function readSoftmax(gpu: Gpu, { parts, columns: width }: Matrix, temperature: number, reader: Reader): void {
  const chunksInRow = Math.ceil(width / CHUNK);
  for (const logits of parts) {
    const rows = logits.end - logits.first;
    const args = { width, inverseTemperature: 1 / temperature, top: logits.first, bottom: logits.end };
    withScratch(gpu, rows, chunksInRow * SUMMARY_WIDTH, (chunks) =>
      withScratch(gpu, rows, SUMMARY_WIDTH, (summaries) => {
        const buffers = { ...reader.buffers, logits, chunks: whole(chunks), summaries: whole(summaries) };
        gpu.commands.run(SUMMARIZE_CHUNKS, rows * chunksInRow, buffers, args);
        gpu.commands.run(SUMMARIZE_ROWS, rows, buffers, args);
        gpu.commands.run(reader.kernel, reader.items(rows), buffers, args);
      }),
    );
  }
}

/**
 * Indices are checked on the host, because a kernel that is given one out of range reads the wrong memory without any
 * error.
 */
function checkRange(what: string, indices: Int32Array, count: number): void {
  const stray = indices.find((index) => index < 0 || index >= count);
  if (stray !== undefined) throw new RangeError(`${what} ${stray} is outside the ${count} given.`);
}

export function scoreTokens(gpu: Gpu, hidden: Tensor2D, head: Weight, options: ScoreOptions): Tensor2D {
  const { storage } = gpu;
  const { temperature, lora, known } = options;
  const [width] = head.shape;
  checkRange("Token", options.tokens, width);
  const readAtTokens = (logits: Matrix, reader: Reader): void =>
    withTable(gpu, options.tokens, (tokens) =>
      readSoftmax(gpu, logits, temperature, { ...reader, buffers: { ...reader.buffers, tokens } }),
    );
  return differentiable({
    inputs: () => projected(hidden, head, lora),
    known,
    forward: () =>
      withLogits(gpu, hidden, head, options, (logits) =>
        storage.filled([logits.rows, 2], (scores) =>
          readAtTokens(logits, { kernel: SCORE, buffers: { scores: whole(scores) }, items: (rows) => rows }),
        ),
      ),
    backward: (dOut, saved) =>
      withLogits(gpu, saved.x, head, options, (logits) => {
        const buffers = { dScores: whole(storage.matrix(dOut)) };
        readAtTokens(logits, { kernel: SCORE_BACKWARD, buffers, items: (rows) => rows * width });
        return projectBackward(gpu, logits, saved.x, head, lora);
      }),
  });
}

/** Reads back three words a draw, and no logits. */
export async function draw(gpu: Gpu, hidden: Tensor2D, head: Weight, options: DrawOptions): Promise<Draw[]> {
  const { rows, uniforms, temperature } = options;
  if (rows.length === 0) return [];
  checkRange("Row", rows, hidden.shape[0]);
  const table = new DataView(new ArrayBuffer(8 * rows.length));
  for (const [i, row] of rows.entries()) {
    table.setUint32(8 * i, row, true);
    table.setFloat32(8 * i + 4, uniforms[i] as number, true);
  }
  const bytes = await withScratch(gpu, rows.length, 3, (scratch) => {
    const draws = whole(scratch);
    withLogits(gpu, hidden, head, options, (logits) =>
      withTable(gpu, table, (requests) =>
        readSoftmax(gpu, logits, temperature, {
          kernel: DRAW,
          buffers: { requests, draws },
          items: () => rows.length,
        }),
      ),
    );
    return gpu.commands.read([{ block: draws.block, bytes: 12 * rows.length }]);
  });
  const words = new DataView(bytes);
  return Array.from(rows, (_, i) => ({
    token: words.getUint32(12 * i, true),
    logprob: words.getFloat32(12 * i + 4, true),
    entropy: words.getFloat32(12 * i + 8, true),
  }));
}
