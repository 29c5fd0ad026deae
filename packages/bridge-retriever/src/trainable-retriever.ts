import { InputError, option, parseOptions, randomStream } from "@proj/core";
import type { Encoder } from "@proj/models";
import type { Neighbour, Retriever, SearchOptions, SearchResult, VectorIndex } from "@proj/retrieval";
import { z } from "zod";
import { drawPlackettLuce } from "./plackett-luce.js";

export const poolOptions = {
  poolSize: option
    .whole(1, 1000)
    .default(12)
    .describe(
      "the best passages, from which training draws, and which the model reads; it grows to a search's topK",
    ),
  negatives: option
    .whole(0, 1e6)
    .default(500)
    .describe("the next best passages, which the retriever learns to rank lower"),
  draws: option
    .whole(0, 4096)
    .default(0)
    .describe(
      "draws from a pool, among which a group's episodes are dealt, since each costs a prompt of its own; 0 for one each",
    ),
  temperature: option.positive.default(0.05).describe("divides the retriever's cosines"),
};

const schema = z.strictObject(poolOptions);

export type PoolSettings = z.output<typeof schema>;

export interface TrainableRetrieverOptions extends Partial<PoolSettings> {
  /** From `loadEncoder`, with `train: "queries"` if it is to learn. */
  encoder: Encoder;
  /** An index's `vectors()`, or a `LiveIndex`. A function gives the one that a search's `corpus` names. */
  index: VectorIndex | ((corpus: string) => VectorIndex);
}

export interface Query {
  query: string;
  corpus?: string;
  poolSize: number;
}

/** What an episode keeps of a search. The pool is not in it: until the next update, the query gives the same one. */
export interface Draw extends Query {
  /** Places in the pool, in the order drawn. */
  drawn: number[];
}

export const NEEDS_VECTORS =
  "BRIDGE learns through the query's vector. BM25 has none, a server keeps its own, and hybrid scores are not cosines.";

/** Dense search whose query encoder can learn. It gives the top k, except in the rollouts of `bridge`, where it draws them. */
export class TrainableRetriever implements Retriever {
  readonly encoder: Encoder;
  readonly settings: PoolSettings;
  readonly #index: TrainableRetrieverOptions["index"];
  /**
   * Is set only while `drawing` runs. It caches each query's pool, since a group's episodes often write the same
   * query.
   */
  #drawing?: { step: number; pools: Map<string, Promise<Neighbour[]>> };

  constructor({ encoder, index, ...options }: TrainableRetrieverOptions) {
    if (typeof index !== "function" && typeof index?.nearest !== "function")
      throw new InputError(
        `${NEEDS_VECTORS} Give as the index a LiveIndex, or what an index's vectors() returns.`,
      );
    this.encoder = encoder;
    this.settings = parseOptions(schema, options);
    this.#index = index;
  }

  async search({ query, corpus, topK, random, signal }: SearchOptions): Promise<SearchResult> {
    const hitsOf = (found: Neighbour[]) =>
      Promise.all(found.map(async ({ read, score }) => ({ ...(await read()), score })));
    if (!this.#drawing || !random)
      return { hits: await hitsOf(await this.#nearest({ query, corpus, topK, signal })) };
    const { step, pools } = this.#drawing;
    const asked: Query = { query, corpus, poolSize: Math.max(this.settings.poolSize, topK) };
    const key = JSON.stringify(asked);
    const finding = pools.get(key) ?? this.candidates({ ...asked, signal });
    pools.set(key, finding);
    const pool = (await finding).slice(0, asked.poolSize);
    const scores = pool.map(({ score }) => score / this.settings.temperature);
    const { draws } = this.settings;
    const stream = draws > 0 ? randomStream("draw", step, key, Math.floor(random() * draws)) : random;
    const draw: Draw = { ...asked, drawn: drawPlackettLuce(scores, topK, stream) };
    return { hits: await hitsOf(draw.drawn.map((place) => pool[place] as Neighbour)), draw };
  }

  /** The pool and then the negatives, under the adapter as it is now, or under another `encoder`. */
  candidates(options: Query & { encoder?: Encoder; signal?: AbortSignal }): Promise<Neighbour[]> {
    return this.#nearest({ ...options, topK: options.poolSize + this.settings.negatives }, options.encoder);
  }

  /** While `work` runs, searches that bring a random stream draw their hits. The adapter must not change meanwhile. */
  async drawing<T>(work: () => Promise<T>, step = 0): Promise<T> {
    this.#drawing = { step, pools: new Map() };
    try {
      return await work();
    } finally {
      this.#drawing = undefined;
    }
  }

  async #nearest(
    { query, corpus, topK, signal }: SearchOptions,
    encoder = this.encoder,
  ): Promise<Neighbour[]> {
    const [vector] = await encoder.embed({ texts: [query], kind: "query", signal });
    return this.#indexOf(corpus).nearest({ vector: vector as Float32Array, topK, signal });
  }

  #indexOf(corpus: string | undefined): VectorIndex {
    if (typeof this.#index !== "function") return this.#index;
    if (corpus !== undefined) return this.#index(corpus);
    throw new InputError(
      "This retriever has several corpora, and a search named none. Give corpus, or to bridge corpusOf.",
    );
  }
}
