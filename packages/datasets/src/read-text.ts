import { readFile, stat } from "node:fs/promises";
import { InputError } from "./input-error.js";

/** Just under the longest string that V8 can hold. */
const MAX_MEBIBYTES = 500;

const NO_SUCH_FILE = "does not exist. Check the path; a relative one starts from the current folder.";

const FAULT_BY_CODE: Record<string, string> = {
  ENOENT: NO_SUCH_FILE,
  ENOTDIR: NO_SUCH_FILE,
  EISDIR: "is a folder. Give the path of a file inside it.",
  EACCES: "may not be read by this user. Change its permissions, or use a copy.",
  ERR_ENCODING_INVALID_ENCODED_DATA:
    "is not valid UTF-8. Save it with the UTF-8 encoding, or unpack it if it is compressed.",
};

/** Reads a UTF-8 file of up to 500 MiB, without its byte-order mark. Every reader gets its text here. */
export async function readText(path: string): Promise<string> {
  const { size } = await stat(path).catch((error) => explain(error, path));
  if (size > MAX_MEBIBYTES * 2 ** 20) {
    throw new InputError(
      `${path} is ${Math.ceil(size / 2 ** 20)} MiB, over the limit of ${MAX_MEBIBYTES} MiB. Split it into smaller files.`,
    );
  }
  const text = await readFile(path)
    .then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes))
    .catch((error) => explain(error, path));
  // Judged by the text, since a pipe reports a size of 0 whatever it holds.
  if (text.trim() === "") throw new InputError(`${path} is empty. Download or write it again.`);
  return text;
}

function explain(cause: NodeJS.ErrnoException, path: string): never {
  const fault = FAULT_BY_CODE[cause.code ?? ""] ?? `could not be read (${cause.message}). Check the path.`;
  throw new InputError(`${path} ${fault}`, { cause });
}
