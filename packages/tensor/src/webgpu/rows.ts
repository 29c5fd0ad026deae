import { sum } from "@proj/core";
import { differentiable } from "../differentiable.js";
import type { Appending, Weight } from "../ops.js";
import type { Tensor2D } from "../tf.js";
import { withTable } from "./borrow.js";
import type { Binding } from "./buffer-pool.js";
import { weightMatrix } from "./frozen-weight.js";
import type { Gpu } from "./gpu.js";
import { copies, GATHER_SOURCES, gather, JOIN, SUM_USES } from "./kernels/rows.js";
import { type Matrix, type Part, tooLarge, whole } from "./matrix.js";
import { rowLocator } from "./row-locator.js";

/** A cache that must move takes this many times the room that it needs. */
const GROWTH = 1.25;
/** As many as a layer has activations to keep. */
const MOST_COPIES = 5;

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
    withTable(gpu, Uint32Array.from(batches.flat()), (moves) => {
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

interface Copy {
  source: Binding;
  out: Binding;
  start: number;
  size: number;
}

function runCopies({ commands }: Gpu, all: Copy[]): void {
  const most = Math.min(MOST_COPIES, Math.floor(commands.bufferLimit / 2));
  for (let first = 0; first < all.length; first += most) {
    const some = all.slice(first, first + most);
    const buffers: Record<string, Binding> = {};
    const args: Record<string, number> = {};
    let end = 0;
    for (const [i, { source, out, start, size }] of some.entries()) {
      end += size;
      Object.assign(buffers, { [`source${i}`]: source, [`out${i}`]: out });
      Object.assign(args, { [`start${i}`]: start, [`end${i}`]: end });
    }
    commands.run(copies(some.length), end, buffers, args);
  }
}

/** Caches that grow in place share a dispatch. One that must move takes its own. */
export function appendToEach(gpu: Gpu, pairs: readonly Appending[]): Tensor2D[] {
  const { storage, pool, commands } = gpu;
  const inPlace: Copy[] = [];
  const grown = pairs.map(([cache, rows]) => {
    const [count, width] = [(cache?.shape[0] ?? 0) + rows.shape[0], rows.shape[1]];
    const [cached, size] = [cache?.size ?? 0, count * width];
    if (4 * size > pool.limit) throw tooLarge(count, width);
    const added = whole(storage.matrix(rows));
    const kept = cache && storage.surrender(cache, 4 * size);
    const out = { block: kept?.block ?? pool.acquire(4 * Math.ceil(size * GROWTH), "result"), offset: 0 };
    if (cache && !kept)
      commands.run(JOIN, size, { cache: whole(storage.matrix(cache)), rows: added, out }, { cached });
    else inPlace.push({ source: added, out, start: cached, size: rows.size });
    cache?.dispose();
    return storage.adopt([count, width], [{ ...out, first: 0, end: count }]);
  });
  runCopies(gpu, inPlace);
  return grown;
}
