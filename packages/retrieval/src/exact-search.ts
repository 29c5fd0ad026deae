import { bestOfScores, type Ranked } from "./ranking.js";

/** Finds the unit vectors with the highest cosine to a unit query: `min(k, size)` of them. */
export interface VectorSearch {
  readonly size: number;
  nearest(query: Float32Array, k: number): Ranked[];
}

/** With the vector that begins at `start` in `values`. */
export function dot(query: Float32Array, values: Float32Array, start = 0): number {
  let sum = 0;
  for (let i = 0; i < query.length; i++) sum += (query[i] as number) * (values[start + i] as number);
  return sum;
}

/** Scans every vector. `values` holds them end to end. */
export class ExactSearch implements VectorSearch {
  readonly size: number;

  constructor(
    readonly values: Float32Array,
    readonly dimensions: number,
  ) {
    this.size = values.length / dimensions;
  }

  vector(place: number): Float32Array {
    return this.values.subarray(place * this.dimensions, (place + 1) * this.dimensions);
  }

  cosine(query: Float32Array, place: number): number {
    return dot(query, this.values, place * this.dimensions);
  }

  nearest(query: Float32Array, k: number): Ranked[] {
    const scores = new Float64Array(this.size);
    for (let place = 0; place < scores.length; place++) scores[place] = this.cosine(query, place);
    return bestOfScores(scores, k);
  }
}
