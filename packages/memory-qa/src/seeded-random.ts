import { createHash } from "node:crypto";

/** Seeded draws for the samples and curricula. `@proj/models` has its own, but would load TensorFlow.js. */
export class SeededRandom {
  #state: number;

  constructor(seed: number | string) {
    // Hashed, so that anything serves as a seed and neighbouring seeds give unrelated streams.
    this.#state = createHash("sha256").update(String(seed)).digest().readUInt32LE();
  }

  /** A whole number from 0 to `limit - 1`, by SplitMix32. */
  below(limit: number): number {
    this.#state = (this.#state + 0x9e3779b9) >>> 0;
    let bits = Math.imul(this.#state ^ (this.#state >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return Math.floor((((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * limit);
  }

  pick<T>(items: readonly T[]): T {
    return items[this.below(items.length)] as T;
  }

  /** `count` of the items, none twice, in random order. */
  sample<T>(items: readonly T[], count: number): T[] {
    // Each draw takes the k-th of the items that are left. In this Fenwick tree, node n counts those among the
    // `n & -n` items that end at place n, so that a draw costs a logarithm where splicing a list costs its length.
    const size = 2 ** Math.ceil(Math.log2(items.length + 1));
    const left = Uint32Array.from({ length: size }, (_, node) => node & -node);
    return Array.from({ length: count }, (_, drawn) => {
      let skip = this.below(items.length - drawn);
      let place = 0;
      for (let step = size / 2; step >= 1; step /= 2) {
        const within = left[place + step] as number;
        if (within > skip) left[place + step] = within - 1;
        else [place, skip] = [place + step, skip - within];
      }
      return items[place] as T;
    });
  }

  shuffle<T>(items: readonly T[]): T[] {
    return this.sample(items, items.length);
  }
}
