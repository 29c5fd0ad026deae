import type { EpisodeContext } from "@proj/grpo";
import type { Hit, Retriever } from "@proj/retrieval";
import { information, informationBlock, passagesIn } from "./protocol.js";
import type { SearchSettings } from "./search-settings.js";
import type { Shown } from "./search-task.js";

export interface Searcher extends SearchSettings {
  retriever: Retriever;
}

export interface SearchContext extends EpisodeContext {
  /** Is told of the passages that each search shows to the policy, whole or in part. */
  onShown?: (hits: Hit[]) => void;
}

export type Found = ReturnType<typeof information> & { draw?: unknown };

/** What one episode's searches have shown so far. */
export class Findings implements Shown {
  readonly ids = new Set<string>();
  readonly #lines: string[] = [];
  readonly #searcher: Searcher;
  readonly #context: SearchContext;

  constructor(searcher: Searcher, context: SearchContext) {
    this.#searcher = searcher;
    this.#context = context;
  }

  /** All the passages, laid out as one search's would be. */
  get block(): string {
    return informationBlock(this.#lines);
  }

  get text(): string {
    return passagesIn(this.block);
  }

  /**
   * What a search would show now. A retriever's failure passes through, so it costs the batch its update and never
   * counts as a wrong answer.
   */
  async preview(query: string): Promise<Found> {
    const { retriever, topK, observationTokens, freshPassages, layout } = this.#searcher;
    const { random, tokenizer, signal } = this.#context;
    const spare = freshPassages ? this.ids.size : 0;
    const { hits, draw } = await retriever.search({ query, topK: topK + spare, random, signal });
    const fresh = spare > 0 ? hits.filter(({ id }) => !this.ids.has(id)).slice(0, topK) : hits;
    const firstNumber = layout === "page" ? this.#lines.length + 1 : 1;
    return { ...information(fresh, observationTokens, tokenizer, query, firstNumber), draw };
  }

  async search(query: string): Promise<Found> {
    const found = await this.preview(query);
    for (const { id } of found.shown) this.ids.add(id);
    this.#lines.push(...found.lines);
    this.#context.onShown?.(found.shown);
    return found;
  }
}
