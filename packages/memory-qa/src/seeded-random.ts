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
    const left = [...items];
    return Array.from({ length: count }, () => left.splice(this.below(left.length), 1)[0] as T);
  }

  shuffle<T>(items: readonly T[]): T[] {
    return this.sample(items, items.length);
  }
}
