/**
 * Drawing on the host, for a request that reshapes its choice. In order: the bias and the penalties, the
 * constraint, the temperature, and top-p. With probabilities [0.5, 0.3, 0.2] and a top-p of 0.7, the first two remain,
 * as [0.625, 0.375].
 */
import type { Job } from "./job.js";
import type { SampledToken } from "./sample-request.js";

export type Choice = Pick<
  Job,
  "temperature" | "uniform" | "sampled" | "topP" | "penalties" | "bias" | "allowed"
>;

export function needsLogits({ topP = 1, temperature, penalties, bias }: Choice): boolean {
  return (topP < 1 && temperature > 0) || (penalties ?? bias) !== undefined;
}

function likeliestOf(logits: Float32Array): number {
  let best = 0;
  for (let token = 1; token < logits.length; token++)
    if ((logits[token] as number) > (logits[best] as number)) best = token;
  return best;
}

/** Each token's probability, times a factor that gives the likeliest token 1. */
function weigh(logits: Float32Array, highest: number, temperature: number): Float32Array {
  const weights = new Float32Array(logits.length);
  for (let token = 0; token < logits.length; token++) {
    const logit = logits[token] as number;
    if (logit !== -Infinity) weights[token] = Math.exp((logit - highest) / temperature);
  }
  return weights;
}

function totalOf(weights: Float32Array): number {
  let total = 0;
  for (let token = 0; token < weights.length; token++) total += weights[token] as number;
  return total;
}

/** The heaviest tokens in order, as far as `isEnough` needs. Sorting them all would take longer than the model does. */
function heaviest(weights: Float32Array, isEnough: (count: number, total: number) => boolean): number[] {
  const tokens: number[] = [];
  let total = 0;
  for (let above = 1; above > 0; ) {
    const floor = above > 1e-12 ? above / 256 : 0;
    const band: number[] = [];
    for (let token = 0; token < weights.length; token++) {
      const weight = weights[token] as number;
      if (weight > floor && weight <= above) band.push(token);
    }
    for (const token of band.sort((a, b) => (weights[b] as number) - (weights[a] as number))) {
      total += weights[token] as number;
      if (isEnough(tokens.push(token), total)) return tokens;
    }
    above = floor;
  }
  return tokens;
}

function adjusted(
  own: Float32Array,
  { bias = new Map(), penalties, sampled, allowed }: Choice,
): Float32Array {
  const logits = own.slice();
  const add = (token: number, change: number): void => {
    logits[token] = (logits[token] as number) + change;
  };
  for (const [token, change] of bias) add(token, change);
  if (penalties) {
    const tokens = sampled.map(({ token }) => token);
    for (const token of tokens) add(token, -penalties.frequency);
    for (const token of new Set(tokens)) add(token, -penalties.presence);
  }
  if (allowed)
    for (let token = 0; token < logits.length; token++) if (!allowed[token]) logits[token] = -Infinity;
  return logits;
}

function keepTop(weights: Float32Array, share: number): void {
  const needed = share * totalOf(weights);
  const kept = heaviest(weights, (_, total) => total >= needed).map((token) => [token, weights[token]]);
  weights.fill(0);
  for (const [token, weight] of kept as [number, number][]) weights[token] = weight;
}

/** The token at which the running sum passes `target`, as the backends draw. */
function tokenAtRunningSum(weights: Float32Array, target: number): number | undefined {
  let total = 0;
  for (let token = 0; token < weights.length; token++) {
    total += weights[token] as number;
    if (total > target) return token;
  }
  return undefined;
}

/** The log-probabilities of a drawn token and of the `count` likeliest ones. */
export function rank(logits: Float32Array, drawn: number, count: number): SampledToken["ranking"] {
  const highest = logits[likeliestOf(logits)] as number;
  const weights = weigh(logits, highest, 1);
  const offset = highest + Math.log(totalOf(weights));
  const logprobOf = (token: number): number => (logits[token] as number) - offset;
  const top = heaviest(weights, (found) => found >= count).slice(0, count);
  return { logprob: logprobOf(drawn), likeliest: top.map((token) => ({ token, logprob: logprobOf(token) })) };
}

export function drawFromLogits(own: Float32Array, choice: Choice): SampledToken {
  const { uniform, topP = 1 } = choice;
  const isGreedy = choice.temperature === 0;
  const temperature = isGreedy ? 1 : choice.temperature;
  const logits = adjusted(own, choice);
  const likeliest = likeliestOf(logits);
  const highest = logits[likeliest] as number;
  const weights = weigh(logits, highest, temperature);
  if (topP < 1 && !isGreedy) keepTop(weights, topP);
  const total = totalOf(weights);
  const token = isGreedy ? likeliest : (tokenAtRunningSum(weights, uniform * total) ?? likeliest);

  const gapOf = (other: number): number => ((logits[other] as number) - highest) / temperature;
  let moment = 0;
  for (let other = 0; other < weights.length; other++)
    if (weights[other]) moment += (weights[other] as number) * gapOf(other);
  return {
    token,
    logprob: gapOf(token) - Math.log(total),
    entropy: Math.log(total) - moment / total,
  };
}
