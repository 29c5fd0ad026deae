/** The two searches that the answer agent is given. */
import type { SearchOptions } from "@proj/retrieval";
import type { Memory, RecalledMemory } from "../bank/memory.js";
import type { RecalledQuestion } from "./unanswerable-questions.js";

interface RecallContext extends Pick<SearchOptions, "random" | "signal"> {
  /** Is given the search's `draw`, which the episode keeps. */
  onDraw?: (draw: unknown) => void;
}

type Searched = Pick<RecalledQuestion, "conversationId" | "question" | "withheld">;

/** Finds the memories to show for a question, best first. */
export type Recall = (question: Searched, options?: RecallContext) => Promise<RecalledMemory[]>;

/** Finds memories other than those `shown`, best first, by a query that the policy wrote. */
export type RecallMore = (
  question: Searched,
  search: { query: string; shown: readonly Memory[]; signal?: AbortSignal },
) => Promise<RecalledMemory[]>;

/** Only these fields reach a search, so no label can. */
export function searched({ conversationId, question, withheld }: RecalledQuestion): Searched {
  return { conversationId, question, ...(withheld && { withheld }) };
}
