import { stat } from "node:fs/promises";
import { throwFileError } from "./file-error.js";
import { InputError } from "./input-error.js";
import { emptyFileError, streamText } from "./stream-text.js";

/** Just under the longest string that V8 can hold. */
const MAX_MEBIBYTES = 500;

/** Reads the whole of a text file of up to 500 MiB, without its byte-order mark. */
export async function readText(path: string): Promise<string> {
  const text = await readTextOrNothing(path);
  // Judged by the text, since a pipe reports a size of 0 whatever it holds.
  if (text.trim() === "") throw emptyFileError(path);
  return text;
}

/** Like `readText`, where an empty file is no fault. */
export async function readTextOrNothing(path: string): Promise<string> {
  const checkSize = (size: number, bound: string): void => {
    if (size <= MAX_MEBIBYTES * 2 ** 20) return;
    throw new InputError(
      `${path} is ${bound}${Math.ceil(size / 2 ** 20)} MiB, over the limit of ${MAX_MEBIBYTES} MiB. Split it into smaller files.`,
    );
  };
  checkSize((await stat(path).catch((error) => throwFileError(error, path))).size, "");
  let text = "";
  for await (const piece of streamText(path)) {
    text += piece;
    checkSize(text.length, "at least ");
  }
  return text;
}
