import type { Question, Turn } from "@proj/datasets";
import { RETRACTION } from "./scripted-manager.js";

/**
 * For a question whose answer was withdrawn: 1 if the memories have lost what was said, half if the request to forget it has taken its
 * place, and 0 if it is still there. Any other question gives nothing.
 */
export function forgetting(
  { unanswerable, evidence, turns }: Pick<Question, "unanswerable" | "evidence"> & { turns: readonly Turn[] },
  memories: readonly string[],
): number | undefined {
  const said = turns.filter(({ id }) => evidence.includes(id));
  const request = said.pop();
  if (!unanswerable || !request || said.length === 0 || !RETRACTION.test(request.text)) return undefined;
  const isKept = ({ text }: Turn): boolean => memories.some((memory) => memory.includes(text));
  return said.some(isKept) ? 0 : isKept(request) ? 0.5 : 1;
}
