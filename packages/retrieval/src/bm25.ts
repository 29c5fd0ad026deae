import { stemmer } from "stemmer";
import { InputError } from "./input-error.js";
import { PostingList } from "./posting-list.js";
import type { Passage, Retriever, SearchOptions, SearchResult } from "./retriever.js";
import { splitWords } from "./split-words.js";
import { topIndices } from "./top-indices.js";

export interface Bm25Options {
  passages?: Iterable<Passage>;
  /** How much a term's repeats within a passage count: 0 (not at all) or more. */
  k1?: number;
  /** How much a long passage is marked down: from 0 (not at all) to 1. */
  b?: number;
}

/**
 * Okapi BM25 over an inverted index in memory. Each distinct query term adds, to a passage that holds it f times,
 *
 *     ln(1 + (N - n + 0.5) / (n + 0.5)) · f · (k1 + 1) / (f + k1 · (1 - b + b · length / mean length))
 *
 * where n of the N passages hold the term. The 1 in the logarithm keeps a common term from counting against a passage.
 */
export class Bm25 implements Retriever {
  readonly #k1: number;
  readonly #b: number;
  readonly #passages: Passage[] = [];
  readonly #ids = new Set<string>();
  readonly #lengths: number[] = [];
  #totalLength = 0;
  readonly #postingsByStem = new Map<string, PostingList>();
  /** Stemming costs more than the rest of indexing, so each spelling is stemmed once. */
  readonly #postingsByWord = new Map<string, PostingList>();

  constructor({ passages = [], k1 = 0.9, b = 0.2 }: Bm25Options = {}) {
    if (!(Number.isFinite(k1) && k1 >= 0)) throw new InputError(`k1 must be 0 or more, but is ${k1}.`);
    if (!(b >= 0 && b <= 1)) throw new InputError(`b must be from 0 to 1, but is ${b}.`);
    this.#k1 = k1;
    this.#b = b;
    for (const passage of passages) this.add(passage);
  }

  get size(): number {
    return this.#passages.length;
  }

  add({ id, text }: Passage): void {
    if (this.#ids.has(id))
      throw new InputError(`The id "${id}" is already in the index. Give each its own id.`);
    const words = splitWords(text);
    const counts = new Map<PostingList, number>();
    for (const word of words) {
      const postings = this.#postingsByWord.get(word) ?? this.#addWord(word);
      counts.set(postings, (counts.get(postings) ?? 0) + 1);
    }
    for (const [postings, count] of counts) postings.append(this.size, count);
    this.#passages.push({ id, text });
    this.#ids.add(id);
    this.#lengths.push(words.length);
    this.#totalLength += words.length;
  }

  /** Ties go to the passage added first. Passages that share no term with the query come last, with score 0. */
  async search({ query, topK, signal }: SearchOptions): Promise<SearchResult> {
    signal?.throwIfAborted();
    if (!Number.isInteger(topK) || topK < 0) {
      throw new InputError(`topK must be a whole number, 0 or more, but is ${topK}.`);
    }
    const scores = this.#score(query);
    const hits = topIndices(scores, topK).map((place) => ({
      ...(this.#passages[place] as Passage),
      score: scores[place] as number,
    }));
    return { hits };
  }

  #addWord(word: string): PostingList {
    const stem = stemmer(word);
    const postings = this.#postingsByStem.get(stem) ?? new PostingList();
    this.#postingsByStem.set(stem, postings);
    this.#postingsByWord.set(word, postings);
    return postings;
  }

  #score(query: string): Float64Array {
    const scores = new Float64Array(this.size);
    const meanLength = this.#totalLength / this.size;
    // Sorted, so that the order of the query's words cannot change a sum's rounding, and with it a tie.
    for (const stem of new Set(splitWords(query).map(stemmer).sort())) {
      const postings = this.#postingsByStem.get(stem);
      if (!postings) continue;
      const rarity = Math.log(1 + (this.size - postings.length + 0.5) / (postings.length + 0.5));
      postings.forEach((place, count) => {
        const damping = this.#k1 * (1 - this.#b + (this.#b * (this.#lengths[place] as number)) / meanLength);
        scores[place] = (scores[place] as number) + (rarity * count * (this.#k1 + 1)) / (count + damping);
      });
    }
    return scores;
  }
}
