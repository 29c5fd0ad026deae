import { createHash } from "node:crypto";
import type { StoredTensor } from "@proj/tensor";
import type { DecoderConfig } from "../decoder/config.js";
import { readTokenizerFiles } from "../tokenizer/tokenizer-files.js";

/** A hash of all that decides a base model's results: its configuration, tokenizer, chat template and weights. */
export async function checkpointFingerprint(checkpoint: {
  folder: string;
  config: DecoderConfig;
  base: ReadonlyMap<string, StoredTensor>;
}): Promise<string> {
  const { folder, config, base } = checkpoint;
  const hash = createHash("sha256").update(JSON.stringify([config, await readTokenizerFiles(folder)]));
  for (const tensor of base.values()) for await (const chunk of tensor.chunks()) hash.update(chunk);
  return hash.digest("hex");
}
