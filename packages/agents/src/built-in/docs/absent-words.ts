import { foldText, isStopWord, type Retriever } from "@proj/retrieval";
import { wordsIn } from "./question-sieve.js";

/** Each costs a search, and a question may be a page long. */
const MOST_WORDS = 40;
/** A passage that has the word itself comes before those with a word like it. */
const HITS_READ = 3;

/**
 * Those of a question's words that the documents never use. A model that sees a few sentences cannot know this, and it is the
 * surest sign that they hold no answer. An ordinary word may stand there in any form, but a name must stand as it is.
 */
export async function absentWords(question: string, byWords: Retriever): Promise<string[]> {
  const words = [...new Set(wordsIn(question))].slice(0, MOST_WORDS);
  async function isAbsent(written: string, place: number): Promise<boolean> {
    // "I've" is "I", and "Oslo's" is "Oslo".
    const word = written.replace(/['’](s|ve|d|ll|m|re)$|^\w+n['’]t$/i, "");
    if (isStopWord(word) || !/\p{L}/u.test(word)) return false;
    const hits = (await byWords.search({ query: word, topK: HITS_READ })).hits.filter(
      ({ score }) => score > 0,
    );
    const isName = place > 0 && /\p{Lu}/u.test(word);
    const name = foldText(word).replace(/s$/, "");
    return !hits.some(({ text }) => !isName || foldText(text).includes(name));
  }
  const absent = await Promise.all(words.map(isAbsent));
  return words.filter((_, i) => absent[i]);
}
