import type { Environment, Observation } from "@proj/grpo";
import { answerReward } from "./answer-reward.js";
import type { Findings, Found } from "./findings.js";
import {
  afterPassages,
  element,
  instructions,
  isWellFormed,
  readMove,
  STOP,
  untaggedAnswer,
} from "./protocol.js";
import { opensWithSearch, type SearchSettings } from "./search-settings.js";
import { heldAnswer, progress, type SearchTask } from "./search-task.js";

/** The `info` of a turn that searched. */
export interface SearchInfo {
  query: string;
  /** Those that the policy saw, whole or in part. */
  hits: { id: string; score: number }[];
}

/** In the page layout and in RAG, the first turn's `info` also tells of the search for the question. */
export type TurnInfo = Partial<SearchInfo> & { opening?: SearchInfo };

/**
 * A search earns this while evidence is still missing, even if it finds none, or the policy would give up searching
 * before it had learned how. A needless search loses as much, since extra passages make a small model read worse.
 */
const SEARCH_ATTEMPT_REWARD = 0.25;

function infoOf(query: string, { shown }: Found): SearchInfo {
  return { query, hits: shown.map(({ id, score }) => ({ id, score })) };
}

/** Searches and then an answer. Only the policy's text is ever parsed. */
export function searchEnvironment(
  task: SearchTask,
  settings: SearchSettings,
  findings: Findings,
): Environment {
  const { mode, layout, think, reward, prompts } = settings;
  const searchReward = mode === "agent" ? settings.searchReward : "none";
  let roundsLeft = mode === "agent" ? settings.maxSearches - Number(opensWithSearch(settings)) : 0;
  let turns = 0;
  let wellFormed = true;
  let untagged = "";
  let opening: Found | undefined;

  function page(): string {
    const isLast = mode === "agent" && roundsLeft === 0;
    return instructions(task, settings, findings.block + (isLast ? `${prompts.lastPage}\n` : ""));
  }

  async function search(
    query: string,
  ): Promise<{ found: Found; observation: Observation; earned?: { evidence: number } }> {
    const before = searchReward === "evidence" ? progress(task, findings) : undefined;
    const found = await findings.search(query);
    const observation = layout === "page" ? { prompt: page() } : found.text + afterPassages(task, settings);
    if (before === undefined) return { found, observation };
    const evidence =
      before === 1 ? -SEARCH_ATTEMPT_REWARD : SEARCH_ATTEMPT_REWARD + progress(task, findings) - before;
    return { found, observation, earned: { evidence } };
  }

  return {
    stop: STOP,

    async start() {
      if (!opensWithSearch(settings)) return instructions(task, settings);
      opening = await findings.search(task.question);
      return page();
    },

    promptDraw: () => opening?.draw,

    rightAction() {
      // A policy that has stopped searching would never find out what a search earns. The query stays its own.
      if (roundsLeft > 0 && !think && searchReward === "evidence" && progress(task, findings) < 1)
        return { opening: "<search>" };
      // The answer is guided only once no search is left. Guided earlier, the policy would learn never to search.
      const content =
        roundsLeft > 0 || think || findings.ids.size === 0 ? undefined : heldAnswer(task, findings);
      return content && element({ kind: "answer", content });
    },

    async step({ text }) {
      const move = readMove(text);
      wellFormed &&= isWellFormed(text, think);
      const answer = move?.kind === "answer" ? move.content : undefined;
      // A reply without its tags earns no reward, but is the answer unless the policy goes on to make a move.
      untagged = move ? "" : untaggedAnswer(text) || untagged;
      const info: TurnInfo | undefined =
        turns++ === 0 && opening ? { opening: infoOf(task.question, opening) } : undefined;
      // Every turn has a reward and an answer, so an episode that the trainer cuts short has failed like any other.
      const standing = {
        answer: answer ?? untagged,
        rewards: { answer: answerReward(reward, task, { answer, wellFormed }) },
        info,
      };
      if (answer !== undefined) return { ...standing, done: true };
      if (roundsLeft-- === 0) {
        // A search past the limit is penalised, or it would cost no more than a wrong answer.
        const wasted = searchReward === "evidence" && move ? { evidence: -SEARCH_ATTEMPT_REWARD } : {};
        return { ...standing, rewards: { ...standing.rewards, ...wasted }, done: true };
      }
      if (!move) return { ...standing, observation: prompts.reminder };

      const { found, observation, earned } = await search(move.content);
      return {
        answer: standing.answer,
        rewards: { ...standing.rewards, ...earned },
        observation,
        info: { ...info, ...infoOf(move.content, found) },
        draw: found.draw,
      };
    },
  };
}
