import { InputError } from "@proj/core";
import mammoth from "mammoth";
import { fromBufferPromise } from "yauzl";
import { MAX_DOCUMENT_BYTES, MAX_MARKUP_LENGTH } from "../../files/limits.js";
import { readBytes } from "../../files/read-bytes.js";
import type { SectionedText } from "../markdown-sections.js";
import { htmlSections } from "./html-sections.js";

const CODE_STYLES = ["Code", "Source Code", "HTML Preformatted", "Preformatted Text"];
const STYLE_MAP = [
  "p[style-name='Title'] => h1:fresh",
  ...CODE_STYLES.map((name) => `p[style-name='${name}'] => pre:separator('\\n')`),
];

/** The converter unpacks whatever it is given. yauzl fails a part as soon as it outgrows the size that the archive states. */
async function checkUnpackedSize(bytes: Buffer, path: string): Promise<void> {
  const archive = await fromBufferPromise(bytes);
  let unpacked = 0;
  for await (const entry of archive.eachEntry()) {
    if (!/\.(xml|rels)$/.test(entry.fileName)) continue;
    unpacked += entry.uncompressedSize;
    if (unpacked > MAX_MARKUP_LENGTH) {
      throw new InputError(
        `${path} unpacks to more than the limit of ${MAX_MARKUP_LENGTH / 2 ** 20} MiB, without its pictures. Split it into smaller documents.`,
      );
    }
    for await (const _ of await archive.openReadStreamPromise(entry));
  }
}

/** A `.docx` file's text under its headings. Pictures are never opened. */
export async function wordSections(path: string): Promise<SectionedText> {
  const buffer = await readBytes(path, MAX_DOCUMENT_BYTES);
  try {
    await checkUnpackedSize(buffer, path);
    const convertImage = mammoth.images.imgElement(async () => ({ src: "" }));
    const { value } = await mammoth.convertToHtml({ buffer }, { styleMap: STYLE_MAP, convertImage });
    return await htmlSections(value, path);
  } catch (cause) {
    if (cause instanceof InputError) throw cause;
    throw new InputError(
      `${path} is damaged, has a password, or is no .docx document (${(cause as Error).message}). Open it in a word processor, and save it as .docx without a password.`,
      { cause },
    );
  }
}
