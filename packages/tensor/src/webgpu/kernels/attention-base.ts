import type { Kernel } from "../kernel.js";
import { TILE } from "../tree-layout.js";
import { QUAD_ELEMENT, quadReader } from "./quads.js";

/** A workgroup computes at most this many of a head's columns. A wider head is shared between several. */
export const BAND = 128;

export type HeadFormat = "F32" | "ragged";

/**
 * What the attention kernels share: readers of the `inputs`, and of the table that `treeLayout` makes.
 * Queries are numbered in that table's order, and keys by their places.
 */
export function attentionBase(format: HeadFormat, inputs: string[]): Pick<Kernel, "reads" | "args" | "code"> {
  return {
    reads: { tree: "u32", ...Object.fromEntries(inputs.map((name) => [name, QUAD_ELEMENT[format]])) },
    args: {
      queries: "u32",
      keys: "u32",
      heads: "u32",
      keyHeads: "u32",
      headSize: "u32",
      window: "u32",
      scale: "f32",
    },
    code: `
      ${inputs.map((name) => quadReader(name, format)).join("\n")}
      const TILE = ${TILE}u;
      const BAND = ${BAND}u;
      // A running maximum starts above the score of a hidden key, which so has no weight even when it is alone.
      const HIDDEN = -1e30f;
      const LOWEST = -1e29f;

      // What a workgroup computes: one band of one head, for a query or a tile.
      struct Work { index: u32, head: u32, firstColumn: u32 }
      fn workOf(item: u32) -> Work {
        let bands = (args.headSize + BAND - 1) / BAND;
        return Work(item / bands / args.heads, item / bands % args.heads, item % bands * BAND);
      }

      // Past the last key or query, these repeat it.
      fn keyRow(place: u32) -> u32 { return tree[min(place, args.keys - 1)]; }
      fn queryRow(i: u32) -> u32 { return tree[2 * args.keys + min(i, args.queries - 1)]; }
      fn queryPlace(i: u32) -> u32 { return tree[2 * args.keys + args.queries + min(i, args.queries - 1)]; }

      fn queryStart(i: u32, head: u32) -> u32 { return (queryRow(i) * args.heads + head) * args.headSize; }
      fn keyStart(place: u32, head: u32) -> u32 {
        return (keyRow(place) * args.keyHeads + head / (args.heads / args.keyHeads)) * args.headSize;
      }

      fn depthOf(place: u32) -> u32 { return tree[2 * (args.keys + args.queries) + (args.keys + TILE - 1) / TILE + place]; }

      fn sees(i: u32, place: u32) -> bool {
        let own = queryPlace(i);
        return i < args.queries && place <= own && own < tree[args.keys + place] && depthOf(own) < depthOf(place) + args.window;
      }

      // False only if no query from first to last sees any key of the tile that starts at this place.
      fn mightSee(first: u32, last: u32, place: u32) -> bool {
        return place <= queryPlace(last) && queryPlace(first) < tree[2 * (args.keys + args.queries) + place / TILE];
      }`,
  };
}
