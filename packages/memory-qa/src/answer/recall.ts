import { hashOf, InputError, parseOptions } from "@proj/core";
import type { Conversation, Turn } from "@proj/datasets";
import { TERM_RULES } from "@proj/retrieval";
import { LRUCache } from "lru-cache";
import { z } from "zod";
import { formatMemory } from "../bank/memory.js";
import { MemoryBank, type MemoryBankOptions, type MemorySearch } from "../bank/memory-bank.js";
import { type TurnMemory, toMemories } from "../bank/to-memories.js";
import type { Recall } from "./answer-agent.js";
import { asksForList } from "./asks-for-list.js";
import { type RecallSettings, recallOptions } from "./memory-options.js";

/** A cross-encoder, such as `loadReranker` of `@proj/models` gives. */
export interface Reranker {
  readonly fingerprint: string;
  score(options: { query: string; texts: readonly string[]; signal?: AbortSignal }): Promise<number[]>;
}

export interface RecallOptions
  extends Partial<RecallSettings>,
    MemoryBankOptions,
    Pick<MemorySearch, "kind"> {
  conversations: readonly Pick<Conversation, "id" | "turns">[];
  /** Puts the best 20 in order again, or twice `memories` if that is more. */
  reranker?: Reranker;
  /** Is told of the turns that `maxAssistantWords` removed from a conversation. */
  onRemoved?: (turns: Turn[]) => void;
  /** A lasting store for slow searches. It gets a hash of all that decides a result, and keeps places, never text. */
  remember?: (key: string, search: () => Promise<string>) => Promise<string>;
}

/** These were chosen on LoCoMo's training and validation conversations. */
const TUNING = { depth: 100, fromPrevious: 0.5, fromNext: 0.25, reranked: 20, searchWeight: 2 };

/** How many of a conversation's latest questions keep their results. */
const CACHED_QUESTIONS = 256;

interface History {
  memories: TurnMemory[];
  bank: MemoryBank;
  /** A hash of all that decides a search, besides the question. */
  digest: string;
  /** By question. A group's episodes all ask at once, and share one search, which runs under its first caller's signal. */
  searches: LRUCache<string, { found: Promise<TurnMemory[]>; signal?: AbortSignal }>;
}

export type GrowingRecall = Recall & {
  /** Takes in turns that were spoken after the conversation's own. */
  append(conversationId: string, turns: readonly Turn[]): void;
};

/** All that decides a search in one history. */
interface Query {
  query: string;
  topK: number;
  withheld: readonly string[];
}

type Scored = { place: number; score: number };

const byScore = (a: Scored, b: Scored): number => b.score - a.score || a.place - b.place;

/** Scales the scores from 0 to 1, and gives each memory a share of its neighbours' within its session. */
function spread(
  found: Scored[],
  memories: TurnMemory[],
  shares: { previous: number; next: number },
): Scored[] {
  const lowest = found.at(-1)?.score ?? 0;
  const range = (found[0]?.score ?? 0) - lowest || 1;
  const scores = new Map<number, number>();
  for (const { place, score } of found) {
    for (const [offset, share] of [shares.next, 1, shares.previous].entries()) {
      const other = place + offset - 1;
      if (share === 0 || memories[other]?.session !== memories[place]?.session) continue;
      scores.set(other, (scores.get(other) ?? 0) + (share * (score - lowest)) / range);
    }
  }
  return Array.from(scores, ([place, score]) => ({ place, score })).sort(byScore);
}

/** The memory with the sentence before it, which is often the question that it answers. */
function inContext(memories: TurnMemory[], place: number): string {
  const [previous, memory] = [memories[place - 1], memories[place] as TurnMemory];
  const lead = previous?.session === memory.session ? previous.text.split(/(?<=[.!?])\s+/).at(-1) : "";
  return `${lead} ${formatMemory(memory)}`.trim();
}

/** Recalls from the turns of each question's own conversation, which is indexed when it is first asked about. */
export function recallFrom(options: RecallOptions): GrowingRecall {
  const { conversations, encoder, kind, reranker, remember } = options;
  const settings = parseOptions(z.object(recallOptions), options);
  const { neighbours } = settings;
  const byId = new Map(conversations.map(({ id, turns }) => [id, turns]));
  const histories = new Map<string, History>();

  function extend(history: History, turns: readonly Turn[]): void {
    const { memories, removed } = toMemories(turns, settings);
    if (removed.length > 0) options.onRemoved?.(removed);
    for (const memory of memories)
      history.bank.add({ ...memory, id: String(history.memories.push(memory) - 1) });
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
      digest: hashOf([TERM_RULES, TUNING, neighbours, kind, models]),
      searches: new LRUCache({ max: CACHED_QUESTIONS }),
    };
    extend(history, turns);
    histories.set(conversationId, history);
    return history;
  }

  async function search(
    { memories, bank }: History,
    { query, topK, withheld }: Query,
    signal?: AbortSignal,
  ): Promise<number[]> {
    const hits = await bank.search({ query, topK: Math.max(TUNING.depth, 2 * topK), kind, signal });
    const shares = neighbours
      ? { previous: TUNING.fromPrevious, next: TUNING.fromNext }
      : { previous: 0, next: 0 };
    let ranked = spread(
      hits.map(({ id, score }) => ({ place: Number(id), score })),
      memories,
      shares,
    ).filter(({ place }) => !withheld.includes((memories[place] as TurnMemory).turn));
    if (reranker) {
      const pool = ranked.slice(0, Math.max(TUNING.reranked, 2 * topK));
      const texts = pool.map(({ place }) =>
        neighbours ? inContext(memories, place) : formatMemory(memories[place] as TurnMemory),
      );
      const logits = await reranker.score({ query, texts, signal });
      ranked = pool
        .map(({ place, score }, i) => ({ place, score: (logits[i] as number) + TUNING.searchWeight * score }))
        .sort(byScore);
    }
    return ranked.slice(0, topK).map(({ place }) => place);
  }

  async function find(history: History, question: Query, signal?: AbortSignal): Promise<TurnMemory[]> {
    const searching = async (): Promise<string> => JSON.stringify(await search(history, question, signal));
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
  return Object.assign(recall, { append: (id: string, turns: readonly Turn[]) => extend(open(id), turns) });
}
