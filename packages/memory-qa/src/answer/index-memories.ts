import { type Conversation, InputError, type Question } from "@proj/datasets";
import { type Encoder, LiveIndex, type Passage, type Retriever } from "@proj/retrieval";
import { formatMemory } from "../bank/memory.js";
import { type ToMemoriesOptions, type TurnMemory, toMemories } from "../bank/to-memories.js";
import type { Recall } from "./answer-agent.js";

export interface IndexMemoriesOptions extends ToMemoriesOptions {
  /** Looks a conversation up by its id. */
  conversation(id: string): Pick<Conversation, "turns"> | undefined;
  encoder: Encoder;
}

/** Conversations as corpora, for a retriever of your own. A passage is a memory's line. */
export interface MemoryIndexes {
  /** It is made when first asked for, and kept. */
  index(conversationId: string): LiveIndex;
  /** Recalls whatever the retriever finds, with the conversation's id as its `corpus`. Nothing is cached, so it may change. */
  recallBy(options: { retriever: Retriever; memories?: number }): Recall;
  isEvidence(question: Pick<Question, "conversationId" | "evidence">, passage: Passage): boolean;
}

export function indexMemories({ conversation, encoder, ...shaping }: IndexMemoriesOptions): MemoryIndexes {
  const opened = new Map<string, { index: LiveIndex; byId: Map<string, TurnMemory> }>();

  function open(id: string): { index: LiveIndex; byId: Map<string, TurnMemory> } {
    const known = opened.get(id);
    if (known) return known;
    const turns = conversation(id)?.turns;
    if (!turns)
      throw new InputError(`There is no conversation "${id}". Check the question's conversationId.`);
    const history = { index: new LiveIndex({ encoder }), byId: new Map<string, TurnMemory>() };
    for (const memory of toMemories(turns, shaping).memories) {
      history.index.set({ id: memory.id, text: formatMemory(memory) });
      history.byId.set(memory.id, memory);
    }
    opened.set(id, history);
    return history;
  }

  return {
    index: (conversationId) => open(conversationId).index,
    recallBy:
      ({ retriever, memories: topK = 3 }) =>
      async ({ conversationId: corpus, question: query }, { random, signal, onDraw } = {}) => {
        const { hits, draw } = await retriever.search({ query, corpus, topK, random, signal });
        onDraw?.(draw);
        return hits.flatMap(({ id }) => open(corpus).byId.get(id) ?? []);
      },
    isEvidence: ({ conversationId, evidence }, { id }) =>
      evidence.includes(open(conversationId).byId.get(id)?.turn ?? id),
  };
}
