/**
 * A reply often copies from its prompt. So the tokens that followed the same two before are guessed, and computed in one pass
 * with the newest. Each is then drawn as it would have been anyway, and the draft is followed for as long as the draws agree.
 */
import type { TokenTree } from "../tree/token-tree.js";
import { type Job, uniformAhead } from "./job.js";

export const LONGEST_DRAFT = 4;

/** What came after the last earlier place of the newest two tokens: [1, 2, 3, 4, 1, 2] gives [3, 4, 1, 2]. */
export function draftAfter(tokens: readonly number[]): number[] {
  const [first, second] = tokens.slice(-2);
  const end = tokens.findLastIndex(
    (token, i) => i < tokens.length - 1 && token === second && tokens[i - 1] === first,
  );
  return end < 0 ? [] : tokens.slice(end + 1, end + 1 + LONGEST_DRAFT);
}

/** Adds a draft to the tree, and gives for each of its tokens the job as it would stand there. */
export function guessesFor(job: Job, tree: TokenTree): Job[] {
  // What these allow or favour depends on the tokens that were really drawn.
  if (job.constraint || job.penalties) return [];
  const draft = draftAfter([...job.context, ...job.sampled.map(({ token }) => token)]);
  let { slot } = job;
  return draft.slice(0, job.maxTokens - job.sampled.length - 1).map((token, i) => {
    slot = tree.add(slot, token);
    return { ...job, slot, sampled: [], uniform: uniformAhead(job, i) };
  });
}
