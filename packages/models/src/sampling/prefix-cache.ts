import { KvCache } from "../tree/kv-cache.js";
import { TokenTree } from "../tree/token-tree.js";

/** A token tree with its keys and values, which forgets the paths that were used least recently. */
export class PrefixCache {
  readonly rows = new KvCache();
  #tree: TokenTree;
  /** The ends of the paths that finished requests took, the oldest first. */
  #recent = new Set<number>();
  readonly #held = new Set<readonly number[]>();

  constructor(sharing: boolean) {
    this.#tree = new TokenTree(sharing);
  }

  get tree(): TokenTree {
    return this.#tree;
  }

  noteUse(end: number): void {
    this.#recent.delete(end);
    this.#recent.add(end);
  }

  /**
   * Protects from pruning as much of `tokens` as the tree holds, even if the array grows later. Call the returned
   * function to end the protection.
   */
  hold(tokens: readonly number[]): () => void {
    this.#held.add(tokens);
    return () => this.#held.delete(tokens);
  }

  /** How many tokens lie on the paths to `ends`, or on held ones. */
  countInUse(ends: readonly number[]): number {
    return this.#inUse(ends).count;
  }

  /**
   * Keeps the tokens in use, and then the most recent other paths until those add `spare` tokens, skipping any path
   * that would make them add more than `most`. Returns the new slot of each old slot that is kept.
   */
  prune(ends: readonly number[], spare: number, most: number): Map<number, number> {
    const kept = this.#inUse(ends);
    const inUse = kept.count;
    for (const end of [...this.#recent].reverse()) {
      if (kept.count - inUse >= spare) break;
      if (kept.count - inUse + kept.missing(end).length <= most) kept.add(end);
    }
    const { tree, newSlots } = this.#tree.pruned(kept.ends);
    this.#tree = tree;
    this.rows.keepOnly(Int32Array.from(newSlots.keys()));
    this.#recent = new Set([...this.#recent].flatMap((end) => newSlots.get(end) ?? []));
    return newSlots;
  }

  clear(): void {
    this.rows.clear();
    this.#recent.clear();
    this.#tree = new TokenTree(this.#tree.sharing);
  }

  #inUse(ends: readonly number[]): Paths {
    const paths = new Paths(this.#tree);
    for (const end of ends) paths.add(end);
    for (const tokens of this.#held) paths.add(this.#tree.endOfPrefix(tokens));
    return paths;
  }
}

/** Some paths of a tree, with a count of their distinct tokens. */
class Paths {
  readonly ends: number[] = [];
  count = 0;
  readonly #has: Uint8Array;

  constructor(readonly tree: TokenTree) {
    this.#has = new Uint8Array(tree.size);
  }

  missing(end: number): number[] {
    const slots: number[] = [];
    for (let slot = end; slot >= 0 && !this.#has[slot]; slot = this.tree.parents[slot] as number)
      slots.push(slot);
    return slots;
  }

  add(end: number): void {
    const slots = this.missing(end);
    for (const slot of slots) this.#has[slot] = 1;
    this.count += slots.length;
    this.ends.push(end);
  }
}
