import { MersenneTwister19937 } from "random-js";

/** Shuffles copies as Python's `random.shuffle` would, one call after another, following `random.seed(seed)`. */
export function pythonShuffler(seed: number): <T>(items: readonly T[]) => T[] {
  const engine = MersenneTwister19937.seedWithArray([seed]);
  const below = (limit: number): number => {
    for (;;) {
      const drawn = engine.next() >>> Math.clz32(limit);
      if (drawn < limit) return drawn;
    }
  };
  return <T>(items: readonly T[]): T[] => {
    const copy = [...items];
    for (let i = copy.length - 1; i > 0; i--) {
      const j = below(i + 1);
      [copy[i], copy[j]] = [copy[j] as T, copy[i] as T];
    }
    return copy;
  };
}
