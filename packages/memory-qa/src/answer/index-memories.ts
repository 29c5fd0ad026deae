import { InputError, parseOptions } from "@proj/core";
import type { Conversation, Question, Turn } from "@proj/datasets";
import { type Encoder, LiveIndex, type Passage, type Retriever } from "@proj/retrieval";
import { z } from "zod";
import { formatMemory } from "../bank/memory.js";
import { type ToMemoriesOptions, type TurnMemory, toMemories } from "../bank/to-memories.js";
import { recallOptions } from "./memory-options.js";
import type { Recall } from "./searches.js";

export interface IndexMemoriesOptions extends ToMemoriesOptions {
  /** Looks a conversation up by its id. */
  conversation(id: string): Pick<Conversation, "turns"> | undefined;
  encoder: Encoder;
}

/** Conversations as corpora, for a retriever of your own. A passage is a memory's line. */
export interface MemoryIndexes {
  /** It is made when first asked for, and kept. */
  index(conversationId: string): LiveIndex;
  /** Takes in turns that were spoken after the conversation's own. */
  append(conversationId: string, turns: readonly Turn[]): void;
  /** Frees a conversation's index, with all that was appended. */
  drop(conversationId: string): void;
  /** Recalls whatever the retriever finds, with the conversation's id as its `corpus`. Nothing is cached, so it may change. */
  recallBy(options: { retriever: Retriever; memories?: number }): Recall;
  isEvidence(question: Pick<Question, "conversationId" | "evidence">, passage: Passage): boolean;
}

interface History {
  index: LiveIndex;
  byId: Map<string, TurnMemory>;
}

export function indexMemories({ conversation, encoder, ...given }: IndexMemoriesOptions): MemoryIndexes {
  const shaping = parseOptions(z.object(recallOptions), given);
  const opened = new Map<string, History>();

  function extend({ index, byId }: History, turns: readonly Turn[]): void {
    for (const memory of toMemories(turns, shaping).memories) {
      index.set({ id: memory.id, text: formatMemory(memory) });
      byId.set(memory.id, memory);
    }
  }

  function open(id: string): History {
    const known = opened.get(id);
    if (known) return known;
    const turns = conversation(id)?.turns;
    if (!turns)
      throw new InputError(`There is no conversation "${id}". Check the question's conversationId.`);
    const history: History = { index: new LiveIndex({ encoder }), byId: new Map() };
    extend(history, turns);
    opened.set(id, history);
    return history;
  }

  return {
    index: (conversationId) => open(conversationId).index,
    append: (conversationId, turns) => extend(open(conversationId), turns),
    drop: (conversationId) => void opened.delete(conversationId),
    recallBy:
      ({ retriever, memories: topK = shaping.memories }) =>
      async ({ conversationId: corpus, question: query, withheld = [] }, { random, signal, onDraw } = {}) => {
        const { hits, draw } = await retriever.search({ query, corpus, topK, random, signal });
        onDraw?.(draw);
        return hits
          .flatMap(({ id }) => open(corpus).byId.get(id) ?? [])
          .filter(({ turn }) => !withheld.includes(turn));
      },
    isEvidence: ({ conversationId, evidence }, { id }) =>
      evidence.includes(open(conversationId).byId.get(id)?.turn ?? id),
  };
}
