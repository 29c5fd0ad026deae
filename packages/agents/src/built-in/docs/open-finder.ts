import { InputError } from "@proj/core";
import type { SearchIndex } from "@proj/retrieval";
import type { AgentContext } from "../../definition/agent-definition.js";
import { openRetriever } from "../../retrieval/open-retriever.js";
import { absentWords } from "./absent-words.js";
import { DOCS_ENCODER, type DocsOptions } from "./docs-options.js";
import { quoteRanker } from "./quote-ranker.js";
import { type Quote, quotesIn } from "./quotes.js";

/** The documents, open for search. */
export interface Finder {
  index: SearchIndex;
  /** The sentences of the best passages, best first. */
  find(query: string, signal?: AbortSignal): Promise<Quote[]>;
  /** Those of a question's words that the documents never use. */
  absentWords(question: string): Promise<string[]>;
  /** Plain data that changes when the results could. */
  identity: unknown;
  encoderName?: string;
  close(): Promise<void>;
}

/** It bounds the time for an answer, where passages are lists of short lines. */
const QUOTES_FOR_A_PASSAGE = 12;

export async function openFinder(options: DocsOptions, context: AgentContext): Promise<Finder> {
  const { index: folder, searchDepth } = options;
  if (folder === undefined && options.corpus === undefined)
    throw new InputError("There are no documents. Add `corpus`, their folder, or `run`.");
  // The index stands for the documents, which may have been edited or moved since it was last updated.
  const searched =
    folder === undefined
      ? { ...options, encoder: options.encoder ?? DOCS_ENCODER }
      : { ...options, corpus: undefined };
  const opened = await openRetriever(searched, context, { carried: [], follows: context.purpose === "ask" });
  const { retriever, encoder, close } = opened;
  const index = opened.index as SearchIndex;
  const byWords = await index.retriever({ kind: "bm25" });
  const rank = encoder && quoteRanker(encoder);

  return {
    index,
    async find(query, signal) {
      const { hits } = await retriever.search({ query, topK: searchDepth, signal });
      const quotes = (await Promise.all(hits.map(quotesIn)))
        .flat()
        .slice(0, QUOTES_FOR_A_PASSAGE * searchDepth);
      return rank ? rank(query, quotes, signal) : quotes;
    },
    absentWords: (question) => absentWords(question, byWords),
    identity: [opened.identity, searchDepth],
    encoderName: encoder?.name,
    close,
  };
}
