/** A posting list as it is read: the number of passages that hold the term, and their postings. */
export interface Postings {
  readonly length: number;
  readonly bytes: Uint8Array;
}

/**
 * The passages that hold one term, and how often each does. A posting is two variable-length integers, the gap
 * from the previous passage and the count, so a common term costs two bytes a passage.
 */
export class PostingList implements Postings {
  #bytes = new Uint8Array(8);
  #used = 0;
  #lastPassage = 0;
  #length = 0;

  /** The number of passages that hold the term. */
  get length(): number {
    return this.#length;
  }

  /** Passages must come in ascending order. */
  append(passage: number, count: number): void {
    this.#write(passage - this.#lastPassage);
    this.#write(count);
    this.#lastPassage = passage;
    this.#length++;
  }

  /** Stops counting one passage, which was removed. Its posting stays, and the reader must pass over it. */
  discount(): void {
    this.#length--;
  }

  get bytes(): Uint8Array {
    return this.#bytes.subarray(0, this.#used);
  }

  /** Seven bits a byte, lowest first; the top bit says that more follow. */
  #write(value: number): void {
    if (this.#used === this.#bytes.length) {
      const grown = new Uint8Array(2 * this.#used);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#bytes[this.#used++] = value < 0x80 ? value : value | 0x80;
    if (value >= 0x80) this.#write(value >>> 7);
  }
}

export function forEachPosting({ bytes }: Postings, visit: (passage: number, count: number) => void): void {
  let offset = 0;
  const read = (): number => {
    let value = 0;
    for (let shift = 0; ; shift += 7) {
      const byte = bytes[offset++] as number;
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  };
  for (let passage = 0; offset < bytes.length; ) {
    passage += read();
    visit(passage, read());
  }
}
