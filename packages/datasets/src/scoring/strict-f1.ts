/** A reward for answers about chats. Word F1 pays for a wrong date in the right spelling, and for repeating the question. This does not. */
import { MONTHS } from "../chats/months.js";
import type { Question } from "../dataset.js";
import { ownWords } from "./own-words.js";
import { scoringOf } from "./question-scoring.js";
import { isRefusal, stemOf } from "./score-chat-answer.js";
import { ownF1, scoreOwnAnswer } from "./score-own-answer.js";

const DAY_MS = 86_400_000;
/** How far from its day "the weekend before 9 June" may be. */
const NEAR_DAYS = 14;

interface DateParts {
  day?: number;
  month?: number;
  year?: number;
}

/** The parts of the first date among some words. A small number is a day only beside a month. */
function datePartsOf(words: readonly string[]): DateParts {
  const iso = words.map((word) => /^(\d{4})-(\d\d)-(\d\d)$/.exec(word)).find(Boolean);
  if (iso) return { year: Number(iso[1]), month: Number(iso[2]) - 1, day: Number(iso[3]) };
  const at = words.findIndex((word) => MONTHS.includes(word));
  const year = words.find((word) => /^(19|20)\d\d$/.test(word));
  const beside = at < 0 ? [] : [words[at - 1], words[at + 1], words[at - 1] === "of" ? words[at - 2] : ""];
  const day = beside.find((word = "") => /^\d\d?(st|nd|rd|th)?$/.test(word));
  return {
    day: day ? Number.parseInt(day, 10) : undefined,
    month: at < 0 ? undefined : MONTHS.indexOf(words[at] as string),
    year: year ? Number(year) : undefined,
  };
}

/** NaN unless it has all three parts. */
const dayNumber = ({ year = NaN, month = NaN, day = NaN }: DateParts): number =>
  Date.UTC(year, month, day) / DAY_MS;

function givesAnotherDate(gold: readonly string[], given: readonly string[]): boolean {
  const [wanted, found] = [datePartsOf(gold), datePartsOf(given)];
  const daysOnItsSide =
    (dayNumber(found) - dayNumber(wanted)) *
    (gold.includes("before") ? -1 : gold.includes("after") ? 1 : NaN);
  if (daysOnItsSide >= 0 && daysOnItsSide <= NEAR_DAYS) return false;
  return (["day", "month", "year"] as const).some(
    (part) => wanted[part] !== undefined && found[part] !== undefined && wanted[part] !== found[part],
  );
}

function f1WithoutQuestionWords(question: string, gold: string, prediction: string): number {
  if (scoreOwnAnswer([gold], prediction).em === 1) return 1;
  const [goldWords, givenWords] = [ownWords(gold), ownWords(prediction)];
  if (givesAnotherDate(goldWords, givenWords)) return 0;
  const [wanted, given] = [goldWords.map(stemOf), givenWords.map(stemOf)];
  const asked = new Set(ownWords(question).map(stemOf));
  // If the question holds every word of the answer, as "Tea or coffee?" does, no word is left out.
  const free = new Set(
    wanted.every((word) => asked.has(word)) ? [] : wanted.filter((word) => asked.has(word)),
  );
  const counts = (word: string): boolean => !free.has(word);
  return ownF1(given.filter(counts), wanted.filter(counts));
}

/**
 * Stemmed word F1, without the words that the gold answer shares with the question. It is 0 for a date that contradicts the gold
 * one, and for a wrong refusal. Where there is no answer, it says whether the prediction refuses.
 */
export function strictF1(
  asked: Pick<Question, "question" | "type" | "answer" | "aliases" | "unanswerable" | "scoring">,
  prediction: string,
): number {
  if (asked.unanswerable) return Number(isRefusal(prediction));
  // LoCoMo's open-domain answers give their reasoning after a semicolon.
  const golds = scoringOf(asked).answers.map((gold) =>
    asked.type === "open-domain" ? gold.replace(/;.*/s, "") : gold,
  );
  if (isRefusal(prediction) && !golds.some(isRefusal)) return 0;
  return Math.max(...golds.map((gold) => f1WithoutQuestionWords(asked.question, gold, prediction)));
}
