import type { Tokenizer } from "@proj/models";
import type { Observation } from "./environment.js";
import { actionLength, type SampledSequence } from "./episode.js";

/** The tokens of one episode, each marked as the policy's or not when it is appended. A new prompt starts a new sequence. */
export class TokenLog {
  readonly #tokenizer: Tokenizer;
  readonly #earlier: SampledSequence[] = [];
  #newest: SampledSequence = { tokens: [], mask: [], logprobs: [] };

  constructor(tokenizer: Tokenizer) {
    this.#tokenizer = tokenizer;
  }

  /** What the policy reads next. The array grows in place until a new prompt replaces it. */
  get context(): readonly number[] {
    return this.#newest.tokens;
  }

  get hasRestarted(): boolean {
    return this.#earlier.length > 0;
  }

  /** Tokens that come with `logprobs` are trained. */
  append(tokens: readonly number[], logprobs?: readonly number[]): void {
    for (const [i, token] of tokens.entries()) {
      this.#newest.tokens.push(token);
      this.#newest.mask.push(logprobs ? 1 : 0);
      this.#newest.logprobs.push(logprobs?.[i] ?? 0);
    }
  }

  /**
   * Adds an observation, unless the context would then reach `limit`, and says whether it did. `closed` says that the
   * action before it ended with an end token.
   */
  observe(observation: Observation, closed: boolean, limit = Infinity): boolean {
    const restarts = typeof observation !== "string" && "prompt" in observation;
    const tokens = this.#encode(observation, closed);
    if (tokens.length + (restarts ? 0 : this.context.length) >= limit) return false;
    if (restarts) {
      this.#earlier.push(this.#newest);
      this.#newest = { tokens: [], mask: [], logprobs: [] };
    }
    this.append(tokens);
    return true;
  }

  /** The sequences that have something to train, or the first one if none has. */
  sequences(): [SampledSequence, ...SampledSequence[]] {
    const all = [...this.#earlier, this.#newest];
    const [first = all[0] as SampledSequence, ...others] = all.filter((one) => actionLength(one) > 0);
    return [first, ...others];
  }

  #encode(observation: Observation, closed: boolean): number[] {
    if (typeof observation === "string") return this.#tokenizer.encode(observation);
    return "prompt" in observation
      ? this.#tokenizer.encodePrompt(observation.prompt)
      : this.#tokenizer.encodeNextTurn({ ...observation, closed });
  }
}
