import { stat } from "node:fs/promises";
import { join } from "node:path";
import { FINISHED } from "./manifest.js";
import { type OpenIndexOptions, openIndex } from "./open-index.js";
import type { SearchIndex } from "./search-index.js";

/** Changes whenever a build renames its manifest into place. */
async function stampOf(folder: string): Promise<string | undefined> {
  const stats = await stat(join(folder, FINISHED), { bigint: true }).catch(() => undefined);
  return stats && `${stats.ino} ${stats.mtimeNs} ${stats.size}`;
}

/** Makes something of each index once. A failure is not remembered. */
function oncePerIndex<Made>(
  make: (index: SearchIndex) => Promise<Made>,
): (index: SearchIndex) => Promise<Made> {
  const made = new WeakMap<SearchIndex, Promise<Made>>();
  return (index) => {
    const making = made.get(index) ?? make(index);
    made.set(index, making);
    making.catch(() => made.delete(index));
    return making;
  };
}

/** As `openIndex`, but each call goes to the index that is in the folder by then. `passages` are checked only at first. */
export async function followIndex(options: OpenIndexOptions): Promise<SearchIndex> {
  const { folder, onWarning } = options;
  let stamp = await stampOf(folder);
  let index = await openIndex(options);
  let reopening: Promise<void> | undefined;
  let closed = false;

  async function reopen(at: string | undefined): Promise<void> {
    const earlier = index;
    index = await openIndex({ folder, onWarning });
    stamp = at;
    await earlier.close();
  }

  /** Work that fails because the index was replaced under it is done again. */
  async function withLatest<Result>(work: (latest: SearchIndex) => Promise<Result>): Promise<Result> {
    for (;;) {
      const now = closed ? stamp : await stampOf(folder);
      try {
        if (now === stamp || closed) return await work(index);
        reopening ??= reopen(now).finally(() => {
          reopening = undefined;
        });
        await reopening;
      } catch (error) {
        if (closed || (await stampOf(folder)) === now) throw error;
      }
    }
  }

  return {
    get size() {
      return index.size;
    },
    get fingerprint() {
      return index.fingerprint;
    },
    get encoder() {
      return index.encoder;
    },
    async retriever(settings) {
      const retrieverOf = oncePerIndex((latest) => latest.retriever(settings));
      await withLatest(retrieverOf);
      return { search: (query) => withLatest(async (latest) => (await retrieverOf(latest)).search(query)) };
    },
    async vectors(settings) {
      const vectorsOf = oncePerIndex((latest) => latest.vectors(settings));
      await withLatest(vectorsOf);
      return { nearest: (query) => withLatest(async (latest) => (await vectorsOf(latest)).nearest(query)) };
    },
    get: (id) => withLatest((latest) => latest.get(id)),
    async *passages() {
      yield* await withLatest(async (latest) => latest.passages());
    },
    async close() {
      closed = true;
      await reopening?.catch(() => {});
      await index.close();
    },
  };
}
