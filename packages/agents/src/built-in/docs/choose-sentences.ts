import { randomStream, shuffled } from "@proj/core";
import { holdsAnswer } from "@proj/datasets";
import type { SearchIndex } from "@proj/retrieval";
import { type Excerpt, excerptOf } from "./excerpt.js";
import { wordsIn } from "./question-sieve.js";

/** A sentence that a question could ask for. */
export interface Candidate {
  excerpt: Excerpt;
  sentence: string;
  /** What the writer needs beside it, where it says little alone. */
  background?: string;
  /** Counts the sentences of one passage, from 1. */
  round: number;
}

const [FEWEST_WORDS, MOST_WORDS] = [7, 40];
/** Such as "Default: 0". */
const LABELLED_VALUE = /^[\p{L} ]{2,20}: \S/u;
/** It leads to the text that says something, or is a line of code that has lost its fence. */
const SAYS_NOTHING = /^(see|for (example|more|further)|read|refer|let's|check out)\b|[{};]$|=>/i;

function candidatesIn(excerpt: Excerpt): Omit<Candidate, "round">[] {
  const sentences = excerpt.quotes.map(({ sentence }) => sentence);
  const isFull = (sentence: string): boolean => wordsIn(sentence).length >= FEWEST_WORDS;
  const opening = sentences.find(isFull);
  return sentences
    .filter((sentence) => isFull(sentence) || (LABELLED_VALUE.test(sentence) && opening !== undefined))
    .filter((sentence) => wordsIn(sentence).length <= MOST_WORDS && !SAYS_NOTHING.test(sentence))
    .filter((sentence) => holdsAnswer([sentence], excerpt.source.text))
    .map((sentence) => ({
      excerpt,
      sentence,
      background:
        sentence !== opening && (!isFull(sentence) || /^(it|this|these|they)\b/i.test(sentence))
          ? opening
          : undefined,
    }));
}

/** One sentence of each of up to `most` passages, in a seeded order, then a second of each, and so on. */
export async function chooseSentences(index: SearchIndex, most: number, seed: number): Promise<Candidate[]> {
  const random = randomStream(seed, "sentences");
  const byPassage: Candidate[][] = [];
  for await (const passage of index.passages()) {
    if (random() >= most / index.size) continue;
    const own = shuffled(candidatesIn(await excerptOf(passage)), random);
    byPassage.push(own.map((candidate, i) => ({ ...candidate, round: i + 1 })));
  }
  return shuffled(byPassage, random)
    .flat()
    .sort((a, b) => a.round - b.round);
}

/** Whether the documents have a word, or one that begins like it. */
export async function vocabularyOf(index: SearchIndex): Promise<(word: string) => Promise<boolean>> {
  const retriever = await index.retriever({ kind: "bm25" });
  return async (word) => ((await retriever.search({ query: word, topK: 1 })).hits[0]?.score ?? 0) > 0;
}
