import type { Prompt, Sequence, Tokenizer } from "@proj/models";
import type { Observation } from "./environment.js";
import { TokenLog } from "./token-log.js";

export interface DemonstrationOptions {
  tokenizer: Tokenizer;
  prompt: Prompt;
  /** A `mistake` is read, so that the turns after it can show its repair, but is not imitated. */
  turns: readonly { action: string; observation?: Observation; mistake?: boolean }[];
  /** The environment's stop strings. An action that ends with none of them gets an end token. */
  stop?: readonly string[];
}

export interface Demonstration extends Sequence {
  /** One for each observation that was a new prompt. They are imitated in the same step. */
  otherSequences?: Sequence[];
}

/** An action that ends with no stop string is `closed` with an end token. */
export function encodeAction(
  action: string,
  tokenizer: Tokenizer,
  stop: readonly string[] = [],
): { tokens: number[]; closed: boolean } {
  const closed = !stop.some((text) => action.endsWith(text));
  return { tokens: [...tokenizer.encode(action), ...tokenizer.endTokens.slice(0, closed ? 1 : 0)], closed };
}

/** A teacher's episode, laid out as the policy would have sampled it. Only the actions are trained. */
export function demonstration({ tokenizer, prompt, turns, stop }: DemonstrationOptions): Demonstration {
  const log = new TokenLog(tokenizer);
  log.append(tokenizer.encodePrompt(prompt));
  for (const { action, observation, mistake } of turns) {
    const { tokens, closed } = encodeAction(action, tokenizer, stop);
    log.append(tokens, mistake ? undefined : []);
    if (observation) log.observe(observation, closed);
  }
  const [first, ...others] = log.sequences().map(({ tokens, mask }) => ({ tokens, mask }));
  return { ...(first as Sequence), ...(others.length > 0 && { otherSequences: others }) };
}

export function demonstratedSequences({ otherSequences = [], ...first }: Demonstration): Sequence[] {
  return [first, ...otherSequences];
}
