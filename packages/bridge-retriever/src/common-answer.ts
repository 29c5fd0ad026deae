import { holdsAnswer } from "@proj/datasets";
import type { Neighbour } from "@proj/retrieval";
import type { BridgeTask } from "./bridge.js";

/** At this share, about one pool of twelve passages in five holds the answer by chance. */
const COMMON_SHARE = 0.02;
/** In a small corpus, fewer than these may all be about the question. */
const FEWEST_HOLDERS = 3;

/**
 * Whether passages that a search ranks low often hold the answer's words. A reader copies those from any passage, so the
 * likelihood then favours unrelated ones, and a query that follows it forgets what the question was about.
 */
export async function isCommonAnswer(
  { answers = [], choices }: BridgeTask,
  negatives: readonly Pick<Neighbour, "read">[],
): Promise<boolean> {
  if (choices) return false;
  const tooMany = Math.max(FEWEST_HOLDERS, COMMON_SHARE * negatives.length);
  const scored = answers.slice(0, 1);
  let holders = 0;
  for (const { read } of negatives) {
    if (holdsAnswer(scored, (await read()).text) && ++holders >= tooMany) return true;
  }
  return false;
}
