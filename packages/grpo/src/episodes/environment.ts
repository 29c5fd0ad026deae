import type { Message, Prompt, Random } from "@proj/models";

/** What the policy wrote in one turn. */
export interface Action {
  text: string;
  /** It ran out of tokens before it ended. */
  truncated: boolean;
}

interface Scored {
  /** Named rewards. An episode's reward is their weighted sum over all its turns. */
  rewards?: Record<string, number>;
}

/** A string continues the policy's own text. Messages start a new turn of the chat. */
export type Observation = string | { messages: Message[]; prefill?: string };

export type Outcome =
  | (Scored & {
      observation: Observation;
      /** Plain data that the episode keeps with this turn, for a co-learner. */
      draw?: unknown;
    })
  | (Scored & {
      done: true;
      /** The answer that the environment read from the action, if it is not the whole text. */
      answer?: string;
    });

/** One episode: a first prompt, then an observation or an end for each action. */
export interface Environment {
  /** A turn ends with the token that completes one of these. */
  readonly stop?: readonly string[];
  start(): Prompt | Promise<Prompt>;
  step(action: Action): Outcome | Promise<Outcome>;
  /** Is called however the episode ends. */
  close?(): void | Promise<void>;
}

export interface EpisodeContext {
  /** The episode's own stream. An environment that draws only from it is repeatable. */
  random: Random;
  signal?: AbortSignal;
}

export type EnvironmentFactory<Task> = (
  task: Task,
  context: EpisodeContext,
) => Environment | Promise<Environment>;
