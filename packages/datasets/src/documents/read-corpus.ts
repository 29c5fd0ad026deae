import { InputError } from "@proj/core";
import type { Passage } from "../dataset.js";
import { openSource } from "../sources/open-source.js";
import type { DocumentOptions } from "./read-documents.js";

/** Streams the passages of a corpus, of documents, or of questions that carry their paragraphs. */
export async function* readCorpus(path: string, options: DocumentOptions = {}): AsyncIterable<Passage> {
  const source = await openSource(path, { ...options, wants: "corpus" });
  let empty = true;
  for await (const batch of "conversations" in source ? [] : source.passages) {
    for (const passage of batch) yield passage;
    empty &&= batch.length === 0;
  }
  if (!empty) return;
  const holds =
    "conversations" in source
      ? "conversations"
      : source.format === "documents"
        ? "no text"
        : "only questions";
  throw new InputError(
    `${path} has no passages: it holds ${holds}. Give a corpus, such as JSON Lines of "id" and "contents" or a folder of documents.`,
  );
}
