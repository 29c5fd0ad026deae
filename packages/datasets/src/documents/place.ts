import type { Passage } from "../dataset.js";
import { isDocument } from "../files/file-name.js";

/** Where a passage comes from. One that was a row of a corpus has its id as its `file`. */
export interface Place {
  /** From the corpus's folder, with "/". */
  file: string;
  /** The headings above it, as in "Guide > Setup", or else its document's title. */
  heading: string;
  /** In a PDF, counted from 1. */
  page?: number;
}

/** The third passage of a file is "guide.md#3", or on a PDF's second page "guide.pdf#p2-3". */
export function passageId(name: string, count: number, page?: number): string {
  return `${name}#${page === undefined ? "" : `p${page}-`}${count}`;
}

/** The name of the document that a passage was cut from, if it was. */
export function documentOf(id: string): string | undefined {
  const name = id.replace(/#(p\d+-)?\d+$/, "");
  return name !== id && isDocument(name) ? name : undefined;
}

/** A passage's place, and its `body`, which is its text without the title. */
export function placeOf({ id, text }: Passage): Place & { body: string } {
  const file = documentOf(id);
  const [, page] = (file && /#p(\d+)-\d+$/.exec(id)) || [];
  const [title = "", heading = ""] = /^"([^\n]*)"\n/.exec(text) ?? [];
  return { file: file ?? id, heading, ...(page && { page: Number(page) }), body: text.slice(title.length) };
}
