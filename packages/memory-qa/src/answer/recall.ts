import { hashOf, InputError, parseOptions } from "@proj/core";
import type { Conversation, Turn } from "@proj/datasets";
import { TERM_RULES } from "@proj/retrieval";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { MemoryBank, type MemoryBankOptions, type MemorySearch } from "../bank/memory-bank.js";
import { type TurnMemory, toMemories } from "../bank/to-memories.js";
import { asksForList } from "./asks-for-list.js";
import { type RecallSettings, recallOptions } from "./memory-options.js";
import { type Query, type Reranker, type SearchedHistory, searchHistory, TUNING } from "./search-history.js";
import type { Recall, RecallMore } from "./searches.js";

export interface RecallOptions
  extends Partial<RecallSettings>,
    MemoryBankOptions,
    Pick<MemorySearch, "kind"> {
  conversations: readonly Pick<Conversation, "id" | "turns">[];
  /** Puts the best 20 in order again, or twice `memories` if that is more. */
  reranker?: Reranker;
  /** Is told of the turns that `maxAssistantWords` removed from a conversation. */
  onRemoved?: (turns: Turn[]) => void;
  /**
   * A persistent cache for slow searches. Its key is a hash of all that decides a result, and its value holds
   * the memories' positions, never their text.
   */
  remember?: (key: string, search: () => Promise<string>) => Promise<string>;
}

/** How many of a conversation's latest questions keep their results. */
const CACHED_QUESTIONS = 256;

interface History extends SearchedHistory {
  /** A hash of all that decides a search, besides the question. */
  digest: string;
  /** By question. A group's episodes all ask at once, and share one search, which runs under its first caller's signal. */
  searches: LRUCache<string, { found: Promise<TurnMemory[]>; signal?: AbortSignal }>;
}

export type GrowingRecall = Recall & {
  /** Searches for the question and the query together. It is asked often in training, so it uses no reranker and no `remember`. */
  more: RecallMore;
  /** Takes in turns that were spoken after the conversation's own. */
  append(conversationId: string, turns: readonly Turn[]): void;
};

/** Recalls from the turns of each question's own conversation, which is indexed when it is first asked about. */
export function recallFrom(options: RecallOptions): GrowingRecall {
  const { conversations, encoder, kind, reranker, remember } = options;
  const settings = parseOptions(z.object(recallOptions), options);
  const { neighbours, favourNamed, checkSpeaker } = settings;
  if (checkSpeaker && !reranker)
    throw new InputError("`checkSpeaker` compares a reranker's scores. Give a `reranker`, or leave it out.");
  const byId = new Map(conversations.map(({ id, turns }) => [id, turns]));
  const histories = new Map<string, History>();

  function extend(history: History, turns: readonly Turn[]): void {
    const { memories, removed } = toMemories(turns, settings);
    if (removed.length > 0) options.onRemoved?.(removed);
    for (const memory of memories)
      history.bank.add({ ...memory, id: String(history.memories.push(memory) - 1) });
    for (const { speaker } of turns) history.speakers.add(speaker);
    if (remember) history.digest = hashOf([history.digest, memories]);
    history.searches.clear();
  }

  function open(conversationId: string): History {
    const [known, turns] = [histories.get(conversationId), byId.get(conversationId)];
    if (known) return known;
    if (!turns) {
      throw new InputError(
        `There is no conversation "${conversationId}". Choose from ${[...byId.keys()].slice(0, 20).join(", ")}.`,
      );
    }
    const models = [encoder?.fingerprint, encoder?.adapterFingerprint, reranker?.fingerprint];
    const history: History = {
      memories: [],
      bank: new MemoryBank({ encoder }),
      speakers: new Set(),
      digest: hashOf([TERM_RULES, TUNING, neighbours, favourNamed, checkSpeaker, kind, models]),
      searches: new LRUCache({ max: CACHED_QUESTIONS }),
    };
    extend(history, turns);
    histories.set(conversationId, history);
    return history;
  }

  async function find(history: History, question: Query, signal?: AbortSignal): Promise<TurnMemory[]> {
    const searching = async (): Promise<string> =>
      JSON.stringify(await searchHistory(history, question, { ...settings, kind, reranker, signal }));
    const places = await (remember ? remember(hashOf([history.digest, question]), searching) : searching());
    return JSON.parse(places).map((place: number) => history.memories[place]);
  }

  const recall: Recall = async (asked, { signal } = {}) => {
    signal?.throwIfAborted();
    const history = open(asked.conversationId);
    const { searches } = history;
    const topK = settings.memories + (asksForList(asked.question) ? settings.listMemories : 0);
    const query = { query: asked.question, topK, withheld: asked.withheld ?? [] };
    const key = JSON.stringify(query);
    const shared = searches.get(key) ?? { found: find(history, query, signal), signal };
    searches.set(key, shared);
    return shared.found.catch((error) => {
      if (searches.peek(key) === shared) searches.delete(key);
      // Where another caller has given up, this one searches for itself.
      if (shared.signal?.aborted && shared.signal !== signal) return recall(asked, { signal });
      throw error;
    });
  };

  const more: RecallMore = async ({ conversationId, question, withheld = [] }, { query, shown, signal }) => {
    const history = open(conversationId);
    const places = await searchHistory(
      history,
      { query: `${question} ${query}`, topK: shown.length + settings.secondMemories, withheld },
      { neighbours, favourNamed: false, checkSpeaker: false, kind, signal },
    );
    return places
      .map((place) => history.memories[place] as TurnMemory)
      .filter((memory) => !shown.some(({ id }) => id === memory.id))
      .slice(0, settings.secondMemories);
  };
  return Object.assign(recall, {
    more,
    append: (id: string, turns: readonly Turn[]) => extend(open(id), turns),
  });
}
