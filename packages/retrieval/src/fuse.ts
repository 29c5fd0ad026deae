import { best, type Ranked } from "./ranking.js";

/** How many hits of each ranking to fuse. Being fixed, it makes a search's top 3 the start of its top 10. */
export const FUSION_DEPTH = 100;

/**
 * The mean of the rankings' scores, each ranking scaled so that its first has 1 and its last 0. A passage that a ranking
 * lacks has 0 there. Unlike ranks, scores keep the margin: a clear winner of one ranking beats the narrow winner of
 * another, and a ranking that matched nothing has no say.
 */
export function fuse(rankings: readonly (readonly Ranked[])[], k: number): Ranked[] {
  const fused = new Map<number, number>();
  for (const ranking of rankings) {
    const lowest = ranking.at(-1)?.score ?? 0;
    const range = (ranking[0]?.score ?? 0) - lowest || 1;
    for (const { place, score } of ranking) {
      fused.set(place, (fused.get(place) ?? 0) + (score - lowest) / range / rankings.length);
    }
  }
  return best(
    Array.from(fused, ([place, score]) => ({ place, score })),
    k,
  );
}
