const ROOT = -1;

/**
 * Sequences merged by their common prefixes. Each distinct token gets a slot, after its parent's.
 * Adding [7, 8, 9] and [7, 8, 5] gives tokens [7, 8, 9, 5] with parents [-1, 0, 1, 1].
 */
export class TokenTree {
  readonly tokens: number[] = [];
  readonly parents: number[] = [];
  readonly positions: number[] = [];
  readonly #children = new Map<number, number>();

  /** Without `sharing`, nothing is merged: every sequence is a branch of its own. */
  constructor(readonly sharing: boolean = true) {}

  get size(): number {
    return this.tokens.length;
  }

  child(parent: number, token: number): number | undefined {
    return this.#children.get(edgeKey(parent, token));
  }

  add(parent: number, token: number): number {
    const existing = this.child(parent, token);
    if (existing !== undefined) return existing;
    if (this.sharing) this.#children.set(edgeKey(parent, token), this.size);
    this.parents.push(parent);
    this.positions.push(parent === ROOT ? 0 : (this.positions[parent] as number) + 1);
    return this.tokens.push(token) - 1;
  }

  /** Adds a sequence, and gives the slot of each of its tokens. */
  addPath(tokens: readonly number[]): number[] {
    let slot = ROOT;
    return tokens.map((token) => {
      slot = this.add(slot, token);
      return slot;
    });
  }

  /** How many slots `addPath` would add. */
  growth(tokens: readonly number[]): number {
    let slot: number | undefined = ROOT;
    for (const [i, token] of tokens.entries()) {
      slot = this.child(slot, token);
      if (slot === undefined) return tokens.length - i;
    }
    return 0;
  }

  /** The slot in `other` of each of this tree's slots, if `other` contains this tree. */
  slotsIn(other: TokenTree): Int32Array | undefined {
    const slots = new Int32Array(this.size);
    for (const [slot, parent] of this.parents.entries()) {
      const found = other.child(
        parent === ROOT ? ROOT : (slots[parent] as number),
        this.tokens[slot] as number,
      );
      if (found === undefined) return undefined;
      slots[slot] = found;
    }
    return slots;
  }
}

/** One number for "this token after that slot". It is exact for vocabularies up to 2^24. */
export function edgeKey(parent: number, token: number): number {
  return parent * 2 ** 24 + token;
}
