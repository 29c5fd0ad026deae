import { holdsAnswer, scoreOwnAnswer } from "@proj/datasets";
import { isStopWord } from "@proj/retrieval";

const WORDS = new Intl.Segmenter("en", { granularity: "word" });
const [FEWEST_WORDS, MOST_WORDS] = [4, 30];
/** Words that point at something which the asker cannot see. */
const POINTS_ELSEWHERE =
  /\b(this|these|those|above|following|the (passage|text|sentence|section|manual|document|documentation|answer|example|author))\b/i;
/** Two questions with this word F1 are one. */
const SAME_QUESTION = 0.9;
/** Only so many of the last questions are compared word by word, which keeps the time linear. */
const COMPARED = 200;
/** An answer must add this many words to its question, or else a name or a number. */
const FEWEST_NEW_WORDS = 4;
/** Enough of a word to know it in another form. */
const STEM_LETTERS = 5;

export function wordsIn(text: string): string[] {
  return Array.from(WORDS.segment(text)).flatMap(({ segment, isWordLike }) => (isWordLike ? segment : []));
}

/** Whether the answer only says the question again. */
function isCircular(question: string, answer: string): boolean {
  const stemOf = (word: string): string => word.toLowerCase().slice(0, STEM_LETTERS);
  const asked = new Set(wordsIn(question).map(stemOf));
  const said = wordsIn(answer).filter((word) => !isStopWord(word));
  const added = said.filter((word) => !asked.has(stemOf(word)));
  const isMostlyAsked = added.length < Math.min(FEWEST_NEW_WORDS, said.length / 2);
  return isMostlyAsked && !added.some((word) => /\d|.\p{Lu}/u.test(word) || answer.includes(`\`${word}`));
}

/** Lets through the questions that make sense alone, each once. */
export class QuestionSieve {
  readonly #kept: string[] = [];
  readonly #keys = new Set<string>();

  /** The question in a writer's reply, unless it is unfit, gives its `answer` away, or was kept before. */
  read(reply: string, answer = ""): string | undefined {
    const [line = ""] = reply.trim().split("\n");
    const question = line
      .replace(/^question:\s*/i, "")
      .replace(/^"(.*)"$/, "$1")
      .trim();
    const words = wordsIn(question.toLowerCase());
    const isFit =
      /^[^?？؟]+[?？؟]$/.test(question) &&
      words.length >= FEWEST_WORDS &&
      words.length <= MOST_WORDS &&
      !POINTS_ELSEWHERE.test(question) &&
      !holdsAnswer([answer], question) &&
      !isCircular(question, answer);
    const isNew =
      !this.#keys.has(words.sort().join(" ")) &&
      scoreOwnAnswer(this.#kept.slice(-COMPARED), question).f1 < SAME_QUESTION;
    return isFit && isNew ? question : undefined;
  }

  keep(question: string): void {
    this.#kept.push(question);
    this.#keys.add(wordsIn(question.toLowerCase()).sort().join(" "));
  }
}
