import { depthFirst, depthsOf } from "../depth-first.js";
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

type Tree = Pick<AttentionOptions, "slots" | "parents" | "window">;

/** The scores of a block take 64 MB at most, however large the tree. */
const MOST_SCORES = 2 ** 24;

/** The masks are made on the device, so only numbers for each token are sent, and none for each pair. */
function makeBlocks({ slots, parents, window }: Tree, heads: number): QueryBlock[] {
  const { places, ends } = depthFirst(parents);
  const depths = depthsOf(parents);
  const roots = new Int32Array(parents.length);
  for (const [key, parent] of parents.entries()) roots[key] = parent < 0 ? key : (roots[parent] as number);
  const step = Math.max(1, Math.floor(MOST_SCORES / (heads * parents.length)));
  return Array.from({ length: Math.ceil(slots.length / step) }, (_, i) => {
    const own = slots.subarray(i * step, (i + 1) * step);
    const first = own.reduce((least, slot) => Math.min(least, roots[slot] as number), parents.length);
    const end = own.reduce((most, slot) => Math.max(most, slot + 1), 0);
    const visible = scope(() => {
      const ownPlaces = Float32Array.from(own, (slot) => places[slot] as number);
      const byQuery = upload(ownPlaces, [own.length, 1, 1]);
      const within = [
        run("GreaterEqual", [byQuery, upload(new Float32Array(places.subarray(first, end)))]),
        run("Less", [byQuery, upload(new Float32Array(ends.subarray(first, end)))]),
      ];
      const isAncestor = run("LogicalAnd", within);
      if (window === undefined) return keep(isAncestor);
      const hiddenDepths = Float32Array.from(own, (slot) => (depths[slot] as number) - window);
      const isNear = run("Less", [
        upload(hiddenDepths, [own.length, 1, 1]),
        upload(new Float32Array(depths.subarray(first, end))),
      ]);
      return keep(run("LogicalAnd", [isAncestor, isNear]));
    });
    return { queries: [i * step, i * step + own.length], keys: [first, end], visible };
  });
}

let latest: (Tree & { heads: number; blocks: QueryBlock[] }) | undefined;

const same = (a: Int32Array, b: Int32Array): boolean =>
  a.length === b.length && a.every((value, i) => value === b[i]);

/** Every layer of a pass asks for the same blocks, so the latest are kept. They last until the next call. */
export function queryBlocks({ slots, parents, window }: Tree, heads: number): QueryBlock[] {
  if (
    latest?.heads === heads &&
    latest.window === window &&
    same(latest.slots, slots) &&
    same(latest.parents, parents)
  )
    return latest.blocks;
  const blocks = makeBlocks({ slots, parents, window }, heads);
  release(latest?.blocks.map(({ visible }) => visible) ?? []);
  latest = { slots: slots.slice(), parents: parents.slice(), window, heads, blocks };
  return blocks;
}
