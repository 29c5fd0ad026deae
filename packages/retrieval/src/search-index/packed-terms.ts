import { bytesOf } from "../bytes.js";
import type { InvertedIndex, TermIndex } from "../inverted-index.js";
import type { Postings } from "../posting-list.js";

/**
 * An inverted index as one block of bytes. First come 32-bit numbers: the counts of passages and of stems; each passage's
 * length; how many passages hold each stem; and the bounds, within the rest, of each stem and its postings in turn.
 */
export function packTerms({ lengths, postingsByStem }: InvertedIndex): Buffer {
  const stems = [...postingsByStem.keys()].sort();
  const lists = stems.map((stem) => postingsByStem.get(stem) as Postings);
  const bounds = [0];
  let end = 0;
  stems.forEach((stem, term) => {
    const stemEnd = end + Buffer.byteLength(stem);
    end = stemEnd + (lists[term] as Postings).bytes.length;
    bounds.push(stemEnd, end);
  });
  const holders = lists.map(({ length }) => length);
  const head = bytesOf(Uint32Array.from([lengths.length, stems.length].concat(lengths, holders, bounds)));
  const packed = Buffer.concat([head], head.length + end);
  const body = packed.subarray(head.length);
  stems.forEach((stem, term) => {
    body.write(stem, bounds[2 * term] as number);
    body.set((lists[term] as Postings).bytes, bounds[2 * term + 1]);
  });
  return packed;
}

/** Searches what `packTerms` made where it lies, so opening an index builds no table of terms. */
export class PackedTerms implements TermIndex {
  readonly size: number;
  readonly lengths: Uint32Array;
  readonly totalLength: number;
  readonly #holders: Uint32Array;
  readonly #bounds: Uint32Array;
  readonly #body: Buffer;

  constructor(buffer: ArrayBuffer) {
    let offset = 0;
    const take = (count: number): Uint32Array => {
      offset += 4 * count;
      return new Uint32Array(buffer, offset - 4 * count, count);
    };
    const [size = 0, stems = 0] = take(2);
    this.size = size;
    this.lengths = take(size);
    this.totalLength = this.lengths.reduce((sum, length) => sum + length, 0);
    this.#holders = take(stems);
    this.#bounds = take(2 * stems + 1);
    this.#body = Buffer.from(buffer, offset);
  }

  find(stem: string): Postings | undefined {
    const bounds = this.#bounds;
    for (let low = 0, high = this.#holders.length; low < high; ) {
      const term = (low + high) >>> 1;
      // Compared as strings, as they were sorted: UTF-8 bytes sort differently beyond U+FFFF.
      const found = this.#body.toString("utf8", bounds[2 * term], bounds[2 * term + 1]);
      if (found === stem) {
        const bytes = this.#body.subarray(bounds[2 * term + 1], bounds[2 * term + 2]);
        return { length: this.#holders[term] as number, bytes };
      }
      if (found < stem) low = term + 1;
      else high = term;
    }
    return undefined;
  }
}
