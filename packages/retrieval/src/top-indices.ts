/** The places of the `k` highest scores, best first, the earlier place winning a tie. None is -Infinity. O(n log k). */
export function topIndices(scores: Float64Array, k: number): number[] {
  const byRank = (a: number, b: number): number => (scores[b] as number) - (scores[a] as number) || a - b;
  const best: number[] = [];
  const keepBest = (): void => {
    best.sort(byRank).splice(k);
  };
  // Candidates gather until there are 2k. Cutting them back to k raises the bar, which most scores then miss.
  let bar = -Infinity;
  for (let place = 0; place < scores.length && k > 0; place++) {
    if ((scores[place] as number) > bar && best.push(place) === 2 * k) {
      keepBest();
      bar = scores[best[k - 1] as number] as number;
    }
  }
  keepBest();
  return best;
}
