import { InputError } from "@proj/core";
import type { Tokenizer } from "../tokenizer/tokenizer.js";
import type { TokenSet } from "../tree/token-set.js";
import type { Sample, SampledToken, SampleRequest } from "./sample-request.js";

/** A request that the sampler has taken. */
export interface Job extends SampleRequest {
  temperature: number;
  sampled: SampledToken[];
  /** Tokens that it scores, in place of drawing any. */
  given?: readonly number[];
  /** How many tokens of its context the tree holds. It samples once that is all of them. */
  fed: number;
  /** The slot of the last token that the model has been, or is about to be, given. */
  slot: number;
  /** The number that picks its next token. */
  uniform: number;
  /** Numbers that a draft has taken from `random` for the tokens after that. */
  laterUniforms: number[];
  /** By token id, 1 for each token that the job's constraint allows next. */
  allowed?: Uint8Array;
  resolve(sample: Sample): void;
  reject(error: unknown): void;
}

/** In place of a uniform number, this asks for the likeliest token. */
export const LIKELIEST = -1;

export const isFed = ({ fed, context }: Job): boolean => fed === context.length;

/** The most tokens that it may still add to the tree. */
export const tokensToCome = ({ context, fed, maxTokens, sampled }: Job): number =>
  context.length - fed + maxTokens - sampled.length;

/** Does `work` for each job, and gives those for which it did not throw. The others are rejected. */
export function tryEachJob(jobs: readonly Job[], work: (job: Job) => void): Job[] {
  return jobs.filter((job) => {
    try {
      work(job);
      return true;
    } catch (error) {
      job.reject(error);
      return false;
    }
  });
}

/**
 * The random number for an upcoming token, where `place` 0 is the next one. Each is drawn once and remembered, so ask
 * for the places in order.
 */
export function uniformAhead({ temperature, laterUniforms, random }: Job, place: number): number {
  if (temperature === 0) return LIKELIEST;
  const uniform = laterUniforms[place] ?? random();
  if (!(uniform >= 0 && uniform < 1))
    throw new InputError(`random gave ${uniform}. It must give numbers from 0 up to, but without, 1.`);
  laterUniforms[place] = uniform;
  return uniform;
}

/** Asks the caller's code for all that the next draw needs, so that a fault in it fails this job alone. */
export function prepareDraw(job: Job): void {
  job.allowed = job.constraint?.allowed();
  if (job.allowed && !job.allowed.includes(1)) throw new InputError("The constraint allows no token here.");
  job.uniform = uniformAhead(job, 0);
  job.laterUniforms.shift();
}

/** The job's sample, if its last token ends it. An end token or a stop string at the limit is no truncation. */
export function finished(
  { sampled, maxTokens, stop = [], ignoreEnd }: Job,
  tokenizer: Tokenizer,
): Sample | undefined {
  const tokensFrom = (start: number): number[] => sampled.slice(start).map(({ token }) => token);
  const ended = !ignoreEnd && tokenizer.endTokens.includes((sampled.at(-1) as SampledToken).token);
  // A token is a byte at least, so a stop string that the last one completed lies within these few.
  const stopped = stop.some((text) =>
    tokenizer.decode(tokensFrom(-Buffer.byteLength(text) - 1)).includes(text),
  );
  if (!ended && !stopped && sampled.length < maxTokens) return undefined;

  const tokens = tokensFrom(0);
  const text = tokenizer.decode(tokens);
  const stopEnds = stop.filter((part) => text.includes(part)).map((part) => text.indexOf(part) + part.length);
  return {
    tokens,
    logprobs: sampled.map(({ logprob }) => logprob),
    entropies: sampled.map(({ entropy }) => entropy),
    ...(sampled[0]?.allowed && { allowed: sampled.map(({ allowed }) => allowed as TokenSet) }),
    text: text.slice(0, Math.min(text.length, ...stopEnds)),
    stopReason: ended ? "end" : stopped ? "stop" : "length",
  };
}
