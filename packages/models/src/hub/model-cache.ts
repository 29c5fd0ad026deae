import { randomUUID } from "node:crypto";
import { existsSync, statSync } from "node:fs";
import { mkdir, readFile, rename, symlink } from "node:fs/promises";
import { basename, dirname, join, relative, resolve } from "node:path";
import { writeAtomically } from "@proj/core";
import { z } from "zod";
import type { HubFile } from "./hub-client.js";
import { isCommit } from "./hub-model.js";
import { readModelJson } from "./read-model-json.js";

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

  /** Puts a file in a snapshot. `content` is read only if the cache does not hold the file already. */
  async add(commit: string, file: HubFile, content: AsyncIterable<Uint8Array>): Promise<void> {
    const link = join(this.snapshot(commit), file.name);
    if (sizeOf(link) === file.size) return;
    const blob = join(this.#blobs, basename(file.hash));
    if (sizeOf(blob) !== file.size) await writeAtomically(blob, content);
    // Unlike `symlink`, `rename` replaces a broken link, or one that another process has just made.
    const fresh = join(this.#blobs, `.link-${randomUUID()}`);
    await mkdir(dirname(link), { recursive: true });
    await symlink(relative(dirname(link), blob), fresh);
    await rename(fresh, link);
  }

  /**
   * Notes that the commit has no such file, which only spares the next load a request. A failed write is ignored, so
   * that a read-only cache still works.
   */
  async markAbsent(commit: string, file: string): Promise<void> {
    await writeAtomically(join(this.#absent(commit), file), "").catch(() => {});
  }

  async setRef(revision: string, commit: string): Promise<void> {
    if (isCommit(revision) || (await this.commitOf(revision)) === commit) return;
    await writeAtomically(join(this.folder, "refs", revision), commit);
  }

  #absent(commit: string): string {
    return join(this.folder, ".no_exist", commit);
  }
}

function sizeOf(path: string): number | undefined {
  return statSync(path, { throwIfNoEntry: false })?.size;
}
