import { readFile, stat } from "node:fs/promises";
import { throwFileError } from "./file-error.js";
import { checkSize } from "./limits.js";

export async function readBytes(path: string, maxBytes: number): Promise<Buffer> {
  const unreadable = (cause: unknown): never => throwFileError(cause, path);
  checkSize(path, (await stat(path).catch(unreadable)).size, maxBytes);
  return readFile(path).catch(unreadable);
}
