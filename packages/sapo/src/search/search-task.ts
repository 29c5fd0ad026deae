import { holdsAnswer, type QaQuestion, scoringOf } from "@proj/datasets";

/** Only the question and the form of its answer reach the policy. The rest is for rewards, scores and the scripted teacher. */
export type SearchTask = Pick<QaQuestion, "question" | "answers"> &
  Partial<Pick<QaQuestion, "choices" | "items" | "evidence" | "anyEvidence" | "scoring">>;

/** What an episode has been shown. */
export interface Shown {
  ids: ReadonlySet<string>;
  text: string;
}

/** Whether its answer needs each of several gold passages. */
export function isMultiHop({ evidence = [], anyEvidence }: SearchTask): boolean {
  return evidence.length > 1 && !anyEvidence;
}

/** The share of the evidence that these passages make up. Where any gold passage will do, one is all of it. */
export function evidenceShare({ evidence = [], anyEvidence }: SearchTask, ids: ReadonlySet<string>): number {
  const found = evidence.filter((id) => ids.has(id)).length;
  return found === 0 ? 0 : anyEvidence ? 1 : found / evidence.length;
}

/** How much of what the task needs has been shown: the share of its gold passages, or with none, whether its answer has. */
export function progress(task: SearchTask, shown: Shown): number {
  if (task.evidence?.length) return evidenceShare(task, shown.ids);
  return Number(shown.ids.size > 0 && heldAnswer(task, shown) !== undefined);
}

/**
 * The gold answer that the passages hold, if any. A choice, a yes or a no stands in no passage, so only the gold passages
 * can vouch for it, where the question names any.
 */
export function heldAnswer(task: SearchTask, { ids, text }: Shown): string | undefined {
  const hasEvidence = !task.evidence?.length || evidenceShare(task, ids) === 1;
  return scoringOf(task).answers.find((answer) =>
    task.choices || /^(yes|no)$/i.test(answer) ? hasEvidence : holdsAnswer([answer], text),
  );
}
