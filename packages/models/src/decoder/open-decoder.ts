import { join } from "node:path";
import { readSafetensors, type StoredTensor } from "@proj/tensor";
import { weightList } from "../hub/model-files.js";
import { openCheckpoint } from "../weights/checkpoint.js";
import type { DecoderConfig } from "./design.js";
import { EMBEDDING, HEAD, weightShapes } from "./layout.js";

const HEAD_WEIGHT = `${HEAD}.weight`;

/** Tensors of one type and shape are streamed in chunks of the same lengths. */
async function areIdentical(a: StoredTensor, b: StoredTensor): Promise<boolean> {
  if (a.dtype !== b.dtype || a.shape.join() !== b.shape.join()) return false;
  const others = b.chunks()[Symbol.asyncIterator]();
  try {
    for await (const chunk of a.chunks()) {
      if (Buffer.compare(chunk, (await others.next()).value) !== 0) return false;
    }
    return true;
  } finally {
    await others.return?.();
  }
}

/**
 * A decoder's stored tensors, and the configuration that they bear out. As in transformers 5, a tied matrix may be stored
 * under either name or both, and a head that differs from the embedding is not tied, whatever `config.json` says.
 */
export async function openDecoder(
  folder: string,
  declared: DecoderConfig,
): Promise<{ config: DecoderConfig; base: Map<string, StoredTensor> }> {
  const names = [EMBEDDING, HEAD_WEIGHT];
  const stored = await readSafetensors(join(folder, weightList(folder)), (name) => names.includes(name));
  const [embedding, head] = names.map((name) => stored.get(name));
  const tiedHead = declared.tiedHead && (!embedding || !head || (await areIdentical(embedding, head)));
  const config = { ...declared, tiedHead };
  const rename = (name: string): string => (tiedHead && name === HEAD_WEIGHT ? EMBEDDING : name);
  return { config, base: await openCheckpoint(folder, weightShapes(config), rename) };
}
