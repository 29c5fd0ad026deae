import type { Episode } from "@proj/grpo";
import type { Skill } from "../library/skill.js";

/** How a task has gone so far. It is each turn's `info`, so the last turn has the whole. */
export interface Attempt {
  /** Of this turn's code. */
  output: string;
  /** The names of the skills in the prompt. */
  shown: string[];
  used: Pick<Skill, "name" | "taskId">[];
  written: Skill[];
  success: boolean;
  /** It ended with a reply that had no code. */
  noCode: boolean;
}

export function attemptOf({ turns }: Pick<Episode, "turns">): Attempt {
  return turns.at(-1)?.info as Attempt;
}
