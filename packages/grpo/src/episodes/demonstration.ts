import type { Prompt, Sequence, Tokenizer } from "@proj/models";
import type { Observation } from "./environment.js";
import { encodeObservation } from "./play-episode.js";

export interface DemonstrationOptions {
  tokenizer: Tokenizer;
  prompt: Prompt;
  turns: readonly { action: string; observation?: Observation }[];
  /** The environment's stop strings. An action that ends with none of them gets an end token. */
  stop?: readonly string[];
}

/** A teacher's episode, laid out as the policy would have sampled it. Only the actions are trained. */
export function demonstration({ tokenizer, prompt, turns, stop = [] }: DemonstrationOptions): Sequence {
  const parts = [{ tokens: tokenizer.encodePrompt(prompt), own: 0 }];
  for (const { action, observation } of turns) {
    const closed = !stop.some((text) => action.endsWith(text));
    parts.push({
      tokens: [...tokenizer.encode(action), ...tokenizer.endTokens.slice(0, closed ? 1 : 0)],
      own: 1,
    });
    if (observation) parts.push({ tokens: encodeObservation(tokenizer, observation, closed), own: 0 });
  }
  return {
    tokens: parts.flatMap(({ tokens }) => tokens),
    mask: parts.flatMap(({ tokens, own }) => tokens.map(() => own)),
  };
}
