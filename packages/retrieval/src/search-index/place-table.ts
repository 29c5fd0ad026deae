/** From a 32-bit hash to the places filed under it. A `Map` would fill the heap, and stops at 2^24 entries. */
export class PlaceTable {
  /** Pairs of a hash and its place plus 1, by open addressing. At most half are in use. */
  #slots = new Uint32Array(32);
  #size = 0;

  add(hash: number, place: number): void {
    if (4 * ++this.#size > this.#slots.length) {
      const old = this.#slots;
      this.#slots = new Uint32Array(2 * old.length);
      for (let at = 0; at < old.length; at += 2) {
        if (old[at + 1]) this.#put(old[at] as number, old[at + 1] as number);
      }
    }
    this.#put(hash, place + 1);
  }

  find(hash: number): number[] {
    const places: number[] = [];
    for (let at = this.#wrap(2 * hash); this.#slots[at + 1]; at = this.#wrap(at + 2)) {
      if (this.#slots[at] === hash) places.push((this.#slots[at + 1] as number) - 1);
    }
    return places;
  }

  #put(hash: number, value: number): void {
    let at = this.#wrap(2 * hash);
    while (this.#slots[at + 1]) at = this.#wrap(at + 2);
    this.#slots[at] = hash;
    this.#slots[at + 1] = value;
  }

  #wrap(at: number): number {
    return at & (this.#slots.length - 1);
  }
}
