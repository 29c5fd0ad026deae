import { getEncoding } from "encoding-sniffer/sniffer";
import { throwFileError } from "./file-error.js";
import { InputError } from "./input-error.js";
import { streamBytes } from "./stream-bytes.js";

/** A file's text in pieces: UTF-8, or UTF-16 by its byte-order mark. Every reader gets its text here. */
export async function* streamText(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  try {
    for await (const bytes of streamBytes(path)) {
      // Three bytes hold any mark, and keep the sniffer from believing HTML quoted in the text.
      decoder ??= new TextDecoder(getEncoding(bytes, { maxBytes: 3, defaultEncoding: "utf-8" }), {
        fatal: true,
      });
      yield decoder.decode(bytes, { stream: true });
    }
    decoder?.decode();
  } catch (cause) {
    throwFileError(cause, path);
  }
}

export function emptyFileError(path: string): InputError {
  return new InputError(`${path} is empty. Download or write it again.`);
}
