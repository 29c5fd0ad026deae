import { join } from "node:path";
import { hashOf, InputError, inCache, warnOfUnsavedCache } from "@proj/core";
import {
  type QuantizedTensor,
  quantizedFrom,
  readSafetensors,
  type StoredTensor,
  writeSafetensors,
} from "@proj/tensor";
import type { Matrices } from "./frozen-matrices.js";

/**
 * This is part of the hash that names a cached file. Stored runs depend on the exact quantised values, so a change to
 * those needs a new weight format.
 */
const CACHE_VERSION = 1;

/**
 * The same quantised matrices, read from the cache, to which they are first written if need be. A file that was cut
 * short is made again. If none can be written, they are quantised as they load.
 */
export async function cacheQuantized(
  matrices: Matrices,
  fingerprint: string,
  signal?: AbortSignal,
): Promise<Matrices> {
  const all = [...matrices] as [string, QuantizedTensor][];
  const key = [CACHE_VERSION, fingerprint, all.map(([name, { format, shape }]) => [name, format, shape])];
  const path = join(inCache("weights"), `${hashOf(key)}.safetensors`);

  async function read(): Promise<Matrices> {
    const file = await readSafetensors(path);
    return new Map(
      all.map(([name, { format, shape, words }]) => {
        const kept = file.get(name);
        if (kept?.shape.join() !== words.shape.join()) throw new InputError(`${path} lacks ${name}.`);
        return [name, quantizedFrom(kept, format, shape[1] as number)];
      }),
    );
  }

  const abortable = (words: StoredTensor): StoredTensor => ({
    ...words,
    chunks() {
      signal?.throwIfAborted();
      return words.chunks();
    },
  });

  try {
    return await read().catch(async () => {
      await writeSafetensors(path, new Map(all.map(([name, { words }]) => [name, abortable(words)])));
      return read();
    });
  } catch (error) {
    const { code } = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    if (signal?.aborted || code === undefined) throw error;
    warnOfUnsavedCache(inCache("weights"), error as Error);
    return matrices;
  }
}
