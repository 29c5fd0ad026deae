import { stemmer } from "stemmer";
import { PostingList, type Postings } from "./posting-list.js";
import { splitWords } from "./split-words.js";

/** What BM25 needs to know about a run of passages. */
export interface TermIndex {
  readonly size: number;
  /** Each passage's number of terms. */
  readonly lengths: ArrayLike<number>;
  readonly totalLength: number;
  /** Places that count towards `size`, and for nothing else. */
  readonly removed?: ReadonlySet<number>;
  find(stem: string): Postings | undefined;
}

/** A term index that grows, in memory. It keeps none of the text. */
export class InvertedIndex implements TermIndex {
  readonly lengths: number[] = [];
  totalLength = 0;
  readonly removed = new Set<number>();
  readonly postingsByStem = new Map<string, PostingList>();
  /** Stemming costs more than the rest of indexing, so each spelling is stemmed once. */
  readonly #postingsByWord = new Map<string, PostingList>();

  get size(): number {
    return this.lengths.length;
  }

  add(text: string): void {
    const words = splitWords(text);
    const counts = new Map<PostingList, number>();
    for (const word of words) {
      // A matched word can be a view that keeps its whole passage alive, so the maps get a copy.
      const postings = this.#postingsByWord.get(word) ?? this.#addWord(Buffer.from(word).toString());
      counts.set(postings, (counts.get(postings) ?? 0) + 1);
    }
    for (const [postings, count] of counts) postings.append(this.size, count);
    this.lengths.push(words.length);
    this.totalLength += words.length;
  }

  /** `text` is what was added at that place. */
  remove(place: number, text: string): void {
    for (const postings of new Set(splitWords(text).map((word) => this.#postingsByWord.get(word))))
      postings?.discount();
    this.totalLength -= this.lengths[place] as number;
    this.removed.add(place);
  }

  find(stem: string): Postings | undefined {
    return this.postingsByStem.get(stem);
  }

  #addWord(word: string): PostingList {
    const stem = stemmer(word);
    const postings = this.postingsByStem.get(stem) ?? new PostingList();
    this.postingsByStem.set(stem, postings);
    this.#postingsByWord.set(word, postings);
    return postings;
  }
}
