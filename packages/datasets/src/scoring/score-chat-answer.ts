import { stemmer } from "stemmer";
import type { Question } from "../dataset.js";
import { qaWords } from "./answer-words.js";
import { ownWords } from "./own-words.js";
import { scoringOf } from "./question-scoring.js";
import { scoreLocomo } from "./score-locomo.js";
import { ownF1, scoreOwnAnswer } from "./score-own-answer.js";
import { sharedWords, wordF1 } from "./word-f1.js";

const REFUSAL =
  /\bnot (been )?mention|n['’]t mention|\bno information\b|\bnot enough information\b|\binformation( provided)? is not enough\b|\bI (do not|don['’]t) know\b|\bcannot be (answered|determined)\b/i;

/** Whether an answer says that the history does not tell. */
export function isRefusal(answer: string): boolean {
  return REFUSAL.test(answer);
}

export type ChatScores = Record<"f1" | "em" | "tokenF1" | "bleu1", number> &
  Partial<Record<"abstention" | "falseAbstention", number>>;

/** He et al.'s BLEU-1 has a linear penalty for brevity, where the standard one's is exponential. */
function bleu1(given: string[], wanted: string[]): number {
  if (given.length === 0) return 0;
  const brevity = Math.min(1, given.length / Math.max(wanted.length, 1));
  return brevity * (sharedWords(given, wanted) / given.length);
}

function scoreOfficially(type: string, answer: string, prediction: string): ChatScores {
  const [wanted, given] = [qaWords(answer), qaWords(prediction)];
  const tokenF1 = given.length === 0 ? Number(wanted.length === 0) : wordF1(given, wanted);
  return { ...scoreLocomo({ type, answer }, prediction), tokenF1, bleu1: bleu1(given, wanted) };
}

/** Only English words are stemmed. */
export function stemOf(word: string): string {
  return /^[a-z']+$/.test(word) ? stemmer(word.replaceAll("'", "")) : word;
}

function scoreOwn(answer: string, prediction: string): ChatScores {
  const [wanted, given] = [ownWords(answer), ownWords(prediction)];
  const { em, f1: tokenF1 } = scoreOwnAnswer([answer], prediction);
  const f1 = em || ownF1(given.map(stemOf), wanted.map(stemOf));
  return { f1, em, tokenF1, bleu1: em || (tokenF1 && bleu1(given, wanted)) };
}

/**
 * `f1`, which stems, and `em` follow the question's scorer, and for a question with no answer they say whether the
 * prediction refuses. `tokenF1` and `bleu1` are He et al.'s, which stem nothing and have no special cases. `abstention`
 * is 1 for a refusal where there is no answer, and `falseAbstention` for one where there is.
 */
export function scoreChatAnswer(
  question: Pick<Question, "type" | "answer" | "aliases" | "unanswerable" | "scoring">,
  prediction: string,
): ChatScores {
  const { type, unanswerable } = question;
  const { scorer, answers } = scoringOf(question);
  const isLocomo = scorer === "locomo";
  const refused = Number(isRefusal(prediction));
  const each = answers.map((gold) => ({
    ...(isLocomo ? scoreOfficially(type, gold, prediction) : scoreOwn(gold, prediction)),
    // LoCoMo's own scorer knows only two ways to refuse.
    ...(unanswerable && !(isLocomo && type === "adversarial") && { f1: refused, em: refused }),
  }));
  const best = (name: "f1" | "em" | "tokenF1" | "bleu1"): number =>
    Math.max(...each.map((scores) => scores[name]));
  return {
    ...{ f1: best("f1"), em: best("em"), tokenF1: best("tokenF1"), bleu1: best("bleu1") },
    [unanswerable ? "abstention" : "falseAbstention"]: refused,
  };
}
