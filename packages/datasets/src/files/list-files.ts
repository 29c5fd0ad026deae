import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { throwFileError } from "./file-error.js";

/**
 * The files under a folder, sorted, as relative paths with "/". Hidden ones, Office's locks and node_modules are left out.
 * A folder that links lead to is listed once, under its own name if it has one here. A dangling link is listed as a file.
 */
export async function listFiles(root: string): Promise<string[]> {
  const files: string[] = [];
  const listed = new Set<string>();
  const linked = [""];
  async function list(prefix: string): Promise<void> {
    const folder = prefix ? join(root, prefix) : root;
    const [real, entries] = await Promise.all([
      realpath(folder),
      readdir(folder, { withFileTypes: true }),
    ]).catch((error) => throwFileError(error, folder));
    if (listed.has(real)) return;
    listed.add(real);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      if (/^(\.|~\$)/.test(entry.name) || entry.name === "node_modules") continue;
      const name = prefix + entry.name;
      const target = entry.isSymbolicLink() ? await stat(join(root, name)).catch(() => entry) : entry;
      if (entry.isDirectory()) await list(`${name}/`);
      else if (target.isDirectory()) linked.push(`${name}/`);
      else files.push(name);
    }
  }
  for (const prefix of linked) await list(prefix);
  return files.sort();
}

/**
 * Keeps the names that lead to regular files. Where links give one file several names, only one is kept, and
 * its real name is preferred.
 */
export async function distinctFiles(folder: string, names: string[]): Promise<string[]> {
  const root = await realpath(folder);
  const byTarget = new Map<string, string>();
  for (const name of names) {
    const target = await realpath(join(root, name)).catch(() => undefined);
    if (target === undefined || !(await stat(target)).isFile()) continue;
    if (!byTarget.has(target) || target === join(root, name)) byTarget.set(target, name);
  }
  return [...byTarget.values()].sort();
}

export async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}
