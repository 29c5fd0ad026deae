import { depthFirst, depthsOf } from "../depth-first.js";

/** Attention takes keys, and queries, in tiles of this many. */
export const TILE = 32;

/**
 * Puts a forest's keys in depth-first order, in which a query sees a key if its own place lies in that key's subtree.
 *
 * The table holds, end to end: for each place its key's row, and the end of its subtree; for the
 * queries in the order of their places, their rows, and those places; for each tile of places, the
 * last end of a subtree; for each place, its depth. Parents [-1, 0, 0, 1] put the rows in the order 0, 1, 3, 2, with ends 4, 3, 3, 4.
 */
export function treeLayout(slots: Int32Array, parents: Int32Array): Uint32Array {
  const keys = parents.length;
  const { places, ends } = depthFirst(parents);
  const tileEndsAt = 2 * (keys + slots.length);
  const [depths, depthsAt] = [depthsOf(parents), tileEndsAt + Math.ceil(keys / TILE)];
  const table = new Uint32Array(depthsAt + keys);
  for (let key = 0; key < keys; key++) {
    const [place, end] = [places[key], ends[key]] as [number, number];
    const tile = tileEndsAt + Math.floor(place / TILE);
    table[place] = key;
    table[keys + place] = end;
    table[depthsAt + place] = depths[key] as number;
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
