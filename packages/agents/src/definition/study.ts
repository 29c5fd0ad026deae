import type { Values } from "../context/values.js";

export interface Arm {
  /** These options override the study's. An arm with `steps: 0` does no RL, so it is not repeated for each value in `vary`. */
  options: Values;
  /** The arm whose weights it starts from, in place of a warm start of its own. That one is trained once for all. */
  from?: string;
  /** A side study, which runs with the first seed only. */
  oneSeed?: boolean;
  /** The option that this arm turns off, such as "reranker". If that option is "none" already, the arm is left out. */
  needs?: string;
  /** The agent's own options that cannot affect it. */
  ignores?: readonly string[];
}

/** That one arm scores higher than another. */
export interface Claim {
  text: string;
  better: string;
  than: string;
  /** The benchmark or the type of question that it is about. All questions by default. */
  on?: string;
  /** The agent's headline by default. Only the questions that have this score count. */
  metric?: string;
}

/** A paper's comparison. Its arms share the data, the test questions, the seeds and the number of RL steps. */
export interface Study {
  name: string;
  /** What `study all` gives it as `data`. */
  takes: "questions" | "chats" | "two sets of chats" | "a module";
  /** The agent's options that `study all` keeps from it, since they are for another kind of data. */
  leftOutOfAll?: readonly string[];
  /** The agent's preset that lies under all else, unless the user names another. */
  preset?: string;
  /** These override the agent's defaults, and the user's options override them. */
  defaults?: Values;
  /** Over `defaults` for the tiny model, which must need no download. */
  tiny?: Values;
  /** Those of the agent's own options that only RL uses, which `vary` may cross. */
  rlOptions?: readonly string[];
  arms: Record<string, Arm>;
  claims: Claim[];
  /** The keys of `metrics.jsonl` whose curves the summary keeps. */
  curves: string[];
  /** Scores besides the headline that its tables show. */
  reported?: string[];
}

export function defaultsOf({ defaults, tiny }: Study, model?: unknown): Values {
  return { ...defaults, ...(model === "tiny" && tiny) };
}
