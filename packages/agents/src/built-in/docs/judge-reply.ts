import { holdsAnswer, type QaQuestion, scoreOwnAnswer } from "@proj/datasets";
import type { Quote } from "./quotes.js";
import { NOT_IN_DOCUMENTS, type Reply } from "./read-reply.js";

export type Asked = Pick<QaQuestion, "question" | "answers" | "evidence">;

/** The word F1 at which a user's answer in other words is taken to be a sentence's. */
const SAME_SENTENCE = 0.6;
/** A shorter answer, such as "Default: 0", says something else under another heading. */
const SHORTEST_UNIQUE_ANSWER = 40;

export function isUnanswerable({ answers }: Pick<Asked, "answers">): boolean {
  return scoreOwnAnswer(answers, NOT_IN_DOCUMENTS).em === 1;
}

function isRight({ answers, evidence }: Asked, { answer, source }: Quote): boolean {
  const isGold = evidence.length === 0 || evidence.includes(source.id);
  const usable = answers.filter(({ length }) => isGold || length >= SHORTEST_UNIQUE_ANSWER);
  return holdsAnswer(usable, answer) || scoreOwnAnswer(usable, answer).f1 >= SAME_SENTENCE;
}

/** The best right answer among some quotes, if there is one. */
export function rightQuote(task: Asked, shown: readonly Quote[]): Quote | undefined {
  const likeness = ({ answer }: Quote): number => scoreOwnAnswer(task.answers, answer).f1;
  return shown.filter((quote) => isRight(task, quote)).sort((a, b) => likeness(b) - likeness(a))[0];
}

function supports(task: Asked, { source }: Quote, shown: readonly Quote[]): boolean {
  const fromSource = shown.filter((quote) => quote.source.id === source.id);
  return task.evidence.includes(source.id) || rightQuote(task, fromSource) !== undefined;
}

/** What a reply is worth to its user. */
export function scoresOf(task: Asked, reply: Reply, shown: readonly Quote[]): Record<string, number> {
  const declined = Number(reply.kind !== "quote");
  if (isUnanswerable(task)) return { right: declined, rightlyDeclined: declined };
  const isQuote = reply.kind === "quote";
  return {
    right: Number(isQuote && isRight(task, reply.quote)),
    rightSource: Number(isQuote && supports(task, reply.quote, shown)),
    wronglyDeclined: declined,
    answerSeen: Number(rightQuote(task, shown) !== undefined),
  };
}

/** What a reply earns: 2 for a right answer, 1.5 for a right refusal, and 1 for another sentence of the right passage. */
export function rewardsOf(task: Asked, reply: Reply, shown: readonly Quote[]): Record<string, number> {
  const { right = 0, rightSource = 0 } = scoresOf(task, reply, shown);
  if (isUnanswerable(task)) {
    const declined = Number(reply.kind === "declined");
    return { answer: declined, source: 0, declining: declined / 2 };
  }
  return { answer: right, source: rightSource / 2, declining: Number(reply.kind === "quote") / 2 };
}
