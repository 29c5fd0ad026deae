import type { QaQuestion, Question, Scoring } from "../dataset.js";
import { finalNumber } from "./score-gsm8k.js";

/** The fields that decide how a question is scored, for an open-domain question or for one about a chat. */
export type Scored =
  | Pick<QaQuestion, "answers" | "choices" | "items" | "scoring">
  | Pick<Question, "answer" | "aliases" | "scoring">;

/**
 * The question with a `scoring` that `JSON.stringify` leaves out. Runs and studies hold hashes of their questions'
 * JSON, and how a question is scored must not make it another question.
 */
export function withScoring<Asked extends object>(question: Asked, scoring: Scoring): Asked {
  return {
    ...question,
    scoring: Object.defineProperty({ ...scoring }, "toJSON", { value: () => undefined }),
  };
}

/** A question's scorer, and the answers that it accepts. One that names no scorer is a user's own. */
export function scoringOf(question: Scored): Required<Scoring> {
  const written = "answers" in question ? question.answers : [question.answer, ...(question.aliases ?? [])];
  const { scorer = "own-answer", answers = written } = question.scoring ?? {};
  const [final] =
    scorer === "own-answer" && "answers" in question
      ? answers.flatMap((gold) => finalNumber(gold) ?? [])
      : [];
  return final === undefined ? { scorer, answers } : { scorer: "gsm8k", answers: [final] };
}

/** The name that a question's scores are reported under. */
export function scorerOf(question: Scored): string {
  if ("answers" in question && question.items) return "list";
  return "answers" in question && question.choices ? "choice" : scoringOf(question).scorer;
}
