import { z } from "zod";

const count = z.int().min(0);
const side = z.literal([16, 32, 64, 128]);
const share = z.literal([4, 8]);

export const tilesSchema = z.strictObject({
  /** A workgroup of the tiled product computes this much of the result, */
  rows: side,
  columns: side,
  /** from this much of each sum at a time, */
  depth: z.literal([8, 16, 32]),
  /** and each of its threads this much. */
  threadRows: share,
  threadColumns: share,
  /** A result with fewer whole tiles would leave the GPU idle, and goes to the narrow product. */
  leastTiles: count,
  /** A workgroup of the narrow product computes this many rows of 16 columns, with so many threads. */
  narrowRows: z.literal([4, 8, 16]),
  narrowThreads: z.literal([16, 32, 64, 128, 256]),
  /** Up to this many queries, attention gives each a workgroup of its own. */
  fewQueries: count,
});

/** How work is cut up. It changes the speed, and of a result only the order of its sums. */
export type Tiles = z.infer<typeof tilesSchema>;

/** Within the limits that every WebGPU device must meet. */
export const DEFAULT_TILES: Tiles = {
  rows: 64,
  columns: 64,
  depth: 16,
  threadRows: 8,
  threadColumns: 4,
  leastTiles: 96,
  narrowRows: 8,
  narrowThreads: 128,
  fewQueries: 128,
};

/** On a processor, threads with nothing to do still take their turns. */
export const SOFTWARE_TILES: Tiles = { ...DEFAULT_TILES, leastTiles: 1, narrowThreads: 16, fewQueries: 4 };
