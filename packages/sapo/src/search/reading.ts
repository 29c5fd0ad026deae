import { scoringOf } from "@proj/datasets";
import type { EpisodeContext } from "@proj/grpo";
import type { Passage } from "@proj/retrieval";
import {
  afterPassages,
  answerOpening,
  information,
  instructions,
  scriptedAction,
  tidyQuestion,
} from "./protocol.js";
import type { SearchSettings } from "./search-settings.js";
import type { SearchTask } from "./search-task.js";

export interface ReadingCall extends Pick<EpisodeContext, "tokenizer"> {
  task: SearchTask;
  passage: Passage;
}

/** An episode in the pieces that are encoded apart. One-shot RAG and a page have the passage in their prompt, and no `search`. */
export interface Reading {
  prompt: string;
  search?: string;
  lead: string[];
  answer: string;
}

export function reading({ task, passage, tokenizer }: ReadingCall, settings: SearchSettings): Reading {
  const { mode, layout, think, observationTokens } = settings;
  const { text: found } = information(
    [{ ...passage, score: 0 }],
    observationTokens,
    tokenizer,
    task.question,
  );
  const opening = answerOpening(think);
  const answer = ` ${scoringOf(task).answers[0]} </answer>`;
  if (mode !== "agent" || layout === "page")
    return { prompt: instructions(task, settings, found), lead: [opening], answer };
  const search = scriptedAction({ kind: "search", content: tidyQuestion(task.question) }, think);
  return {
    prompt: instructions(task, settings),
    search,
    lead: [found + afterPassages(task, settings), opening],
    answer,
  };
}
