import { scoringOf } from "@proj/datasets";
import type { Environment, EpisodeContext } from "@proj/grpo";
import type { Hit, Retriever } from "@proj/retrieval";
import { answerReward } from "./answer-reward.js";
import {
  afterPassages,
  answerOpening,
  information,
  instructions,
  isWellFormed,
  readMove,
  STOP,
  untaggedAnswer,
} from "./protocol.js";
import type { SearchSettings } from "./search-settings.js";
import { evidenceShare, type SearchTask } from "./search-task.js";

/** The `info` of a turn that searched. */
export interface SearchInfo {
  query: string;
  /** Those that the policy saw, whole or in part. */
  hits: { id: string; score: number }[];
}

export interface SearchContext extends EpisodeContext {
  /** Is told of the passages that each search shows to the policy, whole or in part. */
  onShown?: (hits: Hit[], laidOut: string) => void;
}

export interface Searcher extends SearchSettings {
  retriever: Retriever;
}

/** A retriever's failure passes through, so it costs the batch its update and never counts as a wrong answer. */
export async function search(
  query: string,
  seen: ReadonlySet<string>,
  { retriever, topK, observationTokens, freshPassages }: Searcher,
  { random, tokenizer, signal }: EpisodeContext,
): Promise<{ text: string; shown: Hit[]; draw?: unknown }> {
  const spare = freshPassages ? seen.size : 0;
  const { hits, draw } = await retriever.search({ query, topK: topK + spare, random, signal });
  const fresh = spare > 0 ? hits.filter(({ id }) => !seen.has(id)).slice(0, topK) : hits;
  return { ...information(fresh, observationTokens, tokenizer, query), draw };
}

/** What a search earns on this task. Only an agent's searches are its own doing. */
function searchRewardOf(
  task: SearchTask,
  { mode, searchReward }: SearchSettings,
): "none" | "evidence" | "likelihood" {
  if (mode !== "agent") return "none";
  if (searchReward !== "auto") return searchReward;
  return task.evidence?.length ? "evidence" : "likelihood";
}

/** One continuous reply, in which each search is followed by its passages. Only the policy's text is ever parsed. */
export function searchEnvironment(task: SearchTask, searcher: Searcher, context: SearchContext): Environment {
  const { mode, think, reward } = searcher;
  let roundsLeft = mode === "agent" ? searcher.maxSearches : 0;
  let wellFormed = true;
  let untagged = "";
  let promptDraw: unknown;
  const seen = new Set<string>();
  const searchReward = searchRewardOf(task, searcher);
  const [gold] = searchReward === "likelihood" ? scoringOf(task).answers : [];

  async function show(query: string): ReturnType<typeof search> {
    const found = await search(query, seen, searcher, context);
    for (const { id } of found.shown) seen.add(id);
    context.onShown?.(found.shown, found.text);
    return found;
  }

  return {
    stop: STOP,
    goldAnswer: gold === undefined ? undefined : { lead: answerOpening(think), text: ` ${gold}` },

    async start() {
      const found = mode === "rag" ? await show(task.question) : undefined;
      promptDraw = found?.draw;
      return instructions(task, searcher, found?.text);
    },

    promptDraw: () => promptDraw,

    async step({ text }) {
      const move = readMove(text);
      wellFormed &&= isWellFormed(text, think);
      const answer = move?.kind === "answer" ? move.content : undefined;
      // A reply without its tags earns no reward, but is the answer unless the policy goes on to make a move.
      untagged = move ? "" : untaggedAnswer(text) || untagged;
      // Every turn has a reward and an answer, so an episode that the trainer cuts short has failed like any other.
      const standing = {
        answer: answer ?? untagged,
        rewards: { answer: answerReward(reward, task, { answer, wellFormed }) },
      };
      if (answer !== undefined || roundsLeft-- === 0) return { ...standing, done: true };
      if (!move) return { ...standing, observation: searcher.prompts.reminder };

      const before = evidenceShare(task, seen);
      const { text: passages, shown, draw } = await show(move.content);
      const evidence = evidenceShare(task, seen) - before;
      const info: SearchInfo = { query: move.content, hits: shown.map(({ id, score }) => ({ id, score })) };
      return {
        answer: standing.answer,
        rewards: { ...standing.rewards, ...(searchReward === "evidence" && { evidence }) },
        observation: passages + afterPassages(task, searcher),
        info,
        draw,
      };
    },
  };
}
