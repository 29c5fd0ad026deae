import { holdsAnswer, type QaQuestion, scoreOwnAnswer } from "@proj/datasets";
import type { Excerpt } from "./excerpt.js";
import { NOT_IN_DOCUMENTS, type Reply } from "./read-reply.js";

export type Asked = Pick<QaQuestion, "question" | "answers" | "evidence">;

/** The word F1 at which a user's answer in other words is taken to be a sentence's. */
const SAME_SENTENCE = 0.6;
/** A shorter answer, such as "Default: 0", says something else under another heading. */
const SHORTEST_UNIQUE_ANSWER = 40;

export function isUnanswerable({ answers }: Pick<Asked, "answers">): boolean {
  return scoreOwnAnswer(answers, NOT_IN_DOCUMENTS).em === 1;
}

function isRight({ answers, evidence }: Asked, answer: string, { source }: Excerpt): boolean {
  const isGold = evidence.length === 0 || evidence.includes(source.id);
  const usable = answers.filter(({ length }) => isGold || length >= SHORTEST_UNIQUE_ANSWER);
  return holdsAnswer(usable, answer) || scoreOwnAnswer(usable, answer).f1 >= SAME_SENTENCE;
}

/** The best right answer that some passages allow, if they allow any. */
export function rightQuote(task: Asked, shown: readonly Excerpt[]): string | undefined {
  const right = shown.flatMap((excerpt) =>
    excerpt.quotes.filter(({ answer }) => isRight(task, answer, excerpt)).map(({ answer }) => answer),
  );
  const likeness = (answer: string): number => scoreOwnAnswer(task.answers, answer).f1;
  return right.sort((a, b) => likeness(b) - likeness(a))[0];
}

/** What a reply is worth to its user. */
export function scoresOf(task: Asked, reply: Reply, shown: readonly Excerpt[]): Record<string, number> {
  const declined = Number(reply.kind !== "quote");
  if (isUnanswerable(task)) return { right: declined, rightlyDeclined: declined };
  const isQuote = reply.kind === "quote";
  return {
    right: Number(isQuote && isRight(task, reply.answer, reply.excerpt)),
    rightSource: Number(isQuote && rightQuote(task, [reply.excerpt]) !== undefined),
    wronglyDeclined: declined,
    answerSeen: Number(rightQuote(task, shown) !== undefined),
  };
}

/**
 * What a reply earns. The model should decline exactly when its passages lack the answer, whatever other documents hold.
 * A right answer earns 2, a right refusal 1.5, and any other sentence of the right passage 1.
 */
export function rewardsOf(task: Asked, reply: Reply, shown: readonly Excerpt[]): Record<string, number> {
  const { right = 0, rightSource = 0, answerSeen = 0 } = scoresOf(task, reply, shown);
  if (answerSeen === 0) {
    const declined = Number(reply.kind === "declined");
    return { answer: declined, source: 0, declining: declined / 2 };
  }
  return { answer: right, source: rightSource / 2, declining: Number(reply.kind === "quote") / 2 };
}
