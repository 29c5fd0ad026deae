import { checkWholeNumber, InputError, type Random } from "@proj/core";
import type { Draw } from "@proj/tensor";
import type { TokenSet } from "../tree/token-set.js";

/** Says which tokens may come next in one reply. */
export interface Constraint {
  /** By token id, 1 for each that may. Ids past its end may not. */
  allowed(): Uint8Array;
  accept(token: number): void;
}

export interface SampledToken extends Draw {
  /** From a training sampler: what the constraint allowed here. */
  allowed?: TokenSet;
  /** With `alternatives`: the model's own log-probabilities, before any temperature or narrowing. */
  ranking?: { logprob: number; likeliest: { token: number; logprob: number }[] };
}

export interface SampleRequest {
  context: readonly number[];
  maxTokens: number;
  /** The sample ends with the token that completes one of these. */
  stop?: readonly string[];
  /** Carries on past end tokens, as a benchmark must. */
  ignoreEnd?: boolean;
  /** By default the sampler's. */
  temperature?: number;
  /** Draws from the fewest likeliest tokens whose probabilities add up to this. */
  topP?: number;
  /**
   * These are subtracted from the logit of each token that the reply already has: `presence` once, and `frequency`
   * once for each occurrence.
   */
  penalties?: { presence: number; frequency: number };
  /** Is added to the logits, by token id. */
  bias?: ReadonlyMap<number, number>;
  constraint?: Constraint;
  /** How many of the likeliest tokens `onToken` is told of at each place. */
  alternatives?: number;
  /** Is asked for one number a token, except at temperature 0. */
  random: Random;
  /** Ends this request alone, within a token. */
  signal?: AbortSignal;
  /** Is called when the request joins the batch, with how many of its context's tokens need not be computed for it. */
  onStart?(cachedTokens: number): void;
  onToken?(sampled: SampledToken): void;
}

export interface Sample {
  tokens: number[];
  /** Under the distribution that each token was drawn from. At temperature 0 they are untempered. */
  logprobs: number[];
  entropies: number[];
  /** From a training sampler under a constraint: what each token was drawn from. Scoring needs it to give the same numbers. */
  allowed?: TokenSet[];
  /** Runs up to the end of the stop string, though the last token may hold more. */
  text: string;
  stopReason: "end" | "stop" | "length";
}

export function checkTemperature(temperature: number): void {
  if (!(temperature >= 0 && temperature < Infinity))
    throw new InputError(`temperature must be 0 or more, not ${temperature}.`);
}

export function checkRequest(request: SampleRequest, contextLength: number): void {
  const { context, maxTokens, temperature = 0, topP = 1, alternatives = 0 } = request;
  if (context.length === 0) throw new InputError("The prompt is empty. Give it at least one token.");
  if (context.length >= contextLength) {
    throw new InputError(
      `The prompt has ${context.length} tokens, and the model's context holds ${contextLength} with the reply. Shorten the prompt.`,
    );
  }
  checkWholeNumber("maxTokens", maxTokens, 1);
  checkWholeNumber("alternatives", alternatives, 0);
  checkTemperature(temperature);
  if (!(topP >= 0 && topP <= 1)) throw new InputError(`topP must be from 0 to 1, not ${topP}.`);
}
