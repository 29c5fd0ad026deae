import { cpSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { fixture, readJson, tempFolder } from "#test-support";
import { loadEncoder } from "../load-encoder.js";

export const BERT = fixture("encoders", "bert");
export const golden = readJson(join(BERT, "golden.json"));

export const joined = (vectors) => vectors.flatMap((vector) => Array.from(vector));

/** The small checkpoint, or another, disposed of when the test ends. */
export async function fixtureEncoder(options = {}) {
  const encoder = await loadEncoder({ model: BERT, ...options });
  onTestFinished(() => encoder.dispose());
  return encoder;
}

/** A copy of the small checkpoint. By file: `null` removes it, a string replaces it, and a function maps its JSON. */
export function changedBert(changes = {}, name = "copy") {
  const folder = join(tempFolder(), name);
  cpSync(BERT, folder, { recursive: true });
  for (const [file, change] of Object.entries(changes)) {
    const path = join(folder, file);
    if (change === null) rmSync(path);
    else writeFileSync(path, typeof change === "string" ? change : JSON.stringify(change(readJson(path))));
  }
  return folder;
}
