import { randomStream } from "@proj/core";
import type { QaQuestion } from "@proj/datasets";
import { Bm25 } from "@proj/retrieval";
import { sampleTowns, searchAgent } from "@proj/sapo";
import type { Lesson, TinyRecipe } from "../../context/context.js";
import { copyDrill } from "../../models/tiny/copy-drill.js";
import { SEARCH_R1_LAYOUT } from "./search-options.js";

const GAZETTEERS = 70;
const TOWNS_EACH = 60;
const DRILLS_EACH = 200;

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
      ...SEARCH_R1_LAYOUT,
    });
    const random = randomStream("tiny search", seed);
    for (const task of train.slice(0, 5 * TOWNS_EACH).map(mostlyHasty)) {
      const lesson = await agent.teach(task, { random, tokenizer });
      if (lesson) lessons.push(lesson);
    }
    const answers = train.flatMap((question) => question.answers);
    lessons.push(...Array.from({ length: DRILLS_EACH }, () => copyDrill(answers, random)));
  }
  return lessons;
}

export const tinyRecipe: TinyRecipe = { version: 1, lessons: searchLessons };
