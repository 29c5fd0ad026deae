import { readFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import { hashOf } from "../hash-of.js";
import { writeAtomically } from "./write-atomically.js";

/** A place in the user's cache, all of which can be deleted and made again. */
export function inCache(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "proj-bench", name);
}

export function warnOfUnsavedCache(folder: string, error: Error): void {
  const { code } = (error.cause ?? error) as NodeJS.ErrnoException;
  process.emitWarning(
    `Cannot write to the cache in ${folder} (${code}), so this work is done again each time. Set XDG_CACHE_HOME to a writable folder with room.`,
  );
}

/**
 * Keeps what `make` gives for each key in a folder, which several processes may share. A failure or an empty text is not
 * kept. A cache that cannot be written costs only time, so that gives one warning. Any other folder gives an error.
 */
export function rememberIn(folder: string): (key: unknown, make: () => Promise<string>) => Promise<string> {
  let hasWarned = false;
  function onUnsaved(error: Error): void {
    if (!folder.startsWith(inCache("") + sep)) throw error;
    if (!hasWarned) warnOfUnsavedCache(folder, error);
    hasWarned = true;
  }
  return async (key, make) => {
    const path = join(folder, `${hashOf(key)}.txt`);
    const kept = await readFile(path, "utf8").catch(() => undefined);
    if (kept) return kept;
    const made = await make();
    if (made) await writeAtomically(path, made).catch(onUnsaved);
    return made;
  };
}
