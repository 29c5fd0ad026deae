import { stat } from "node:fs/promises";
import { findExport } from "../chats/exports/find-export.js";
import { throwFileError } from "../files/file-error.js";
import { chatFileIn, openFile } from "./open-file.js";
import { openFolder } from "./open-folder.js";
import type { OpenOptions, Source } from "./source.js";

/** Opens a file or a folder as whatever it turns out to be. */
export async function openSource(path: string, options: OpenOptions = {}): Promise<Source> {
  const stats = await stat(path).catch((error) => throwFileError(error, path));
  // A search agent takes an export as documents, and a folder as all that is in it.
  if (options.wants === "corpus")
    return stats.isDirectory() ? openFolder(path, options) : openFile(path, options);
  const openExport = await findExport(path);
  if (openExport) return openExport(options);
  const file = stats.isDirectory() ? await chatFileIn(path) : path;
  return file === undefined ? openFolder(path, options) : openFile(file, options);
}
