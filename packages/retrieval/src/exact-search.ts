import { bestOfScores, type Ranked } from "./ranking.js";

/** Finds the unit vectors with the highest cosine to a unit query: `min(k, size)` of them. */
export interface VectorSearch {
  readonly size: number;
  nearest(query: Float32Array, k: number): Ranked[];
}

/** The query's product with each of `count` vectors. Four share each reading of the query, which halves the time. */
export function dots(
  query: Float32Array,
  count: number,
  vectorAt: (place: number) => Float32Array,
): Float64Array {
  const products = new Float64Array(count + 3);
  const at = (place: number): Float32Array => vectorAt(Math.min(place, count - 1));
  for (let place = 0; place < count; place += 4) {
    const [a, b, c, d] = [at(place), at(place + 1), at(place + 2), at(place + 3)];
    let [sumA, sumB, sumC, sumD] = [0, 0, 0, 0];
    for (let i = 0; i < query.length; i++) {
      const value = query[i] as number;
      sumA += value * (a[i] as number);
      sumB += value * (b[i] as number);
      sumC += value * (c[i] as number);
      sumD += value * (d[i] as number);
    }
    products.set([sumA, sumB, sumC, sumD], place);
  }
  return products.subarray(0, count);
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
    const start = place * this.dimensions;
    let sum = 0;
    for (let i = 0; i < query.length; i++) sum += (query[i] as number) * (this.values[start + i] as number);
    return sum;
  }

  nearest(query: Float32Array, k: number): Ranked[] {
    const scores = dots(query, this.size, (place) => this.vector(place));
    return bestOfScores(scores, k);
  }
}
