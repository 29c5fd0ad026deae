import { InputError, inCache, rememberIn } from "@proj/core";
import type { SearchIndex } from "@proj/retrieval";
import type { AgentContext } from "../../definition/agent-definition.js";
import { openReranker } from "../../models/open-reranker.js";
import { openRetriever } from "../../retrieval/open-retriever.js";
import type { DocsOptions } from "./docs-options.js";
import { type Excerpt, excerptOf, shownText } from "./excerpt.js";

/** The documents, open for search. */
export interface Finder {
  index: SearchIndex;
  /** Passages that have a sentence to quote, best first. */
  find(query: string, signal?: AbortSignal): Promise<Excerpt[]>;
  /** How well a text answers a question, as the reranker's logit. It is missing where there is no reranker. */
  relevance?(question: string, text: string): Promise<number>;
  /** Plain data that changes when the results could. */
  identity: unknown;
  encoderName?: string;
  close(): Promise<void>;
}

export async function openFinder(options: DocsOptions, context: AgentContext): Promise<Finder> {
  const { index: folder, rerankDepth, topK } = options;
  if (folder === undefined && options.corpus === undefined)
    throw new InputError("There are no documents. Add `corpus`, their folder, or `run`.");
  const isAsked = context.purpose === "ask";
  // The index stands for the documents, which may have been edited or moved since it was last updated.
  const searched = { ...options, corpus: folder === undefined ? options.corpus : undefined };
  const opened = await openRetriever(searched, context, { carried: [], follows: isAsked });
  const reranker = await openReranker(context, options.reranker).catch(async (error) => {
    await opened.close();
    throw error;
  });
  const identity = [opened.identity, reranker?.fingerprint, rerankDepth];
  // Training and evaluation ask each question many times. Only scores are kept, and nothing of what users ask.
  const remember = isAsked ? undefined : rememberIn(inCache("reranked"));

  async function scoresOf(query: string, texts: string[], signal?: AbortSignal): Promise<number[]> {
    if (!reranker) return texts.map(() => 0);
    const score = async (): Promise<string> => JSON.stringify(await reranker.score({ query, texts, signal }));
    return JSON.parse(await (remember ? remember([reranker.fingerprint, query, texts], score) : score()));
  }

  return {
    index: opened.index as SearchIndex,
    async find(query, signal) {
      const { hits } = await opened.retriever.search({ query, topK: Math.max(rerankDepth, topK), signal });
      const excerpts = (await Promise.all(hits.map(excerptOf))).filter(({ quotes }) => quotes.length > 0);
      const scores = await scoresOf(query, excerpts.map(shownText), signal);
      return excerpts
        .map((excerpt, i) => ({ excerpt, score: scores[i] as number }))
        .sort((a, b) => b.score - a.score)
        .map(({ excerpt }) => excerpt);
    },
    relevance: reranker && (async (question, text) => (await scoresOf(question, [text]))[0] as number),
    identity,
    encoderName: opened.encoder?.name,
    async close() {
      reranker?.dispose();
      await opened.close();
    },
  };
}
