import { scoreAnswer, type Turn } from "@proj/datasets";
import type { Memory } from "../bank/memory.js";
import type { Operation } from "./operation.js";

const GREETING = /^(hi|hello|hey|thanks|bye|ok|okay)\b/i;
export const RETRACTION = /\b(forget|no longer|not true)\b/i;
/** The word F1 from which a turn is taken to restate a memory. */
const SAME_FACT = 0.6;

/**
 * A rule of thumb for the warm start. No data set says which operation is right, so it goes by the words alone: it
 * misses a change that is worded anew, and overwrites a different fact that is worded alike. That is left for RL.
 */
export function scriptedOperation({ speaker, text }: Turn, shown: readonly Memory[]): Operation {
  if (GREETING.test(text) && text.split(/\s+/).length < 10) return { kind: "nothing" };
  const place = shown.findIndex((memory) => memory.speaker === speaker);
  const closest = shown[place];
  if (!closest) return { kind: "add" };
  if (RETRACTION.test(text)) return { kind: "delete", place };
  return scoreAnswer([closest.text], text).f1 >= SAME_FACT ? { kind: "update", place } : { kind: "add" };
}
