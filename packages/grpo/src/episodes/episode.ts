import { sum } from "@proj/core";
import type { TokenSet } from "@proj/models";

export interface Turn {
  action: string;
  observation?: string;
  /** The observation took the place of all that came before. */
  isNewPrompt?: true;
  /** What the environment noted for a co-learner, such as the passages that a search picked at random. */
  draw?: unknown;
  /**
   * How many of the episode's tokens came before this turn's observation, or 0 once a new prompt has replaced them.
   * It is set only where `draw` is.
   */
  drawnAt?: number;
  /** In the first turn, the draw that the prompt came from. */
  promptDraw?: unknown;
  info?: unknown;
}

/** Sampled ids are kept as they were drawn, and never decoded and encoded again. */
export interface SampledSequence {
  tokens: number[];
  /** 1 where the policy wrote the token, 0 where the environment did. It is set as tokens are appended. */
  mask: number[];
  /** The sampler's log-probability of each token. Only places with a mask of 1 are ever read. */
  logprobs: number[];
  /** For each token that was drawn under a constraint, what that allowed. */
  allowed?: (TokenSet | null)[];
}

export interface Failure {
  message: string;
  /** The model's own output caused it. The episode then gets its group's lowest reward, and is otherwise left out. */
  byModel: boolean;
}

/** Plain data: one or more sequences under one reward. */
export interface Episode extends SampledSequence {
  /** A driver's calls, or an environment's new prompts, make further sequences. No sampled token is marked in two of them. */
  otherSequences?: SampledSequence[];
  /** The mean over the policy's tokens. */
  entropy: number;
  /** The prompt, for people to read. */
  prompt: string;
  turns: Turn[];
  /** What the environment took as the answer, or else the last action. */
  answer: string;
  rewards: Record<string, number>;
  /** The weighted sum of `rewards`. It is null if none applied, and the advantage is then 0. */
  reward: number | null;
  /** All but "done" are truncations: of the last action, of the turns, or by the model's context. */
  stopReason: "done" | "length" | "turns" | "context";
  /** Is set if the first prompt was past the context. There are then no turns, and no reward function was called. */
  unplayed?: { task: string; tokens: number; contextLength: number };
  /** Is set if its trained turn was the environment's `rightAction`. It is then no measure of the policy. */
  isGuided?: true;
  /** Is set if its driver or its judge failed. */
  failure?: Failure;
}

/** Episodes that are compared with each other. Membership is by construction, never by equal text. */
export interface Group {
  episodes: Episode[];
}

/** The episodes of a group that the policy played by itself. */
export function unguided({ episodes }: Group): Episode[] {
  return episodes.filter(({ isGuided }) => !isGuided);
}

function sequencesOf({ tokens, mask, logprobs, allowed, otherSequences = [] }: Episode): SampledSequence[] {
  return [{ tokens, mask, logprobs, ...(allowed && { allowed }) }, ...otherSequences];
}

/** Those of an episode's sequences that enter the loss. */
export function trainedSequences(episode: Episode, maskTruncated: boolean): SampledSequence[] {
  const { unplayed, failure, stopReason } = episode;
  const isLeftOut = unplayed || (failure && !failure.byModel) || (maskTruncated && stopReason !== "done");
  return isLeftOut ? [] : sequencesOf(episode);
}

/** The number of tokens that the policy wrote in all of an episode's sequences. */
export function writtenTokens(episode: Episode): number {
  return sum(sequencesOf(episode).map(actionLength));
}

/** The same, with the tokens that it was given. */
export function allTokens(episode: Episode): number {
  return sum(sequencesOf(episode).map(({ tokens }) => tokens.length));
}

export function actionLength({ mask }: { mask: readonly number[] }): number {
  return mask.reduce((count, own) => count + own, 0);
}
