import { open } from "node:fs/promises";
import { InputError } from "../input-error.js";

const BYTES_READ = 65_536;

/**
 * Guards against overwriting someone else's file: it throws unless `path` is missing, is empty or starts with a match
 * of `beginning`. `kind` is what the error calls the expected kind of file.
 */
export async function requireOwnFile(path: string, beginning: RegExp, kind: string): Promise<void> {
  const file = await open(path).catch(() => undefined);
  if (!file) return;
  const start = await file
    .read(Buffer.alloc(BYTES_READ))
    .then(({ buffer, bytesRead }) => buffer.toString("utf8", 0, bytesRead))
    .catch(() => "a folder")
    .finally(() => file.close());
  if (start === "" || beginning.test(start)) return;
  throw new InputError(`${path} is in the way, and is not ${kind}. Move it, or choose another place.`);
}
