/** The turn before the answer, in which the policy reads the first memories and writes words to search for more. */
import { holdsAnswer, type Question, scoringOf } from "@proj/datasets";
import { formatMemory, type RecalledMemory, sourceOf } from "../bank/memory.js";
import { FORMS, type Prompt, shortPrompt } from "./answer-forms.js";
import type { QuerySettings } from "./memory-options.js";

/** The `info` of that turn. */
export interface SecondQueryInfo {
  query: string;
  /** The turns that the added memories came from. */
  added: string[];
}

export function queryPrompt(
  question: Pick<Question, "question" | "date">,
  memories: readonly RecalledMemory[],
  { queryPrompts: { task, prefill } }: QuerySettings,
): Prompt {
  return shortPrompt(question, memories, task, prefill);
}

export const writeQuery = (query: string): string => FORMS.short.write(query, []);

export const readQuery = (reply: string): string => reply.trim().replace(/\s*\n.*/s, "");

/** The share of the evidence that is among these turns. */
export function evidenceShare(evidence: readonly string[], turns: readonly string[]): number {
  return evidence.filter((id) => turns.includes(id)).length / evidence.length;
}

/** The share of a question's evidence that the memories hold. Where it names none, it is whether they hold its answer. */
export function evidenceIn(memories: readonly RecalledMemory[], question: Question): number {
  const { evidence, unanswerable } = question;
  // LoCoMo's adversarial questions name the turn that misleads.
  if (unanswerable) return 0;
  const { answers } = scoringOf(question);
  if (evidence.length === 0)
    return Number(memories.some((memory) => holdsAnswer(answers, formatMemory(memory))));
  return evidenceShare(evidence, memories.map(sourceOf));
}
