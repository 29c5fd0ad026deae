import { scoreQuestion } from "@proj/datasets";
import type { SearchSettings } from "./search-settings.js";

/** `answer` is missing where the policy gave none. `wellFormed` holds for the whole episode. */
export function answerReward(
  kind: SearchSettings["reward"],
  task: Parameters<typeof scoreQuestion>[0],
  { answer, wellFormed }: { answer?: string; wellFormed: boolean },
): number {
  if (answer === undefined) return 0;
  const scores = scoreQuestion(task, answer);
  if (kind !== "format") return scores[kind];
  if (scores.em === 1) return wellFormed ? 1 : 0.8;
  return wellFormed ? 0.2 : 0.1;
}
