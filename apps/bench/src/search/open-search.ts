import type { QaQuestion } from "@proj/datasets";
import type { LoadEncoderOptions } from "@proj/models";
import type { Context } from "../command.js";
import { openQuestions, type Questions } from "./open-questions.js";
import { namesPassages, type OpenRetriever, openRetriever } from "./open-retriever.js";

/** The gold ids that name no passage of what is searched. */
async function absentIds(questions: QaQuestion[], passage: OpenRetriever["passage"]): Promise<Set<string>> {
  const ids = new Set(questions.flatMap(({ evidence }) => evidence));
  for (const id of ids) if (await passage?.(id)) ids.delete(id);
  return ids;
}

/**
 * Opens the questions and what they search. Gold ids that name the file's own paragraphs hold for another corpus only
 * where it has the same ones, so a question loses them, with a warning, where it does not.
 */
export async function openSearch(
  context: Context,
  passagesOnly: boolean,
  loading?: Omit<LoadEncoderOptions, "model">,
): Promise<{ questions: Omit<Questions, "passages">; opened: OpenRetriever }> {
  const { settings } = context;
  const { passages, ...questions } = await openQuestions(settings, passagesOnly);
  const opened = await openRetriever(context, passages, loading);
  const carries = passages.length > 0;
  // A server cannot be asked for a passage, so ids that came without paragraphs are taken to be its own.
  if (!namesPassages(settings) || !(carries || opened.passage)) return { questions, opened };

  const all = questions.tasks("all");
  const absent = await absentIds(all, opened.passage);
  const lacks = ({ evidence }: QaQuestion): boolean => evidence.some((id) => absent.has(id));
  if (absent.size === 0) return { questions, opened };
  const outcome = carries
    ? "They get no evidenceRecall. To search the file's own paragraphs, give it as --corpus, or build the index from it."
    : "They count as not found. Check that the corpus is the one that these ids belong to.";
  process.emitWarning(
    `${all.filter(lacks).length} of the ${all.length} questions in ${settings.data} name gold passages that are not known to be among those searched, such as "${[...absent][0]}". ${outcome}`,
  );
  if (!carries) return { questions, opened };
  const tasks: Questions["tasks"] = (split) =>
    questions.tasks(split).map((task) => (lacks(task) ? { ...task, evidence: [] } : task));
  return { questions: { ...questions, tasks }, opened };
}
