import { createHash, randomUUID } from "node:crypto";
import { mkdir, readFile, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join } from "node:path";
import { explainWriteFailure } from "@proj/tensor";

/** A place in the app's cache, all of which can be deleted and made again. */
export function inCache(name: string): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "proj-bench", name);
}

/** Keeps what `make` gives for each key in a folder, which several processes may share. A failure is not kept. */
export function rememberIn(folder: string): (key: unknown, make: () => Promise<string>) => Promise<string> {
  return async (key, make) => {
    const path = join(folder, `${createHash("sha256").update(JSON.stringify(key)).digest("hex")}.txt`);
    const kept = await readFile(path, "utf8").catch(() => undefined);
    if (kept !== undefined) return kept;
    const made = await make();
    const partial = `${path}.${randomUUID()}.partial`;
    await mkdir(folder, { recursive: true })
      .then(() => writeFile(partial, made, { flush: true }))
      .then(() => rename(partial, path))
      .catch((error) => explainWriteFailure(path, error));
    return made;
  };
}
