import { mkdir, mkdtemp, readdir, readFile, rm, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import { explainWriteFailure, InputError } from "@proj/core";

/** A folder's files, by their paths in it, with slashes. A lone file's path is "". */
export type PackedFiles = Map<string, Uint8Array>;

interface PackOptions {
  /** Names at the folder's top. */
  leaveOut?: readonly string[];
  mostBytes?: number;
}

/** Gives nothing if the files are larger than `mostBytes` together. */
export async function pack(path: string, options: PackOptions = {}): Promise<PackedFiles | undefined> {
  const { leaveOut = [], mostBytes = Infinity } = options;
  const inside = (await stat(path)).isDirectory() ? await readdir(path, { recursive: true }) : [""];
  const names: string[] = [];
  let bytes = 0;
  for (const name of inside.sort()) {
    const found = await stat(join(path, name));
    if (!found.isFile() || leaveOut.includes(name.split(sep)[0] as string)) continue;
    names.push(name);
    bytes += found.size;
    if (bytes > mostBytes) return undefined;
  }
  const packed: PackedFiles = new Map();
  for (const name of names) packed.set(name.replaceAll(sep, "/"), await readFile(join(path, name)));
  return packed;
}

/** Joins a file name from another machine to `folder`, and refuses one that leads outside it. */
export function joinInside(folder: string, name: string): string {
  const path = join(folder, name);
  const way = relative(folder, path);
  if (way.split(sep)[0] === ".." || isAbsolute(way))
    throw new InputError(`The cluster sent a file named "${name}", which leads out of its folder.`);
  return path;
}

export async function unpack(packed: PackedFiles, path: string): Promise<void> {
  for (const [name, bytes] of packed) {
    const file = joinInside(path, name);
    await mkdir(dirname(file), { recursive: true })
      .then(() => writeFile(file, bytes, { flush: true }))
      .catch((error) => explainWriteFailure(file, error));
  }
}

export async function temporaryFolder(): Promise<{ folder: string; remove(): Promise<void> }> {
  const folder = await mkdtemp(join(tmpdir(), "proj-worker-"));
  return { folder, remove: () => rm(folder, { recursive: true, force: true }) };
}
