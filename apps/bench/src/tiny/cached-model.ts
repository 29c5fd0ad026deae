import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { inCache } from "../remember.js";

/** The folder of a model in the app's cache, which `make` fills when it is first needed. */
export async function cachedModel(name: string, make: (folder: string) => Promise<void>): Promise<string> {
  const folder = inCache(name);
  if (existsSync(folder)) return folder;
  const partial = `${folder}.${process.pid}.partial`;
  try {
    await make(partial);
    await rename(partial, folder);
  } catch (error) {
    // Another process may have finished the same model first.
    if (!existsSync(folder)) throw error;
  } finally {
    await rm(partial, { recursive: true, force: true });
  }
  return folder;
}
