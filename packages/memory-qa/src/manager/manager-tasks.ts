import type { Conversation, Question } from "@proj/datasets";
import { MemoryBank } from "../bank/memory-bank.js";
import { type ToMemoriesOptions, toMemories } from "../bank/to-memories.js";
import type { ManagerTask } from "./manager-agent.js";

/**
 * A task for each question. An episode cannot hold a long history, so it gets the `turns` that BM25 finds closest to the
 * question, in the order spoken. No evidence id is used.
 */
export async function managerTasks(
  { turns: spoken, questions }: Conversation,
  { turns: topK = 6, ...options }: ToMemoriesOptions & { turns?: number } = {},
): Promise<ManagerTask[]> {
  const { memories } = toMemories(spoken, options);
  const bank = new MemoryBank();
  for (const memory of memories) bank.add(memory);
  const taskOf = async (question: Question): Promise<ManagerTask> => {
    const found = new Set((await bank.search({ query: question.question, topK })).map(({ id }) => id));
    const turns = memories
      .filter(({ id }) => found.has(id))
      .map(({ turn, speaker = "", ...rest }) => ({ ...rest, speaker }));
    return { ...question, turns };
  };
  return Promise.all(questions.map(taskOf));
}
