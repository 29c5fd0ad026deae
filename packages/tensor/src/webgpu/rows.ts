import { sum } from "@proj/core";
import { differentiable } from "../differentiable.js";
import type { Appending, Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { withTable } from "./borrow.js";
import type { Binding } from "./buffer-pool.js";
import { weightMatrix } from "./frozen-weight.js";
import type { Gpu } from "./gpu.js";
import { append, GATHER_SOURCES, gather, SUM_USES } from "./kernels/rows.js";
import { type Matrix, type Part, tooLarge, whole } from "./matrix.js";
import { rowLocator } from "./row-locator.js";

/** A cache that must move takes this many times the room that it needs. */
const GROWTH = 1.25;
/** As many as a layer has activations to keep. */
const MOST_APPENDS = 5;

function pickRows(gpu: Gpu, matrices: readonly Matrix[], rows: Int32Array): Tensor2D {
  const { columns: width, stride, dtype } = matrices[0] as Matrix;
  const parts = matrices.flatMap((matrix) => matrix.parts);
  const locate = rowLocator(parts.map(({ first, end }) => end - first));
  const fill = (out: Part): void => {
    const batches = Array.from({ length: Math.ceil(parts.length / GATHER_SOURCES) }, (): number[] => []);
    for (const [place, wanted] of rows.subarray(out.first, out.end).entries()) {
      const [part, row] = locate(wanted);
      batches[Math.floor(part / GATHER_SOURCES)]?.push(place, part % GATHER_SOURCES, row);
    }
    // `flat` is so much slower than `concat` that it would take a fifth of a step on a fast card.
    withTable(gpu, new Uint32Array(([] as number[]).concat(...batches)), (moves) => {
      let firstMove = 0;
      for (const [batch, { length }] of batches.entries()) {
        const sources = parts.slice(batch * GATHER_SOURCES, (batch + 1) * GATHER_SOURCES);
        const buffers = { moves, out, ...Object.fromEntries(sources.map((part, i) => [`source${i}`, part])) };
        gpu.commands.run(gather(dtype), (length / 3) * width, buffers, { width, stride, firstMove });
        firstMove += length / 3;
      }
    });
  };
  return gpu.storage.filled([rows.length, width], (out) => out.parts.forEach(fill));
}

/** The table that `SUM_USES` reads. It fixes the order of each sum, which atomic additions would not. */
function usesOf(rows: Int32Array, total: number): Uint32Array {
  const uses = new Uint32Array(total + 1 + rows.length);
  for (const row of rows) (uses[row + 1] as number)++;
  uses[0] = total + 1;
  for (let row = 0; row < total; row++) (uses[row + 1] as number) += uses[row] as number;
  const next = uses.slice(0, total);
  for (const [place, row] of rows.entries()) uses[(next[row] as number)++] = place;
  return uses;
}

function sumUses(gpu: Gpu, dOut: Matrix, counts: number[], rows: Int32Array): Tensor2D[] {
  const width = dOut.columns;
  return withTable(gpu, usesOf(rows, sum(counts)), (uses) => {
    let firstRow = 0;
    const fill = (sums: Part): void => {
      for (const part of dOut.parts) {
        const args = { width, firstRow, top: part.first, bottom: part.end };
        gpu.commands.run(SUM_USES, (sums.end - sums.first) * width, { uses, dOut: part, sums }, args);
      }
      firstRow += sums.end - sums.first;
    };
    return counts.map((count) => gpu.storage.filled([count, width], ({ parts }) => parts.forEach(fill)));
  });
}

export function gatherRows(gpu: Gpu, parts: readonly Tensor2D[], rows: Int32Array): Tensor2D {
  const { storage } = gpu;
  return differentiable({
    inputs: () => Object.fromEntries(parts.entries()),
    forward: () =>
      pickRows(
        gpu,
        parts.map((part) => storage.matrix(part)),
        rows,
      ),
    backward(dOut) {
      const counts = parts.map(({ shape }) => shape[0]);
      return Object.fromEntries(sumUses(gpu, storage.matrix(dOut), counts, rows).entries());
    },
  });
}

export function embed(gpu: Gpu, table: Weight, tokens: Int32Array): Tensor2D {
  return "frozen" in table
    ? pickRows(gpu, [weightMatrix(gpu, table)], tokens)
    : gatherRows(gpu, [table], tokens);
}

export function reserveRows({ storage, pool }: Gpu, rows: number, width: number): Tensor2D {
  return storage.adopt(
    [0, width],
    [{ block: pool.acquire(4 * rows * width, "result"), offset: 0, first: 0, end: 0 }],
  );
}

interface Append {
  /** Is absent where the cache grows in place. */
  cache?: Binding;
  rows: Binding;
  out: Binding;
  /** The values in the cache, and in the result. */
  cached: number;
  size: number;
}

function runAppends({ commands }: Gpu, all: Append[]): void {
  const moves = all.some(({ cache }) => cache);
  const most = Math.min(MOST_APPENDS, Math.floor(commands.bufferLimit / (moves ? 3 : 2)));
  for (let first = 0; first < all.length; first += most) {
    const some = all.slice(first, first + most);
    const buffers: Record<string, Binding | undefined> = {};
    const args: Record<string, number> = {};
    let end = 0;
    for (const [i, { cache, rows, out, cached, size }] of some.entries()) {
      const start = cache ? 0 : cached;
      end += size - start;
      Object.assign(buffers, { [`cache${i}`]: cache, [`rows${i}`]: rows, [`out${i}`]: out });
      Object.assign(args, { [`start${i}`]: start, [`cached${i}`]: cached, [`end${i}`]: end });
    }
    commands.run(append(some.length, moves), end, buffers, args);
  }
}

/** As few dispatches as the device's bindings allow, whether the caches grow in place or move. */
export function appendToEach(gpu: Gpu, pairs: readonly Appending[]): Tensor2D[] {
  const { storage, pool } = gpu;
  const appends: Append[] = [];
  const grown = pairs.map(([cache, rows]) => {
    const [count, width] = [(cache?.shape[0] ?? 0) + rows.shape[0], rows.shape[1]];
    const size = count * width;
    if (4 * size > pool.limit) throw tooLarge(count, width);
    const added = whole(storage.matrix(rows));
    const kept = cache && storage.takeBlockFrom(cache, 4 * size);
    const out = { block: kept?.block ?? pool.acquire(4 * Math.ceil(size * GROWTH), "result"), offset: 0 };
    const moved = cache && !kept ? whole(storage.matrix(cache)) : undefined;
    appends.push({ cache: moved, rows: added, out, cached: cache?.size ?? 0, size });
    return storage.adopt([count, width], [{ ...out, first: 0, end: count }]);
  });
  runAppends(gpu, appends);
  for (const [cache] of pairs) cache?.dispose();
  return grown;
}
