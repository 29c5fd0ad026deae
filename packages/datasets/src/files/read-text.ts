import { stat } from "node:fs/promises";
import { throwFileError } from "./file-error.js";
import { checkSize, MAX_TEXT_LENGTH } from "./limits.js";
import { emptyFileError, streamText } from "./stream-text.js";

/** Reads the whole of a text file, without its byte-order mark. `maxLength` is 500 MiB by default. */
export async function readText(path: string, maxLength = MAX_TEXT_LENGTH): Promise<string> {
  const text = await readTextOrNothing(path, maxLength);
  // Judged by the text, since a pipe reports a size of 0 whatever it holds.
  if (text.trim() === "") throw emptyFileError(path);
  return text;
}

/** Like `readText`, where an empty file is no fault. */
export async function readTextOrNothing(path: string, maxLength: number): Promise<string> {
  checkSize(path, (await stat(path).catch((error) => throwFileError(error, path))).size, maxLength);
  let text = "";
  for await (const piece of streamText(path)) {
    text += piece;
    checkSize(path, text.length, maxLength, "at least ");
  }
  return text;
}
