import { formatMemory } from "../bank/memory.js";
import type { MemoryBank, MemorySearch } from "../bank/memory-bank.js";
import type { TurnMemory } from "../bank/to-memories.js";
import type { RecallSettings } from "./memory-options.js";
import { namedSpeakers, swapSpeaker } from "./speaker-names.js";

/** A cross-encoder, such as `loadReranker` of `@proj/models` gives. */
export interface Reranker {
  readonly fingerprint: string;
  score(options: { query: string; texts: readonly string[]; signal?: AbortSignal }): Promise<number[]>;
}

/** These were chosen on LoCoMo's training and validation conversations. */
export const TUNING = {
  depth: 100,
  fromPrevious: 0.5,
  fromNext: 0.25,
  reranked: 20,
  searchWeight: 2,
  namedSpeakersBonus: 2,
  otherSpeakersLead: 0.75,
};

export interface SearchedHistory {
  /** In the order in which they were said. A memory's id in the bank is its place here. */
  memories: TurnMemory[];
  bank: MemoryBank;
  speakers: Set<string>;
}

/** All that decides a search in one history. */
export interface Query {
  query: string;
  topK: number;
  withheld: readonly string[];
}

interface Searching
  extends Pick<RecallSettings, "neighbours" | "favourNamed" | "checkSpeaker">,
    Pick<MemorySearch, "kind" | "signal"> {
  reranker?: Reranker;
}

interface Scored {
  place: number;
  score: number;
  /** The reranker's raw score. Unlike the search's score, it can be compared between questions. */
  logit?: number;
}

const byScore = (a: Scored, b: Scored): number => b.score - a.score || a.place - b.place;

/** Scales the scores from 0 to 1, and gives each memory a share of its neighbours' within its session. */
function shareWithNeighbours(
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

async function rank(
  { memories, bank, speakers }: SearchedHistory,
  { query, topK, withheld }: Query,
  { neighbours, favourNamed, kind, reranker, signal }: Searching,
): Promise<Scored[]> {
  const hits = await bank.search({ query, topK: Math.max(TUNING.depth, 2 * topK), kind, signal });
  const shares = neighbours
    ? { previous: TUNING.fromPrevious, next: TUNING.fromNext }
    : { previous: 0, next: 0 };
  const ranked = shareWithNeighbours(
    hits.map(({ id, score }) => ({ place: Number(id), score })),
    memories,
    shares,
  ).filter(({ place }) => !withheld.includes((memories[place] as TurnMemory).turn));
  if (!reranker) return ranked;
  const pool = ranked.slice(0, Math.max(TUNING.reranked, 2 * topK));
  const texts = pool.map(({ place }) =>
    neighbours ? inContext(memories, place) : formatMemory(memories[place] as TurnMemory),
  );
  const logits = await reranker.score({ query, texts, signal });
  const favoured = favourNamed ? namedSpeakers(query, speakers) : [];
  return pool
    .map(({ place, score }, i) => {
      const logit = logits[i] as number;
      const bonus = favoured.some((name) => name === memories[place]?.speaker)
        ? TUNING.namedSpeakersBonus
        : 0;
      return { place, logit, score: logit + TUNING.searchWeight * score + bonus };
    })
    .sort(byScore);
}

/**
 * Whether the question seems to name the wrong speaker: with the other's name swapped in, it matches that
 * speaker's memories much better.
 */
async function isAboutWrongSpeaker(
  history: SearchedHistory,
  asked: Query & { ranked: Scored[] },
  searching: Searching,
): Promise<boolean> {
  const swapped = swapSpeaker(asked.query, history.speakers);
  if (!swapped) return false;
  const bestBy = (speaker: string, ranked: Scored[]): number =>
    Math.max(
      ...ranked.flatMap(({ place, logit = [] }) =>
        history.memories[place]?.speaker === speaker ? logit : [],
      ),
    );
  const rankedForOther = await rank(history, { ...asked, query: swapped.question }, searching);
  return (
    bestBy(swapped.other, rankedForOther) > bestBy(swapped.named, asked.ranked) + TUNING.otherSpeakersLead
  );
}

/** The places of the best memories, best first. */
export async function searchHistory(
  history: SearchedHistory,
  query: Query,
  searching: Searching,
): Promise<number[]> {
  const ranked = await rank(history, query, searching);
  if (searching.checkSpeaker && (await isAboutWrongSpeaker(history, { ...query, ranked }, searching)))
    return [];
  return ranked.slice(0, query.topK).map(({ place }) => place);
}
