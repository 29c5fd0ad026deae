import type { AttentionOptions } from "../ops.js";
import type { Handle } from "./binding.js";
import { keep, release, run, scope, upload } from "./eager.js";

/** Queries whose scores are computed at once, with the keys that any of them can see. */
export interface QueryBlock {
  queries: [start: number, end: number];
  keys: [start: number, end: number];
  /** Booleans, [queries, 1, keys]. */
  visible: Handle;
}

type Tree = Pick<AttentionOptions, "slots" | "parents">;

/** The scores of a block take 64 MB at most, however large the tree. */
const MOST_SCORES = 2 ** 24;

/**
 * Numbers the keys in the order of a depth-first walk. A key is then an ancestor of a slot, or the slot
 * itself, exactly if the slot's `enter` is at least the key's and is below the key's `leave`.
 */
function walk(parents: Int32Array): { enter: Float32Array; leave: Float32Array; roots: Int32Array } {
  const sizes = new Int32Array(parents.length).fill(1);
  for (let key = parents.length - 1; key >= 0; key--) {
    const parent = parents[key] as number;
    if (parent >= 0) (sizes[parent] as number) += sizes[key] as number;
  }
  const [enter, leave] = [new Float32Array(parents.length), new Float32Array(parents.length)];
  const roots = new Int32Array(parents.length);
  let taken = 0;
  // Each `leave` grows as the key's children take their places, and is right once all have.
  parents.forEach((parent, key) => {
    const start = parent < 0 ? taken : (leave[parent] as number);
    if (parent < 0) taken += sizes[key] as number;
    else leave[parent] = start + (sizes[key] as number);
    enter[key] = start;
    leave[key] = start + 1;
    roots[key] = parent < 0 ? key : (roots[parent] as number);
  });
  return { enter, leave, roots };
}

/** The masks are made on the device, so only numbers for each token are sent, and none for each pair. */
function makeBlocks({ slots, parents }: Tree, heads: number): QueryBlock[] {
  const { enter, leave, roots } = walk(parents);
  const step = Math.max(1, Math.floor(MOST_SCORES / (heads * parents.length)));
  return Array.from({ length: Math.ceil(slots.length / step) }, (_, i) => {
    const own = slots.subarray(i * step, (i + 1) * step);
    const first = own.reduce((least, slot) => Math.min(least, roots[slot] as number), parents.length);
    const end = own.reduce((most, slot) => Math.max(most, slot + 1), 0);
    const visible = scope(() => {
      const entered = Float32Array.from(own, (slot) => enter[slot] as number);
      const places = upload(entered, [own.length, 1, 1]);
      const within = [
        run("GreaterEqual", [places, upload(enter.slice(first, end))]),
        run("Less", [places, upload(leave.slice(first, end))]),
      ];
      return keep(run("LogicalAnd", within));
    });
    return { queries: [i * step, i * step + own.length], keys: [first, end], visible };
  });
}

let latest: (Tree & { heads: number; blocks: QueryBlock[] }) | undefined;

const same = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

/** Every layer of a pass asks for the same blocks, so the latest are kept. They last until the next call. */
export function queryBlocks({ slots, parents }: Tree, heads: number): QueryBlock[] {
  if (latest?.heads === heads && same(latest.slots, slots) && same(latest.parents, parents))
    return latest.blocks;
  const blocks = makeBlocks({ slots, parents }, heads);
  release(latest?.blocks.map(({ visible }) => visible) ?? []);
  latest = { slots: slots.slice(), parents: parents.slice(), heads, blocks };
  return blocks;
}
