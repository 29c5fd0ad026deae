import { createHash } from "node:crypto";
import { realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { inCache, rememberIn } from "@proj/core";
import { readSafetensors, type StoredTensor } from "@proj/tensor";
import { weightFiles, weightList } from "../hub/model-files.js";

/** Some file systems count time this coarsely, so a file that is younger could change again and keep its times. */
const SETTLED_MS = 2000;

/**
 * The SHA-256 of each tensor's name, type, shape and bytes, in the order of the names, so how they are split among
 * files makes no difference. Adapters and runs store it, so it must never be computed in another way.
 */
export async function tensorsFingerprint(tensors: ReadonlyMap<string, StoredTensor>): Promise<string> {
  const hash = createHash("sha256");
  for (const name of [...tensors.keys()].sort()) {
    const tensor = tensors.get(name) as StoredTensor;
    hash.update(JSON.stringify([name, tensor.dtype, tensor.shape]));
    for await (const chunk of tensor.chunks()) hash.update(chunk);
  }
  return hash.digest("hex");
}

async function describeFile(path: string) {
  const { size, ino, mtimeMs, ctimeMs } = await stat(path);
  return { path: await realpath(path), size, ino, mtimeMs, ctimeMs };
}

/**
 * The paths, sizes, inodes and times of a model's weight files, as a quick stand-in for a hash of their content. It
 * is undefined if a file changed too recently for its times to be trusted.
 */
export async function weightsStamp(folder: string): Promise<object[] | undefined> {
  const names = new Set([weightList(folder), ...(await weightFiles(folder))]);
  const files = await Promise.all(Array.from(names, (name) => describeFile(join(folder, name))));
  return files.some(({ ctimeMs }) => Date.now() - ctimeMs < SETTLED_MS) ? undefined : files;
}

/** The fingerprint of all the weights and biases in a model's folder. The cache keeps it until one of the files changes. */
export async function weightsFingerprint(folder: string): Promise<string> {
  const files = await weightsStamp(folder);
  const hash = (): Promise<string> => {
    const isWeight = (name: string): boolean => /\.(weight|bias)$/.test(name);
    return readSafetensors(join(folder, weightList(folder)), isWeight).then(tensorsFingerprint);
  };
  return files ? rememberIn(inCache("fingerprints"))(files, hash) : hash();
}
