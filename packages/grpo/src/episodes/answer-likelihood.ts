/** A turn reward that needs only the right answer, after IGPO (arXiv 2510.14967): how much likelier the turn made it. */
import { mean } from "@proj/core";
import type { Policy, Sampler } from "@proj/models";
import type { Environment } from "./environment.js";

/** Follows the gold answer's probability per token through an episode, on the tree that the episode is sampled from. */
export class AnswerLikelihood {
  readonly #score: (tokens: readonly number[]) => Promise<number | undefined>;
  readonly #levels: Promise<number | undefined>[] = [];

  constructor(
    { lead, text }: NonNullable<Environment["goldAnswer"]>,
    { policy, sampler, signal }: { policy: Policy; sampler: Sampler; signal?: AbortSignal },
  ) {
    const [opening, tokens] = [policy.tokenizer.encode(lead), policy.tokenizer.encode(text)];
    this.#score = async (history) => {
      const context = [...history, ...opening];
      if (tokens.length === 0 || context.length + tokens.length > policy.config.contextLength)
        return undefined;
      return Math.exp(mean(await sampler.score({ context, tokens, signal })));
    };
  }

  /** Is called after the prompt, and after each observation. The episode goes on meanwhile, in the same batch. */
  measure(tokens: readonly number[]): void {
    const level = this.#score(tokens);
    // An episode that fails first never asks for the gains.
    level.catch(() => {});
    this.#levels.push(level);
  }

  /** For each observation, the rise. It is null where the answer did not fit the context. */
  async gains(): Promise<(number | null)[]> {
    const levels = await Promise.all(this.#levels);
    return levels.slice(1).map((level, i) => {
      const before = levels[i];
      return level === undefined || before === undefined ? null : level - before;
    });
  }
}
