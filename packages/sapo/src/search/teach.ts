import type { Teacher } from "@proj/core";
import { scoreQuestion } from "@proj/datasets";
import type { EpisodeContext } from "@proj/grpo";
import type { Passage } from "@proj/retrieval";
import { Findings, type Searcher } from "./findings.js";
import { chatPlayer, type Lesson, playLesson } from "./lesson.js";
import { passagesIn } from "./protocol.js";
import { scriptedPlayer } from "./scripted-player.js";
import { searchEnvironment } from "./search-environment.js";
import { heldAnswer, type SearchTask, type Shown } from "./search-task.js";

export interface TeacherAids {
  /** Looks up a gold passage. With it, the scripted teacher searches for one by its title. */
  passage?: (id: string) => Promise<Passage | undefined>;
  /** The trainer's limit for a turn. With it, the scripted teacher shortens a question that is too long to search for. */
  maxTokens?: number;
}

/** An episode that ends in a right answer which its passages hold, or nothing. */
export async function teach(
  given: SearchTask,
  { passage, maxTokens = Infinity, ...searcher }: Searcher & TeacherAids,
  { teacher, ...context }: EpisodeContext & { teacher?: Teacher },
): Promise<Lesson | undefined> {
  const { random, tokenizer, signal } = context;
  const lookedUp = await Promise.all((given.evidence ?? []).map((id) => passage?.(id)));
  const gold = lookedUp.filter((found) => found !== undefined);
  // A gold passage that the corpus lacks can never be shown.
  const task = passage ? { ...given, evidence: given.evidence?.filter((_, i) => lookedUp[i]) } : given;
  const shown = new Findings(searcher, context);
  const environment = searchEnvironment(task, searcher, shown);
  async function preview(query: string): Promise<Shown> {
    const found = await shown.preview(query);
    return { ids: new Set(found.shown.map(({ id }) => id)), text: passagesIn(found.text) };
  }

  const player = teacher
    ? chatPlayer(teacher, signal)
    : scriptedPlayer(task, gold, searcher, {
        random,
        shown,
        preview,
        fitsTurn: (action) => tokenizer.encode(action).length <= maxTokens,
      });
  const isSupported = (): boolean => searcher.mode === "closed-book" || heldAnswer(task, shown) !== undefined;
  return playLesson(environment, player, (answer) => scoreQuestion(task, answer).em === 1 && isSupported());
}
