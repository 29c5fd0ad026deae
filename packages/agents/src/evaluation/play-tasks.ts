import type { Passage } from "@proj/core";
import type { ScoreRow } from "@proj/datasets";
import { type Episode, type EvaluateOptions, evaluate } from "@proj/grpo";
import type { Context } from "../context/context.js";
import type { OpenAgent } from "../definition/open-agent.js";
import type { Task } from "../definition/tasks.js";
import { withFrozenPolicy } from "../models/open-policy.js";

export interface PlayedRow extends ScoreRow {
  sources?: Passage[];
}

export interface Played {
  episodes: Episode[];
  rows: PlayedRow[];
}

/** Plays each task once with the model that the agent's options name, and scores it. `label` names its progress. */
export type Player = (agent: OpenAgent, tasks: Task[], context: Context, label: string) => Promise<Played>;

/** Plays each prepared task once, greedily, and scores it. A score that names no scorer is the agent's own. */
export async function playTasks(
  { definition, options: { maxTokens, timeout }, workload }: OpenAgent,
  call: Pick<
    EvaluateOptions<Task>,
    "policy" | "tasks" | "firstIndex" | "onProgress" | "onWarning" | "signal"
  >,
): Promise<Played> {
  const play: typeof evaluate<Task> = workload.evaluate ?? evaluate;
  const { environment: open, maxTurns } = workload;
  const sources = new Map<Task, Passage[]>();
  const environment: typeof open =
    open &&
    ((task, context) =>
      open(task, {
        ...context,
        onShown(shown) {
          sources.set(task, [...(sources.get(task) ?? []), ...shown.map(({ id, text }) => ({ id, text }))]);
        },
      }));
  const episodes = await play({ ...call, environment, maxTokens, maxTurns, timeout });
  const rows = await Promise.all(call.tasks.map((task, i) => workload.score(task, episodes[i] as Episode)));
  return {
    episodes,
    rows: rows.map((row, i) => ({
      ...row,
      scorer: row.scorer ?? definition.name,
      sources: sources.get(call.tasks[i] as Task),
    })),
  };
}

export const playHere: Player = async (agent, tasks, context, label) => {
  await agent.workload.prepare?.(tasks);
  const onProgress = ({ done }: { done: number }): void => context.progress(label, done, tasks.length);
  return withFrozenPolicy(agent.options, context, (policy) => {
    onProgress({ done: 0 });
    return playTasks(agent, { policy, tasks, onProgress, onWarning: context.warn, signal: context.signal });
  });
};
