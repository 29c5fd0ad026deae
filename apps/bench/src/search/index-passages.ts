import { type Passage, readCorpus } from "@proj/datasets";
import { type BuildIndexOptions, buildIndex, type SearchIndex } from "@proj/retrieval";
import type { Context } from "../command.js";

/** Fewer passages than this are read in a moment. */
const WORTH_A_BAR = 1000;

/** A corpus file or folder, or passages at hand. */
export type Corpus = string | Passage[];

export function passagesOf(corpus: Corpus): Iterable<Passage> | AsyncIterable<Passage> {
  return typeof corpus === "string" ? readCorpus(corpus) : corpus;
}

/** Builds an index with a progress bar, in `folder` or else in memory. */
export function indexPassages(
  { terminal, signal }: Context,
  corpus: Corpus,
  { folder, encoder, concurrency }: Pick<BuildIndexOptions, "folder" | "encoder" | "concurrency">,
): Promise<SearchIndex> {
  return buildIndex({
    passages: passagesOf(corpus),
    folder,
    encoder,
    concurrency,
    signal,
    onProgress({ done, read }) {
      if (encoder && done > 0) terminal.progress("Embedding passages", done, read);
      else if (read >= WORTH_A_BAR) terminal.progress("Reading passages", read);
    },
  }).finally(() => terminal.endBar());
}
