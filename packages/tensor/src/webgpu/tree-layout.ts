/** Attention takes keys, and queries, in tiles of this many. */
export const TILE = 32;

/**
 * Puts a forest's keys in depth-first order. A key's descendants then follow it without a gap, so a
 * query sees the key at place `p` if its own place is from `p` up to the end of that subtree.
 *
 * The table holds, end to end: for each place its key's row, and the end of its subtree; for the
 * queries in the order of their places, their rows, and those places; for each tile of places, the
 * last end of a subtree. Parents [-1, 0, 0, 1] put the rows in the order 0, 1, 3, 2, with ends 4, 3, 3, 4.
 */
export function treeLayout(slots: Int32Array, parents: Int32Array): Uint32Array {
  const keys = parents.length;
  const sizes = new Uint32Array(keys).fill(1);
  for (let key = keys - 1; key >= 0; key--) {
    const parent = parents[key] as number;
    if (parent >= key || parent < -1) throw new RangeError(`Key ${key} cannot have the parent ${parent}.`);
    if (parent >= 0) (sizes[parent] as number) += sizes[key] as number;
  }

  const tileEndsAt = 2 * (keys + slots.length);
  const table = new Uint32Array(tileEndsAt + Math.ceil(keys / TILE));
  const places = new Uint32Array(keys);
  // The place of the next child of each key, after that of the next root.
  const next = new Uint32Array(1 + keys);
  for (let key = 0; key < keys; key++) {
    const under = 1 + (parents[key] as number);
    const place = next[under] as number;
    const end = place + (sizes[key] as number);
    const tile = tileEndsAt + Math.floor(place / TILE);
    next[under] = end;
    next[1 + key] = place + 1;
    places[key] = place;
    table[place] = key;
    table[keys + place] = end;
    table[tile] = Math.max(table[tile] as number, end);
  }

  const queries = Array.from(slots, (slot, row) => {
    const place = places[slot];
    if (place === undefined) throw new RangeError(`Slot ${slot} is outside the ${keys} keys given.`);
    return { row, place };
  });
  for (const [i, { row, place }] of queries.sort((a, b) => a.place - b.place).entries()) {
    table[2 * keys + i] = row;
    table[2 * keys + slots.length + i] = place;
  }
  return table;
}
