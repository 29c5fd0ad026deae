/**
 * Handles results from an earlier release, whose rows name no scorer. That release scored every answer by a benchmark's
 * rules, stored a reply with no answer tags as empty, and gave a scenario's SGC to each of its tasks.
 */
import { groupBy, pick } from "@proj/core";
import {
  accuracyScorer,
  type QaQuestion,
  type Question,
  scoreChatAnswer,
  scoreQuestion,
  scorerOf,
} from "@proj/datasets";
import type { Task, TaskSet } from "../definition/tasks.js";
import type { CellResult } from "./cell-result.js";

export interface EarlierResults {
  /** Whether a result lost a reply that would now be scored, which only a new test can bring back. */
  lostReplies(result: CellResult): boolean;
  /** The result with each prediction scored as it now would be. */
  rescore(result: CellResult): CellResult;
}

/** BRIDGE's scores that follow from exact match. Whether the evidence was found is known only for a wrong answer. */
function scoresFromExactMatch(
  { notFound, foundButWrong, evidenceRecall, answerSeen }: Record<string, number>,
  em: number,
) {
  const found = notFound || foundButWrong ? !notFound : (evidenceRecall ?? answerSeen) === 1;
  return { multiHopEm: em, notFound: found ? 0 : 1 - em, foundButWrong: found ? 1 - em : 0 };
}

/** For results on these `tasks` of the data. `agent` names the scorer of tasks that have no gold answer. */
export function earlierResults(agent: string, data: TaskSet, tasks: Task[]): EarlierResults {
  const isOpen = tasks.some((task) => "answers" in task);
  const accuracy = accuracyScorer(isOpen ? (data.tasks("all") as QaQuestion[]) : []);
  const families = groupBy(tasks, ({ family }) => family);
  return {
    lostReplies: ({ rows }) => isOpen && rows.some(({ scorer, prediction }) => !scorer && prediction === ""),
    rescore: (result) => ({
      ...result,
      rows: result.rows.map((row, i) => {
        if (row.scorer) return row;
        const { prediction, scores } = row;
        if (!("em" in scores)) {
          const isFirst = families.get(tasks[i]?.family)?.[0] === tasks[i];
          const { sgc: _sgc, ...withoutSgc } = scores;
          return { ...row, scorer: agent, scores: isFirst ? scores : withoutSgc };
        }
        const task = tasks[i] as QaQuestion | Question;
        const anew =
          "answers" in task
            ? { ...accuracy(task, prediction), ...scoreQuestion(task, prediction) }
            : scoreChatAnswer(task, prediction);
        const all: Record<string, number> = { ...scores, ...anew, ...scoresFromExactMatch(scores, anew.em) };
        return { ...row, scorer: scorerOf(task), scores: pick(all, Object.keys(scores)) };
      }),
    }),
  };
}
