/**
 * Draws without replacement, each from a softmax over what is left:
 *
 *     log P(d_1 … d_k) = sum over n of [ s(d_n) - logsumexp of s over the pool without d_1 … d_(n-1) ]
 */
import { logSoftmax } from "./softmax.js";

/** The places of `count` draws, in order. Ranking by score plus Gumbel noise gives exactly this distribution. */
export function drawPlackettLuce(scores: readonly number[], count: number, random: () => number): number[] {
  return scores
    .map((score, place) => ({ place, key: score - Math.log(-Math.log(random())) }))
    .sort((a, b) => b.key - a.key || a.place - b.place)
    .slice(0, count)
    .map(({ place }) => place);
}

export function plackettLuce(
  scores: readonly number[],
  drawn: readonly number[],
): { logProbability: number; dScores: number[] } {
  const left = [...scores];
  const dScores = scores.map(() => 0);
  let logProbability = 0;
  for (const chosen of drawn) {
    const logs = logSoftmax(left);
    logProbability += logs[chosen] as number;
    for (const [place, log] of logs.entries())
      (dScores[place] as number) += Number(place === chosen) - Math.exp(log);
    left[chosen] = -Infinity;
  }
  return { logProbability, dScores };
}
