import type { Pipeline } from "../pipelines/pipeline.js";
import type { SettingName, Settings } from "../settings/settings.js";

export interface Arm {
  /** They beat the study's. An arm with `steps: 0` does no RL, so `--vary` does not multiply it. */
  settings: Settings;
  /** The arm whose weights it starts from, in place of a warm start of its own. That one is trained once for all. */
  from?: string;
  /** A side study, which runs with the first seed only. */
  oneSeed?: boolean;
  /** The part that it turns off. Where that is "none" already, the arm is left out. */
  needs?: SettingName;
}

/** That one arm scores higher than another. */
export interface Claim {
  text: string;
  better: string;
  than: string;
  /** The benchmark or the type of question that it is about. All questions by default. */
  on?: string;
  /** The pipeline's headline by default. Only the questions that have this score count. */
  metric?: string;
}

/** A paper's comparison. Its arms share the data, the test questions, the seeds and the number of RL steps. */
export interface Study {
  name: string;
  pipeline: Pipeline;
  /** What `study all` gives it as `--data`. */
  takes: "questions" | "chats" | "two sets of chats" | "a module";
  /** Over the pipeline's, and under the user's. */
  defaults: Settings;
  /** Over `defaults` for the tiny model, which must need no download. */
  tiny?: Settings;
  arms: Record<string, Arm>;
  claims: Claim[];
  /** The keys of `metrics.jsonl` whose curves the summary keeps. */
  curves: string[];
  /** Scores besides the headline that its tables show. */
  reported?: string[];
}

export function defaultsOf({ defaults, tiny }: Study, model?: string): Settings {
  return { ...defaults, ...(model === "tiny" && tiny) };
}
