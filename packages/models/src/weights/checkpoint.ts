import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { InputError, writeAtomically } from "@proj/core";
import { readSafetensors, type StoredTensor, writeSafetensors } from "@proj/tensor";
import { parse, stringify } from "lossless-json";
import { z } from "zod";
import { CONFIG, OPTIONAL_FILES, TOKENIZER, WEIGHTS, weightList } from "../hub/model-files.js";
import { readModelJson } from "../hub/read-model-json.js";

export function readConfigJson(folder: string): Promise<Record<string, unknown>> {
  return readModelJson(join(folder, CONFIG), z.record(z.string(), z.unknown()));
}

/**
 * The tensors that the configuration calls for, each checked for its shape. Nothing is loaded yet.
 * `rename` turns the file's names into those of `shapes`.
 */
export async function openCheckpoint(
  folder: string,
  shapes: ReadonlyMap<string, number[]>,
  rename: (name: string) => string = (name) => name,
): Promise<Map<string, StoredTensor>> {
  const file = join(folder, weightList(folder));
  const listed = await readSafetensors(file, (name) => shapes.has(rename(name)));
  const found = new Map(Array.from(listed, ([name, tensor]) => [rename(name), tensor]));
  return new Map(
    Array.from(shapes, ([name, shape]) => {
      const tensor = found.get(name);
      if (tensor?.shape.join() === shape.join()) return [name, tensor];
      const has = tensor ? `has the shape [${tensor.shape}]` : "lacks it";
      throw new InputError(
        `${CONFIG} calls for ${name} of shape [${shape}], but ${file} ${has}. Use the weights and configuration of one model.`,
      );
    }),
  );
}

/** Writes a folder that transformers loads: F32 weights, with the configuration and tokenizer of `source`. */
export async function writeCheckpoint(options: {
  folder: string;
  source: string;
  tensors: ReadonlyMap<string, StoredTensor>;
  /** Replaces entries of the configuration. */
  changes?: Record<string, unknown>;
}): Promise<void> {
  const { folder, source, tensors, changes } = options;
  // Numbers keep their spelling, since transformers refuses 0 where it wants 0.0.
  const given = parse(await readFile(join(source, CONFIG), "utf8"), null, {
    onDuplicateKey: ({ newValue }) => newValue,
  });
  const config = { ...(given as object), ...changes, dtype: "float32", torch_dtype: "float32" };
  for (const name of [TOKENIZER, ...OPTIONAL_FILES].filter((name) => existsSync(join(source, name)))) {
    await writeAtomically(join(folder, name), await readFile(join(source, name)));
  }
  await writeSafetensors(join(folder, WEIGHTS), tensors);
  // Last, because a folder without it is plainly not a model.
  await writeAtomically(join(folder, CONFIG), `${stringify(config, null, 2)}\n`);
}
