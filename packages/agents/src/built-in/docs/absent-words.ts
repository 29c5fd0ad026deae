import { foldText, isStopWord, type Retriever } from "@proj/retrieval";
import { wordsIn } from "./question-sieve.js";

/** Each word that is checked costs a search, and a question may be a page long. */
const MOST_WORDS = 40;
/** A passage that has the word itself comes before those with a word like it. */
const HITS_READ = 3;
/** "I've" is "I", "Oslo's" is "Oslo", and "can't" is nothing. */
const CONTRACTION = /['’](s|ve|d|ll|m|re)$|^\w+n['’]t$/i;

/**
 * Those of a question's words that the documents never use. A model that sees a few sentences cannot know this, and it is the
 * surest sign that they hold no answer. A name must stand in them as it is. Any manual lacks many ordinary words, so those may
 * stand there in any form, and count only when half of the question is absent.
 */
export async function absentWords(question: string, byWords: Retriever): Promise<string[]> {
  const words = [...new Set(wordsIn(question).map((word) => word.replace(CONTRACTION, "")))]
    .map((word, place) => ({ word, isName: place > 0 && /\p{Lu}/u.test(word) }))
    .filter(({ word }) => /\p{L}/u.test(word) && !isStopWord(word))
    .slice(0, MOST_WORDS);
  const isUsed = await Promise.all(
    words.map(async ({ word, isName }) => {
      const { hits } = await byWords.search({ query: word, topK: HITS_READ });
      const singular = foldText(word).replace(/s$/, "");
      return hits.some(({ text, score }) => score > 0 && (!isName || foldText(text).includes(singular)));
    }),
  );
  const absent = words.filter((_, i) => !isUsed[i]);
  return absent.filter(({ isName }) => isName || 2 * absent.length >= words.length).map(({ word }) => word);
}
