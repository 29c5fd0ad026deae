import type { Rollouts } from "@proj/grpo";
import type { Draw, Query } from "./trainable-retriever.js";

/** A query at one point of one task. Episodes that agree up to there share it, and its pool is read once. */
export interface Search<Task> extends Query {
  task: Task;
  /** A rollout's tokens up to the result. A search whose result stands in a prompt has none. */
  history?: readonly number[];
  /**
   * For each episode that made this search, the places in the pool that it drew, and its advantage. A step with no
   * rollouts has one entry, which drew nothing.
   */
  draws: { drawn: readonly number[]; advantage: number }[];
}

function isDraw(value: unknown): value is Draw {
  return Array.isArray((value as Draw | undefined)?.drawn) && typeof (value as Draw).query === "string";
}

export function searchesIn<Task>({ groups, advantages }: Rollouts, tasks: readonly Task[]): Search<Task>[] {
  const searches = new Map<string, Search<Task>>();
  for (const [g, { place, episodes }] of groups.entries()) {
    for (const [e, { tokens, turns }] of episodes.entries()) {
      const note = (draw: unknown, history?: number[]): void => {
        if (!isDraw(draw)) return;
        const { drawn, ...query } = draw;
        const key = JSON.stringify([place, query, history]);
        const search = searches.get(key) ?? { ...query, task: tasks[place] as Task, history, draws: [] };
        searches.set(key, search);
        search.draws.push({ drawn, advantage: advantages[g]?.[e] as number });
      };
      note(turns[0]?.promptDraw);
      for (const { draw, drawnAt } of turns) note(draw, drawnAt ? tokens.slice(0, drawnAt) : undefined);
    }
  }
  return [...searches.values()];
}
