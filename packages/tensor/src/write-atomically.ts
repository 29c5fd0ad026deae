import { rename, rm, writeFile } from "node:fs/promises";
import { InputError } from "./input-error.js";

/** Turns a failed write that the user can mend into an InputError, and throws any other as it is. */
export function explainWriteFailure(path: string, cause: unknown): never {
  const remedies: Record<string, string> = {
    ENOSPC: "the disk is full. Free some space",
    EDQUOT: "the disk quota is used up. Free some space",
    EFBIG: "the file is larger than this system allows. Raise the limit",
    EACCES: "permission is denied. Choose another place",
    EROFS: "the disk is read-only. Choose another place",
    ENOTDIR: "part of that path is a file. Choose another place",
    EEXIST: "a file is in the way. Choose another place",
  };
  const remedy = remedies[(cause as NodeJS.ErrnoException).code ?? ""];
  if (!remedy) throw cause;
  throw new InputError(`Cannot write ${path}: ${remedy} and try again. What was saved before is intact.`, {
    cause,
  });
}

/** Replaces a file whole or not at all, even if the process or the machine stops. */
export async function writeAtomically(
  path: string,
  contents: string | Uint8Array | AsyncIterable<Uint8Array>,
): Promise<void> {
  const partial = `${path}.partial`;
  try {
    await writeFile(partial, contents, { flush: true });
    await rename(partial, path);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    explainWriteFailure(path, error);
  }
}
