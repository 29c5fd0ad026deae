import type { Teacher } from "@proj/core";
import { holdsAnswer, scoreQuestion, scoringOf } from "@proj/datasets";
import type { Environment, Episode, EpisodeContext } from "@proj/grpo";
import type { Retriever } from "@proj/retrieval";
import { Findings, type SearchContext } from "./findings.js";
import type { Lesson } from "./lesson.js";
import { passagesIn, readMove } from "./protocol.js";
import { type Reading, type ReadingCall, reading } from "./reading.js";
import { searchEnvironment, type TurnInfo } from "./search-environment.js";
import { parseSearchSettings, type SearchSettings } from "./search-settings.js";
import type { SearchTask } from "./search-task.js";
import { type TeacherAids, teach } from "./teach.js";

export interface SearchAgentOptions extends Partial<SearchSettings>, TeacherAids {
  retriever: Retriever;
}

export interface SearchAgent {
  readonly settings: SearchSettings;
  /** The most turns that an episode takes. Pass it as the trainer's `maxTurns` if it is over 8. */
  readonly maxTurns: number;
  /** Gives the reward `answer`, and by `searchReward` also `evidence`. */
  environment(task: SearchTask, context: SearchContext): Environment;
  /**
   * A solved episode for `demonstration` of `@proj/grpo`, or nothing if the teacher failed. Without a `teacher`, a
   * script that knows the answer plays it.
   */
  teach(task: SearchTask, context: EpisodeContext & { teacher?: Teacher }): Promise<Lesson | undefined>;
  /** The episode in which this passage is the only hit, and the gold answer follows. Its likelihood tells how much the passage helps. */
  reading(call: ReadingCall): Reading;
  /**
   * `em`, `subEm` and `f1`; `searches`; `wrongForm`, whether it ended without an answer in its tags; `answerSeen`,
   * whether a passage held a gold answer, unless that is one of some choices; and for a task with
   * gold passages, unless the book is closed, `evidenceRecall`, the share of them that it was shown.
   */
  score(task: SearchTask, episode: Pick<Episode, "prompt" | "turns" | "answer">): Record<string, number>;
}

/** Answers questions by searching, in Search-R1's protocol. */
export function searchAgent(options: SearchAgentOptions): SearchAgent {
  const { retriever, passage, maxTokens, ...given } = options;
  const settings = parseSearchSettings(given);
  // Validation chooses the step to keep, and a user wants the one that answers best.
  const answerOnly: SearchSettings = { ...settings, searchReward: "none" };
  const environment: SearchAgent["environment"] = (task, context) =>
    searchEnvironment(
      task,
      context.isTraining === false ? answerOnly : settings,
      new Findings({ ...settings, retriever }, context),
    );

  return {
    settings,
    maxTurns: settings.maxSearches + 1,
    environment,
    reading: (call) => reading(call, settings),

    teach: (task, context) => teach(task, { ...settings, retriever, passage, maxTokens }, context),

    score(task, { prompt, turns, answer }) {
      const { choices, evidence = [] } = task;
      const infos = turns.map(({ info }) => (info ?? {}) as TurnInfo);
      const searches = infos
        .flatMap((info) => [info.opening?.hits, info.hits])
        .filter((hits) => hits !== undefined);
      const seen = new Set(searches.flat().map(({ id }) => id));
      const passages = passagesIn([prompt, ...turns.map(({ observation }) => observation)].join(""));
      return {
        ...scoreQuestion(task, answer),
        ...(settings.mode !== "closed-book" && evidence.length > 0
          ? { evidenceRecall: evidence.filter((id) => seen.has(id)).length / evidence.length }
          : {}),
        ...(choices ? {} : { answerSeen: Number(holdsAnswer(scoringOf(task).answers, passages)) }),
        searches: settings.mode === "agent" ? searches.length : 0,
        wrongForm: Number(readMove(turns.at(-1)?.action ?? "")?.kind !== "answer"),
      };
    },
  };
}
