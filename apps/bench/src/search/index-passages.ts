import { type Passage, readCorpus } from "@proj/datasets";
import { buildIndex, type Encoder, type SearchIndex } from "@proj/retrieval";
import type { Context } from "../command.js";

/** A corpus file or folder, or passages at hand. */
export type Corpus = string | Passage[];

export function passagesOf(corpus: Corpus): Iterable<Passage> | AsyncIterable<Passage> {
  return typeof corpus === "string" ? readCorpus(corpus) : corpus;
}

/** Builds an index with a progress bar, in `folder` or else in memory. */
export function indexPassages(
  { terminal, signal }: Context,
  corpus: Corpus,
  { folder, encoder }: { folder?: string; encoder?: Encoder },
): Promise<SearchIndex> {
  return buildIndex({
    passages: passagesOf(corpus),
    folder,
    encoder,
    signal,
    onProgress: ({ done, read }) =>
      encoder && done > 0
        ? terminal.progress("Embedding passages", done, read)
        : terminal.progress("Reading passages", read),
  }).finally(() => terminal.endBar());
}
