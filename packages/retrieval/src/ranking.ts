import { topIndices } from "./top-indices.js";

/** A passage, by its place in the corpus, and its score. */
export interface Ranked {
  place: number;
  score: number;
}

/** The `k` best, best first, the earlier place winning a tie. */
export function best(candidates: readonly Ranked[], k: number): Ranked[] {
  return candidates.toSorted((a, b) => b.score - a.score || a.place - b.place).slice(0, k);
}

export function bestOfScores(scores: Float64Array, k: number): Ranked[] {
  return topIndices(scores, k).map((place) => ({ place, score: scores[place] as number }));
}

/** The `k` best of consecutive parts of a corpus, each of which counts its places from 0. */
export function bestOfParts<Part extends { readonly size: number }>(
  parts: readonly Part[],
  k: number,
  rank: (part: Part) => Ranked[],
): Ranked[] {
  let end = 0;
  const candidates = parts.flatMap((part) => {
    const start = end;
    end += part.size;
    return rank(part).map(({ place, score }) => ({ place: start + place, score }));
  });
  return best(candidates, k);
}
