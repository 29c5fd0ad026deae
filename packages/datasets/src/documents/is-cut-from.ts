import { createHash } from "node:crypto";
import { stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Passage } from "../dataset.js";
import { isLaidOut, isPaperwork } from "../files/file-name.js";
import { MAX_TEXT_LENGTH } from "../files/limits.js";
import { readTextOrNothing } from "../files/read-text.js";
import { withoutFences } from "./fences.js";
import { documentOf } from "./place.js";
import { readCorpus } from "./read-corpus.js";

type Passages = Iterable<Passage> | AsyncIterable<Passage>;

/** Without spaces, fences, the marks of headings and front matter, and what stands between a title's headings. */
const bare = (text: string): string => withoutFences(text).replace(/[\s#=>]|-(?!\d)/g, "");

/** Whether passages, each after the headings that are new in its title, spell out a text. */
function spellOut(passages: string[], text: string): boolean {
  let places = new Set([0]);
  for (const passage of passages) {
    const lineEnd = passage.indexOf("\n");
    const headings = passage.slice(1, lineEnd - 1).split(" > ");
    const body = bare(passage.slice(lineEnd + 1));
    const endings = ["", ...headings.map((_, i) => bare(headings.slice(i).join(" ")))];
    // A heading with nothing under it is its passage's body too.
    const readings = endings.flatMap((ending) =>
      ending.endsWith(body) ? [ending + body, ending] : ending + body,
    );
    places = new Set(
      [...places].flatMap((at) =>
        readings.flatMap((next) => (text.startsWith(next, at) ? at + next.length : [])),
      ),
    );
  }
  return places.has(text.length);
}

/** The texts of each document's passages, by its name, and a digest of the passages that are rows. */
async function byDocument(passages: Passages): Promise<{ documents: Map<string, string[]>; rows: string }> {
  const documents = new Map<string, string[]>();
  const rows = createHash("sha256");
  for await (const { id, text } of passages) {
    const name = documentOf(id);
    if (name === undefined) rows.update(JSON.stringify([id, text]));
    else if (documents.has(name)) documents.get(name)?.push(text);
    else documents.set(name, [text]);
  }
  return { documents, rows: rows.digest("hex") };
}

/**
 * Whether stored passages hold just the text of the documents at `path`, wherever they were cut. It tells an index whose
 * documents have changed from one whose documents were cut by other rules. With `plainOnly`, the passages may lack
 * the PDF, Word and HTML files, which the first release passed over.
 */
export async function isCutFrom({
  passages,
  path,
  plainOnly = false,
}: {
  passages: Passages;
  path: string;
  plainOnly?: boolean;
}): Promise<boolean> {
  const [stored, fresh] = [await byDocument(passages), await byDocument(readCorpus(path, { onUnread() {} }))];
  const mayLack = (name: string): boolean => isPaperwork(name) || (plainOnly && isLaidOut(name));
  const isNew = (name: string): boolean => !stored.documents.has(name) && !mayLack(name);
  if (stored.rows !== fresh.rows || [...fresh.documents.keys()].some(isNew)) return false;
  const folder = (await stat(path)).isDirectory() ? path : dirname(path);
  for (const [name, texts] of stored.documents) {
    if (texts.join("\n") === fresh.documents.get(name)?.join("\n")) continue;
    const text = await readTextOrNothing(join(folder, name), MAX_TEXT_LENGTH).catch(() => undefined);
    if (text === undefined || !spellOut(texts, bare(text))) return false;
  }
  return true;
}
