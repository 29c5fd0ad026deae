import { createHash } from "node:crypto";

const BLOCK_BYTES = 4096;

export interface Dice {
  /** Both ends are included. */
  between(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
  /** Without replacement, in random order. All the items by default. */
  sample<T>(items: readonly T[], count?: number): T[];
}

/** Random draws that depend on `key` alone. */
export function dice(key: string): Dice {
  let block = Buffer.alloc(0);
  let used = 0;
  const between = (low: number, high: number): number => {
    if (used === block.length) {
      block = createHash("shake256", { outputLength: BLOCK_BYTES }).update(key).update(block).digest();
      used = 0;
    }
    used += 4;
    return low + (block.readUInt32LE(used - 4) % (high - low + 1));
  };
  return {
    between,
    pick: <T>(items: readonly T[]) => items[between(0, items.length - 1)] as T,
    sample: <T>(items: readonly T[], count = items.length) => {
      const left = [...items];
      return items.slice(0, count).map(() => {
        const at = between(0, left.length - 1);
        const drawn = left[at] as T;
        left[at] = left.at(-1) as T;
        left.pop();
        return drawn;
      });
    },
  };
}
