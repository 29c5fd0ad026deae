import type { Random } from "@proj/core";
import type { Message, Prompt, Tokenizer } from "@proj/models";

/** What the policy wrote in one turn. */
export interface Action {
  text: string;
  /** It ran out of tokens before it ended. */
  truncated: boolean;
}

interface Scored {
  /** Named rewards. An episode's reward is their weighted sum over all its turns. */
  rewards?: Record<string, number>;
  /** The episode's answer if it ends here. By default, all that the policy wrote in this turn. */
  answer?: string;
  /** Plain data that says what the turn did, such as the passages it found. It is logged with the episode. */
  info?: unknown;
}

/**
 * A string continues the policy's own text. Messages start a new turn of the chat. A prompt takes the place of all that
 * the policy has read and written, and whatever it begins with that the last one did too is not computed again.
 */
export type Observation = string | { messages: Message[]; prefill?: string } | { prompt: Prompt };

export type Outcome =
  | (Scored & {
      observation: Observation;
      /** Plain data that the episode keeps with this turn, for a co-learner. */
      draw?: unknown;
    })
  | (Scored & { done: true });

/** One episode: a first prompt, then an observation or an end for each action. */
export interface Environment {
  /** A turn ends with the token that completes one of these. */
  readonly stop?: readonly string[];
  start(): Prompt | Promise<Prompt>;
  /**
   * What the policy should write next, where that is known. A `guidedShare` of a branching group writes it. Where only
   * the kind of action is known, give its `opening`, and the policy writes the rest.
   */
  rightAction?(): string | { opening: string } | undefined;
  step(action: Action): Outcome | Promise<Outcome>;
  /** What the first prompt was drawn from, such as memories. The first turn keeps it, for a co-learner. */
  promptDraw?(): unknown;
  /** Is called however the episode ends. */
  close?(): void | Promise<void>;
}

export interface EpisodeContext {
  /** The episode's own stream. An environment that draws only from it is repeatable. */
  random: Random;
  /** The policy's, for limits that are counted in tokens. */
  tokenizer: Pick<Tokenizer, "encode" | "decode">;
  /** Is false in validation and evaluation, which should not count a reward that only helps learning. */
  isTraining?: boolean;
  signal?: AbortSignal;
}

export type EnvironmentFactory<Task> = (
  task: Task,
  context: EpisodeContext,
) => Environment | Promise<Environment>;
