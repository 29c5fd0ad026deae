import { differentiable } from "../differentiable.js";
import type { Ops } from "../ops.js";
import { type Tensor2D, tf } from "../tf.js";
import { uploadTable, withScratch } from "./borrow.js";
import type { Binding } from "./buffer-pool.js";
import type { Gpu } from "./gpu.js";
import type { Kernel } from "./kernel.js";
import { BAND } from "./kernels/attention-base.js";
import { cachedAttention } from "./kernels/cached-attention.js";
import { FOLD_HEADS, keyGradient, queryGradient, slicesOf, treeAttention } from "./kernels/tree-attention.js";
import { whole } from "./matrix.js";
import { TILE, treeLayout } from "./tree-layout.js";

const bytesOf = (values: Int32Array): Buffer =>
  Buffer.from(values.buffer, values.byteOffset, values.byteLength);

/** Every layer of a pass attends over the same tree, so the last one's layout stays on the device. */
function layoutCache(gpu: Gpu): (slots: Int32Array, parents: Int32Array) => Binding {
  let last: { slots: Buffer; parents: Buffer; table: Binding } | undefined;
  return (slots, parents) => {
    if (last?.slots.equals(bytesOf(slots)) && last.parents.equals(bytesOf(parents))) return last.table;
    const table = uploadTable(gpu, treeLayout(slots, parents));
    if (last) gpu.pool.release(last.table.block);
    last = { slots: bytesOf(slots.slice()), parents: bytesOf(parents.slice()), table };
    return table;
  };
}

export function attentionOn(gpu: Gpu): Ops["attention"] {
  const { storage, commands } = gpu;
  const layoutOf = layoutCache(gpu);
  const bind = (tensors: Record<string, Tensor2D>): Record<string, Binding> =>
    Object.fromEntries(
      Object.entries(tensors).map(([name, tensor]) => [name, whole(storage.matrix(tensor))]),
    );

  return (
    query,
    key,
    value,
    { headSize, slots, parents, known, scale = headSize ** -0.5, window = parents.length },
  ) => {
    const [queries, keys] = [slots.length, parents.length];
    const [heads, keyHeads] = [query.shape[1] / headSize, key.shape[1] / headSize];
    const args = { queries, keys, heads, keyHeads, headSize, window, scale };
    const [format, slices] = [headSize % 4 === 0 ? "F32" : "ragged", slicesOf(headSize)] as const;
    const run = (kernel: Kernel, tiles: number, buffers: Record<string, Binding>): void => {
      const items = Math.ceil(tiles) * heads * Math.ceil(headSize / BAND);
      commands.run(kernel, items, { ...buffers, tree: layoutOf(slots, parents) }, args);
    };
    const fold = (byHead: Tensor2D): Tensor2D => {
      if (heads === keyHeads) return byHead;
      return storage.filled(key.shape, (out) =>
        commands.run(FOLD_HEADS, keys * key.shape[1], { ...bind({ byHead }), out: whole(out) }, args),
      );
    };
    return differentiable({
      inputs: () => ({ query, key, value }),
      known,
      forward: () =>
        storage.filled(query.shape, (out) => {
          const buffers = { ...bind({ query, key, value }), out: whole(out) };
          if (queries <= gpu.tiles.fewQueries) run(cachedAttention(format), queries, buffers);
          else run(treeAttention(format, slices), queries / TILE, buffers);
        }),
      backward: (dOut, saved) =>
        tf.tidy(() => {
          const byHead = (rows: number): Tensor2D => storage.empty([rows, query.shape[1]]);
          const d = { dQuery: byHead(queries), dKey: byHead(keys), dValue: byHead(keys) };
          withScratch(gpu, queries, 2 * heads, (summaries) => {
            const buffers = { ...bind({ ...saved, dOut, ...d }), summaries: whole(summaries) };
            run(queryGradient(format, slices), queries / TILE, buffers);
            run(keyGradient(format, slices), keys / TILE, buffers);
          });
          return { query: d.dQuery, key: fold(d.dKey), value: fold(d.dValue) };
        }),
    });
  };
}
