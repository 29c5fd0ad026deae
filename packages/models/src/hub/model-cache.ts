import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, rename, symlink, writeFile } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { z } from "zod";
import type { HubFile } from "./hub-client.js";
import { isCommit } from "./hub-model.js";
import { readModelJson } from "./read-model-json.js";
import { removeAbandonedWrites, temporaryPath, writeSharedFile } from "./write-shared-file.js";

const treeListing = z.object({ files: z.record(z.string(), z.unknown()) });

/**
 * One model's folder in the cache that Python's `huggingface_hub` keeps:
 *
 *     blobs/HASH               a file's content
 *     snapshots/COMMIT/FILE    a link to its blob
 *     refs/REVISION            the commit of a branch or tag
 *     .no_exist/COMMIT/FILE    says that the commit has no such file
 *     trees/COMMIT.json        the commit's file list, which Python's `snapshot_download` leaves
 */
export class ModelCache {
  readonly folder: string;
  readonly #blobs: string;

  constructor(cacheFolder: string, name: string) {
    this.folder = resolve(cacheFolder, `models--${name.replace("/", "--")}`);
    this.#blobs = join(this.folder, "blobs");
  }

  snapshot(commit: string): string {
    return join(this.folder, "snapshots", commit);
  }

  async commitOf(revision: string): Promise<string | undefined> {
    if (isCommit(revision)) return revision;
    const ref = join(this.folder, "refs", revision);
    return existsSync(ref) ? (await readFile(ref, "utf8")).trim() : undefined;
  }

  /** Whether each optional file is either here or known not to exist. Otherwise only the hub can tell. */
  async hasOptionalFiles(commit: string, optionalFiles: readonly string[]): Promise<boolean> {
    const unknown = optionalFiles.filter(
      (file) =>
        !existsSync(join(this.snapshot(commit), file)) && !existsSync(join(this.#absent(commit), file)),
    );
    if (unknown.length === 0) return true;
    const tree = join(this.folder, "trees", `${commit}.json`);
    if (!existsSync(tree)) return false;
    const { files } = await readModelJson(tree, treeListing);
    return unknown.every((file) => !(file in files));
  }

  async prepare(commit: string): Promise<void> {
    for (const folder of [this.#blobs, this.snapshot(commit), this.#absent(commit)]) {
      await mkdir(folder, { recursive: true });
    }
    await removeAbandonedWrites(this.#blobs);
  }

  /** Puts a file in a snapshot. `content` is read only if the cache does not hold the file already. */
  async add(commit: string, file: HubFile, content: AsyncIterable<Uint8Array>): Promise<void> {
    const link = join(this.snapshot(commit), file.name);
    if (sizeOf(link) === file.size) return;
    const blob = join(this.#blobs, basename(file.hash));
    if (sizeOf(blob) !== file.size)
      await writeSharedFile({ path: blob, content, scratchFolder: this.#blobs });
    // Unlike `symlink`, `rename` replaces a broken link, or one that another process has just made.
    const fresh = temporaryPath(this.#blobs);
    await mkdir(dirname(link), { recursive: true });
    await symlink(relative(dirname(link), blob), fresh);
    await rename(fresh, link);
  }

  async markAbsent(commit: string, file: string): Promise<void> {
    const mark = join(this.#absent(commit), file);
    await mkdir(dirname(mark), { recursive: true });
    await writeFile(mark, "");
  }

  async setRef(revision: string, commit: string): Promise<void> {
    if (isCommit(revision)) return;
    const path = join(this.folder, "refs", revision);
    await writeSharedFile({ path, content: commit, scratchFolder: this.#blobs });
  }

  #absent(commit: string): string {
    return join(this.folder, ".no_exist", commit);
  }
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}
