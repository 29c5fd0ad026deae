import { PostingList, type Postings } from "./posting-list.js";
import { LEAST_SHARED } from "./terms/other-forms.js";
import { splitWords } from "./terms/split-words.js";
import { isStopWord, termsOfWord } from "./terms/word-terms.js";

/** What BM25 needs to know about a run of passages. */
export interface TermIndex {
  readonly size: number;
  /** Each passage's number of words, without stop words. */
  readonly lengths: ArrayLike<number>;
  readonly totalLength: number;
  /** The places of removed passages. They still count towards `size`, but play no part in ranking. */
  readonly removed?: ReadonlySet<number>;
  /** A posting's count is the sum of the term's weights in that passage. */
  find(term: string): Postings | undefined;
  /** `start` has at least `LEAST_SHARED` letters. */
  termsBeginning(start: string): string[];
}

/** The memory of a term or a spelling, and of a posting, with the room that the garbage collector leaves. */
const ENTRY_BYTES = 1000;
const POSTING_BYTES = 12;

/** A term index that grows, in memory. It keeps none of the text. */
export class InvertedIndex implements TermIndex {
  readonly lengths: number[] = [];
  totalLength = 0;
  readonly removed = new Set<number>();
  readonly #idsByTerm = new Map<string, number>();
  readonly #lists: PostingList[] = [];
  /** By id, a term's weights so far in the passage that is being read. */
  readonly #counts: number[] = [];
  /** Stemming costs more than the rest of indexing, so each spelling is stemmed once. This gives its place in `#readings`. */
  readonly #spellings = new Map<string, number>();
  /**
   * One flat record for each spelling: what it adds to a passage's length, the id and weight of each of its
   * terms, and -1 to end it. Objects would cause more misses of the processor's cache.
   */
  readonly #readings: number[] = [];
  /** Filled when a search first needs it. */
  #termsByStart: Map<string, string[]> | undefined;
  #postings = 0;

  get size(): number {
    return this.lengths.length;
  }

  get terms(): Iterable<string> {
    return this.#idsByTerm.keys();
  }

  /** About how much memory it takes, packing it included. */
  get bytes(): number {
    return ENTRY_BYTES * (this.#lists.length + this.#spellings.size) + POSTING_BYTES * this.#postings;
  }

  add(text: string): void {
    const place = this.size;
    const length = this.#read(text, (list, count) => {
      list.append(place, count);
      this.#postings++;
    });
    this.lengths.push(length);
    this.totalLength += length;
  }

  /** `text` is what was added at that place. */
  remove(place: number, text: string): void {
    this.totalLength -= this.#read(text, (list) => list.discount());
    this.removed.add(place);
  }

  find(term: string): Postings | undefined {
    return this.#lists[this.#idsByTerm.get(term) ?? -1];
  }

  termsBeginning(start: string): string[] {
    if (!this.#termsByStart) {
      this.#termsByStart = new Map();
      for (const term of this.terms) this.#fileByStart(term);
    }
    const terms = this.#termsByStart.get(start.slice(0, LEAST_SHARED)) ?? [];
    return terms.filter((term) => term.startsWith(start) && this.find(term)?.length);
  }

  /** Visits each term of a text once, and gives the text's length. */
  #read(text: string, visit: (list: PostingList, count: number) => void): number {
    const [readings, counts] = [this.#readings, this.#counts];
    const held: number[] = [];
    let length = 0;
    for (const word of splitWords(text)) {
      let at = this.#spellings.get(word) ?? this.#addSpelling(word);
      length += readings[at++] as number;
      for (; readings[at] !== -1; at += 2) {
        const id = readings[at] as number;
        if (counts[id] === 0) held.push(id);
        counts[id] = (counts[id] as number) + (readings[at + 1] as number);
      }
    }
    for (const id of held) {
      visit(this.#lists[id] as PostingList, counts[id] as number);
      counts[id] = 0;
    }
    return length;
  }

  #addSpelling(matched: string): number {
    // A matched word can be a view that keeps its whole passage alive, so the maps get a copy.
    const word = Buffer.from(matched).toString();
    const at = this.#readings.push(Number(!isStopWord(word) && !word.includes(" "))) - 1;
    for (const [term, weight] of termsOfWord(word))
      this.#readings.push(this.#idsByTerm.get(term) ?? this.#addTerm(term), weight);
    this.#readings.push(-1);
    this.#spellings.set(word, at);
    return at;
  }

  #addTerm(term: string): number {
    const id = this.#lists.push(new PostingList()) - 1;
    this.#counts.push(0);
    this.#idsByTerm.set(term, id);
    this.#fileByStart(term);
    return id;
  }

  #fileByStart(term: string): void {
    const start = term.slice(0, LEAST_SHARED);
    if (!this.#termsByStart?.get(start)?.push(term)) this.#termsByStart?.set(start, [term]);
  }
}
