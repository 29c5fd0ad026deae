import { randomUUID } from "node:crypto";
import { mkdir, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";

const SUFFIX = ".partial";
const ABANDONED_AFTER_MS = 24 * 60 * 60 * 1000;

export function temporaryPath(scratchFolder: string): string {
  return join(scratchFolder, randomUUID() + SUFFIX);
}

/**
 * Makes `path` appear whole or not at all. Unlike with `writeAtomically`, each writer has a temporary file of
 * its own, so that processes need no lock: the last rename wins.
 */
export async function writeSharedFile(options: {
  path: string;
  content: string | AsyncIterable<Uint8Array>;
  /** An existing folder on the same file system. */
  scratchFolder: string;
}): Promise<void> {
  const temporary = temporaryPath(options.scratchFolder);
  try {
    await writeFile(temporary, options.content, { flush: true });
    await mkdir(dirname(options.path), { recursive: true });
    await rename(temporary, options.path);
  } finally {
    await rm(temporary, { force: true });
  }
}

/** Removes the temporary files of writers that were killed before they could clean up. */
export async function removeAbandonedWrites(scratchFolder: string): Promise<void> {
  for (const name of await readdir(scratchFolder)) {
    if (!name.endsWith(SUFFIX)) continue;
    const path = join(scratchFolder, name);
    // A live writer may rename its file at any moment.
    const stats = await stat(path).catch(() => undefined);
    if (stats && Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS) await rm(path, { force: true });
  }
}
