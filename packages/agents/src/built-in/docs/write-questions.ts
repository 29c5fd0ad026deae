/**
 * Questions are written backwards: a sentence of the documents is the answer, and a model asks for it. So an answer stands
 * in its passage whatever the model makes of it, and a small model will do.
 */
import type { Teacher } from "@proj/core";
import type { Context } from "../../context/context.js";
import { type Candidate, chooseSentences } from "./choose-sentences.js";
import type { Finder } from "./open-finder.js";
import { QuestionSieve } from "./question-sieve.js";
import { NOT_IN_DOCUMENTS } from "./read-reply.js";
import { writtenId } from "./read-tasks.js";
import { questionPrompt, rewordingPrompt, SUBJECTS, unanswerablePrompt } from "./writer-prompts.js";

/** A row of `questions.jsonl`. */
export interface WrittenQuestion {
  id: string;
  question: string;
  /** A list, because in a plain string the "|" of a table's row would be read as separating two answers. */
  answer: [string];
  type: "written" | "reworded" | "unanswerable";
  gold_ids: string[];
}

/** How many requests the writer has at once. */
const WAVE = 32;
/** At most this many sentences are tried for each question that is wanted. */
const MOST_TRIES = 3;
/** These kinds' shares of all the questions. The rest are written straight from a sentence. */
const SHARES = { reworded: 0.2, unanswerable: 0.15 };
/** The checker's logit, under which a sentence is taken not to answer its question. */
const LEAST_RELEVANCE = { written: 3, reworded: 1.5 };

interface Writing {
  finder: Finder;
  writer: Teacher;
  count: number;
  seed: number;
}

type Written = Candidate & { question: string };

/** Up to `count` questions on the documents. The same replies give the same questions, so a writer that remembers them resumes. */
export async function writeQuestions(
  { finder, writer, count, seed }: Writing,
  { progress, signal }: Context,
): Promise<WrittenQuestion[]> {
  const sieve = new QuestionSieve();
  const rows: WrittenQuestion[] = [];

  async function isSound(
    type: WrittenQuestion["type"],
    query: string,
    { quote }: Candidate,
  ): Promise<boolean> {
    // Nothing can prove that the documents lack an answer, but they can lack what is asked about.
    if (type === "unanswerable") return (await finder.absentWords(query)).length > 0;
    return (await finder.relevance(query, [quote], signal)) >= LEAST_RELEVANCE[type];
  }

  async function write<From extends Candidate>(
    type: WrittenQuestion["type"],
    wanted: number,
    sources: readonly From[],
    messagesFor: (from: From, place: number) => Parameters<Teacher>[0],
  ): Promise<Written[]> {
    const kept: Written[] = [];
    const tries = sources.slice(0, MOST_TRIES * wanted);
    for (let start = 0; start < tries.length && kept.length < wanted; start += WAVE) {
      signal.throwIfAborted();
      progress("Writing questions", rows.length, count);
      const wave = tries.slice(start, start + WAVE);
      const replies = await Promise.all(
        wave.map((from, i) => writer(messagesFor(from, start + i), { temperature: 0, signal })),
      );
      for (const [i, from] of wave.entries()) {
        const question = sieve.read(replies[i] ?? "", from.quote.sentence);
        if (!question || kept.length === wanted || !(await isSound(type, question, from))) continue;
        sieve.keep(question);
        kept.push({ ...from, question });
        const { id } = from.quote.source;
        const [answer, gold] = type === "unanswerable" ? [NOT_IN_DOCUMENTS, []] : [from.quote.sentence, [id]];
        rows.push({ id: writtenId(id, type, from.round), question, answer: [answer], type, gold_ids: gold });
      }
    }
    return kept;
  }

  const straightShare = 1 - SHARES.reworded - SHARES.unanswerable;
  const sentences = await chooseSentences(finder.index, MOST_TRIES * count, seed);
  const written = await write("written", Math.round(straightShare * count), sentences, ({ quote }) =>
    questionPrompt(quote.title, quote.text),
  );
  // Few documents give few questions, and the kinds keep their shares.
  const wanted = (share: number): number => Math.floor((written.length * share) / straightShare + 1e-9);
  await write("reworded", wanted(SHARES.reworded), written, ({ question }) => rewordingPrompt(question));
  const absent = (await Promise.all(SUBJECTS.map((subject) => finder.absentWords(`Is ${subject}`)))).flat();
  await write("unanswerable", wanted(SHARES.unanswerable), written.toReversed(), ({ question }, place) =>
    unanswerablePrompt(question, absent[place % absent.length] ?? ""),
  );
  progress("Writing questions", count, count);
  return rows;
}
