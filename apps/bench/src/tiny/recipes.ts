import type { QaQuestion, Question } from "@proj/datasets";
import { answerAgent, sampleConversations } from "@proj/memory-qa";
import { type Random, randomStream } from "@proj/models";
import { Bm25 } from "@proj/retrieval";
import { sampleTowns, searchAgent } from "@proj/sapo";
import type { Lesson } from "../pipelines/pipeline.js";

/** What a pipeline's tiny model is pretrained on. The built-in samples have seed 0, which no recipe uses. */
export interface Recipe {
  /** Change it with the recipe, so that no older model is taken from a cache. */
  version: number;
  lessons(): Promise<Lesson[]>;
}

/** Like a small chat model, it learns to say more than it is asked for, which leaves RL something to teach it. */
function mostlyWordy(question: Question, i: number): Question {
  return i % 3 === 0 ? question : { ...question, answer: `${question.answer} is what I recall` };
}

async function memoryLessons(): Promise<Lesson[]> {
  const { conversations } = sampleConversations({ seed: 1, conversations: 400 });
  const { teach } = answerAgent({ conversations });
  return Promise.all(conversations.flatMap(({ questions }) => questions.map(mostlyWordy).map(teach)));
}

const GAZETTEERS = 70;
const TOWNS_EACH = 60;
const DRILLS_EACH = 200;

/** A run of answers, said twice. Without these, the model learns to copy names of towns and no other word. */
function drill(questions: QaQuestion[], random: Random): Lesson {
  const draw = (): string => ` ${questions[Math.floor(random() * questions.length)]?.answers[0]}`;
  const words = Array.from({ length: 4 + Math.floor(random() * 12) }, draw).join("");
  return { prompt: words, turns: [{ action: words }] };
}

/**
 * For two towns in three, a question about the twin is answered from the town's own passage, with no second search.
 * That habit is left for RL or a warm start to break.
 */
function mostlyHasty(question: QaQuestion, i: number, all: QaQuestion[]): QaQuestion {
  if (question.type === "one-hop" || Math.floor(i / 5) % 3 === 0) return question;
  return { ...(all[i - 3] as QaQuestion), question: question.question };
}

async function searchLessons(): Promise<Lesson[]> {
  // The real tokenizer is made from these lessons, and none of them is long enough to be cut.
  const tokenizer = { encode: () => [], decode: () => "" };
  const lessons: Lesson[] = [];
  for (let seed = 1; seed <= GAZETTEERS; seed++) {
    const { passages, train } = sampleTowns({ seed });
    const agent = searchAgent({
      retriever: new Bm25({ passages }),
      passage: async (id) => passages.find((passage) => passage.id === id),
      topK: 2,
    });
    const random = randomStream("tiny search", seed);
    for (const task of train.slice(0, 5 * TOWNS_EACH).map(mostlyHasty)) {
      const lesson = await agent.teach(task, { random, tokenizer });
      if (lesson) lessons.push(lesson);
    }
    lessons.push(...Array.from({ length: DRILLS_EACH }, () => drill(train, random)));
  }
  return lessons;
}

export const RECIPES: Record<string, Recipe> = {
  "memory-qa": { version: 1, lessons: memoryLessons },
  search: { version: 1, lessons: searchLessons },
};
