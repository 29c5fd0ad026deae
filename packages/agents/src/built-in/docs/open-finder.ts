import { InputError } from "@proj/core";
import type { SearchIndex } from "@proj/retrieval";
import type { AgentContext } from "../../definition/agent-definition.js";
import { openReranker } from "../../models/open-reranker.js";
import { openRetriever } from "../../retrieval/open-retriever.js";
import { absentWords } from "./absent-words.js";
import { DOCS_ENCODER, type DocsOptions } from "./docs-options.js";
import { quoteRanker } from "./quote-ranker.js";
import { inPlainWords, type Quote, quotesIn } from "./quotes.js";

/** The documents, open for search. */
export interface Finder {
  index: SearchIndex;
  /** The sentences of the best passages, best first. There are none for a question on another subject. */
  find(query: string, signal?: AbortSignal): Promise<Quote[]>;
  /** The checker's logit for the quote that best answers a question. With no checker, it is infinite. */
  relevance(question: string, quotes: readonly Quote[], signal?: AbortSignal): Promise<number>;
  /** Those of a question's words that the documents never use. */
  absentWords(question: string): Promise<string[]>;
  /** Plain data that changes when the results could. */
  identity: unknown;
  encoderName?: string;
  close(): Promise<void>;
}

/** A passage that is a list of short lines gives many quotes, so this limit bounds the time for an answer. */
const QUOTES_FOR_A_PASSAGE = 12;
/** A question in a user's own words often scores -5 against its answer, so only a far lower logit means another subject. */
const OFF_THE_SUBJECT = -8;
const QUOTES_CHECKED = 12;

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
  const checker = await openReranker(context, options.checker).catch(async (error: unknown) => {
    await close();
    throw error;
  });

  async function relevance(query: string, quotes: readonly Quote[], signal?: AbortSignal): Promise<number> {
    if (!checker) return Infinity;
    return Math.max(...(await checker.score({ query, texts: quotes.map(inPlainWords), signal })));
  }

  return {
    index,
    relevance,
    async find(query, signal) {
      const { hits } = await retriever.search({ query, topK: searchDepth, signal });
      const quotes = (await Promise.all(hits.map(quotesIn)))
        .flat()
        .slice(0, QUOTES_FOR_A_PASSAGE * searchDepth);
      const ranked = rank ? await rank(query, quotes, signal) : quotes;
      // The best quote is checked alone first. It nearly always passes, and then the others need no check.
      for (const checked of [ranked.slice(0, 1), ranked.slice(1, QUOTES_CHECKED)])
        if ((await relevance(query, checked, signal)) > OFF_THE_SUBJECT) return ranked;
      return [];
    },
    absentWords: (question) => absentWords(question, byWords),
    identity: [opened.identity, searchDepth, options.checker],
    encoderName: encoder?.name,
    async close() {
      checker?.dispose();
      await close();
    },
  };
}
