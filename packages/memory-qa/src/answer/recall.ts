import { createHash } from "node:crypto";
import { type Conversation, InputError, type Turn } from "@proj/datasets";
import { formatMemory } from "../bank/memory.js";
import { MemoryBank, type MemoryBankOptions, type MemorySearch } from "../bank/memory-bank.js";
import { type ToMemoriesOptions, type TurnMemory, toMemories } from "../bank/to-memories.js";
import type { Recall } from "./answer-agent.js";

/** A cross-encoder, such as `loadReranker` of `@proj/models` gives. */
export interface Reranker {
  readonly fingerprint: string;
  score(options: { query: string; texts: readonly string[]; signal?: AbortSignal }): Promise<number[]>;
}

export interface RecallOptions extends ToMemoriesOptions, MemoryBankOptions, Pick<MemorySearch, "kind"> {
  conversations: readonly Pick<Conversation, "id" | "turns">[];
  /** How many are recalled. 3 by default. */
  memories?: number;
  /** Lets a turn share the scores of those beside it, since a reply seldom repeats the words of its question. On by default. */
  neighbours?: boolean;
  /** Puts the best 20 in order again, or twice `memories` if that is more. */
  reranker?: Reranker;
  /** Is told of the turns that `maxAssistantWords` removed from a conversation. */
  onRemoved?: (turns: Turn[]) => void;
  /** A lasting store for slow searches. It gets a hash of all that decides a result, and keeps places, never text. */
  remember?: (key: string, search: () => Promise<string>) => Promise<string>;
}

/** These were chosen on LoCoMo's training and validation conversations. */
const TUNING = { depth: 100, fromPrevious: 0.5, fromNext: 0.25, reranked: 20, searchWeight: 2 };

interface History {
  memories: TurnMemory[];
  bank: MemoryBank;
  digest: string;
  /** By question. A group's episodes all ask at once, and share one search. */
  recalled: Map<string, Promise<TurnMemory[]>>;
}

type Scored = { place: number; score: number };

const hashOf = (value: unknown): string => createHash("sha256").update(JSON.stringify(value)).digest("hex");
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
export function recallFrom(options: RecallOptions): Recall {
  const { conversations, memories: topK = 3, neighbours = true, encoder, kind, reranker, remember } = options;
  if (!Number.isInteger(topK) || topK < 1)
    throw new InputError(`memories must be a whole number, 1 or more, but is ${topK}.`);
  const byId = new Map(conversations.map(({ id, turns }) => [id, turns]));
  const histories = new Map<string, History>();

  function open(conversationId: string): History {
    const turns = byId.get(conversationId);
    if (!turns) {
      throw new InputError(
        `There is no conversation "${conversationId}". Choose from ${[...byId.keys()].slice(0, 20).join(", ")}.`,
      );
    }
    const { memories, removed } = toMemories(turns, options);
    if (removed.length > 0) options.onRemoved?.(removed);
    const bank = new MemoryBank({ encoder });
    for (const [place, memory] of memories.entries()) bank.add({ ...memory, id: String(place) });
    const deciding = [
      TUNING,
      topK,
      neighbours,
      kind,
      encoder?.fingerprint,
      encoder?.adapterFingerprint,
      reranker?.fingerprint,
      memories,
    ];
    return { memories, bank, digest: remember ? hashOf(deciding) : "", recalled: new Map() };
  }

  async function search({ memories, bank }: History, query: string, signal?: AbortSignal): Promise<number[]> {
    const hits = await bank.search({ query, topK: Math.max(TUNING.depth, 2 * topK), kind, signal });
    const shares = neighbours
      ? { previous: TUNING.fromPrevious, next: TUNING.fromNext }
      : { previous: 0, next: 0 };
    let ranked = spread(
      hits.map(({ id, score }) => ({ place: Number(id), score })),
      memories,
      shares,
    );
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

  return async ({ conversationId, question }, { signal } = {}) => {
    const history = histories.get(conversationId) ?? open(conversationId);
    histories.set(conversationId, history);
    const known = history.recalled.get(question);
    if (known) return known;
    const searching = async (): Promise<string> => JSON.stringify(await search(history, question, signal));
    const places = remember ? remember(hashOf([history.digest, question]), searching) : searching();
    const recalled = places.then((text) => JSON.parse(text).map((place: number) => history.memories[place]));
    history.recalled.set(question, recalled);
    recalled.catch(() => history.recalled.delete(question));
    return recalled;
  };
}
