import type { Attempt } from "./attempt.js";

export type ChainReward = "skill" | "outcome" | "chain";

/** A task of a chain, as the rewards see it. */
export type Link = { taskId: string } & Pick<Attempt, "success" | "noCode" | "used">;

/**
 * What each task of a chain gets on top of its outcome r. For two tasks, with u = 1 if the second used a skill of the first:
 *
 *   skill     R1 = r1 + [r1 = 1][r2 = 1] u      R2 = r2 + [r2 = 1] u
 *   chain     Rk = rk + [r1 = 1][r2 = 1]
 *   outcome   Rk = rk
 *
 * In a longer chain, a solved task gets 1 for using any earlier skill, and 1 if a later solved task used one of its own.
 * The penalty for a reply with no code stands alone, so such a task never counts as solved.
 */
export function chainBonuses(links: readonly Link[], reward: ChainReward): number[] {
  const solved = ({ success, noCode }: Link): boolean => success && !noCode;
  return links.map((link, k) => {
    if (reward === "outcome" || !solved(link)) return 0;
    if (reward === "chain") return Number(links.every(solved));
    const reused = links
      .slice(k + 1)
      .some((later) => solved(later) && later.used.some(({ taskId }) => taskId === link.taskId));
    return Number(link.used.length > 0) + Number(reused);
  });
}
