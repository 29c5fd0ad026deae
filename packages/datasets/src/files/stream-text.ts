import { TextDecoder } from "node:util";
import { InputError } from "@proj/core";
import { getEncoding } from "encoding-sniffer/sniffer";
import { throwFileError } from "./file-error.js";
import { isHtml } from "./file-name.js";
import { streamBytes } from "./stream-bytes.js";

const REMEDY =
  "Save it with the UTF-8 encoding (in a spreadsheet, as CSV UTF-8), or unpack it if it is compressed.";

/** A file's text in pieces: UTF-8, or UTF-16 by its byte-order mark, or what a web page declares. Every reader gets its text here. */
export async function* streamText(path: string): AsyncGenerator<string> {
  let decoder: TextDecoder | undefined;
  let latest: Buffer = Buffer.alloc(0);
  try {
    for await (const bytes of streamBytes(path)) {
      latest = bytes;
      const isFirst = !decoder;
      // Three bytes hold any mark, and keep the sniffer from believing HTML quoted in other text.
      const maxBytes = isHtml(path) ? 1024 : 3;
      decoder ??= new TextDecoder(getEncoding(bytes, { maxBytes, defaultEncoding: "utf-8" }), {
        fatal: true,
      });
      const text = decoder.decode(bytes, { stream: true });
      if (isFirst && text.slice(0, 8).includes("\0")) {
        throw new InputError(`${path} has NUL bytes: it is no text, or UTF-16 without its mark. ${REMEDY}`);
      }
      yield text;
    }
    decoder?.decode();
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA" || !decoder)
      throwFileError(cause, path);
    const { encoding } = decoder;
    // The fault is quoted, so that it can be searched for. A piece's first character may be the end of one that is whole.
    const [near] = /[^\ufffd]{1,30}\ufffd.{0,20}/.exec(new TextDecoder(encoding).decode(latest)) ?? [];
    const place = near ? ` near ${JSON.stringify(near)}` : "";
    throw new InputError(`${path} is not valid ${encoding.toUpperCase()}${place}. ${REMEDY}`, { cause });
  }
}

export function emptyFileError(path: string): InputError {
  return new InputError(`${path} is empty. Download or write it again.`);
}
