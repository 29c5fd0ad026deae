import { randomStream, shuffled } from "@proj/core";
import { holdsAnswer } from "@proj/datasets";
import type { SearchIndex } from "@proj/retrieval";
import { wordsIn } from "./question-sieve.js";
import { type Quote, quotesIn } from "./quotes.js";

/** A sentence that a question could ask for. */
export interface Candidate {
  quote: Quote;
  /** Counts the sentences of one passage, from 1. */
  round: number;
}

const [FEWEST_WORDS, MOST_WORDS] = [6, 45];
/** Matches a sentence that only points to other text ("See…"), or that depends on the sentence before it ("However…"). */
const DEPENDENT_START =
  /^(see|for (example|more|further|instance)|read|refer|let's|check|here|now|then|next|this|that|these|those|they|but|so|also|we|I|first|finally|another|it|instead|however|otherwise|as (discussed|mentioned))\b/i;
/** Matches a sentence that only adds to an answer given elsewhere, and a table's header row. */
const NO_WHOLE_ANSWER = /\b(also|as well|too[.:])|^[\p{L} ]+( \| [\p{L} ]+)+$/iu;
/** Matches a sentence about the documents themselves, and not about their subject. */
const ABOUT_THE_TEXT = /\b(above|below|following|section|document|documentation|guide|tutorial|example)\b/i;

function isFit({ source, sentence, text, answer }: Quote): boolean {
  const { length } = wordsIn(text);
  const leadsNowhere = answer.endsWith(":");
  return (
    length >= FEWEST_WORDS &&
    length <= MOST_WORDS &&
    !leadsNowhere &&
    !DEPENDENT_START.test(sentence) &&
    !NO_WHOLE_ANSWER.test(sentence) &&
    !ABOUT_THE_TEXT.test(sentence) &&
    holdsAnswer([sentence], source.text)
  );
}

/** One sentence of each of up to `most` passages, in a seeded order, then a second of each, and so on. */
export async function chooseSentences(index: SearchIndex, most: number, seed: number): Promise<Candidate[]> {
  const random = randomStream(seed, "sentences");
  const byPassage: Candidate[][] = [];
  for await (const passage of index.passages()) {
    if (random() >= most / index.size) continue;
    const quotes = shuffled((await quotesIn(passage)).filter(isFit), random);
    byPassage.push(quotes.map((quote, i) => ({ quote, round: i + 1 })));
  }
  return shuffled(byPassage, random)
    .flat()
    .sort((a, b) => a.round - b.round);
}
