import type { Passage } from "./retriever.js";

export interface Neighbour {
  /** The cosine to the query. */
  score: number;
  /** The index's own unit vector. Do not change it. */
  vector: Float32Array;
  /** The text may be on disk, and a caller that wants hundreds of vectors seldom wants them all read. */
  read(): Promise<Passage>;
}

export interface NearestOptions {
  /** A unit vector. */
  vector: Float32Array;
  topK: number;
  signal?: AbortSignal;
}

/** Dense search for a caller that embeds its own queries, such as one that trains them. */
export interface VectorIndex {
  /** Best first. There are `topK` of them, or every passage if the index has fewer. */
  nearest(options: NearestOptions): Promise<Neighbour[]>;
}
