import type { ScoreRow } from "@proj/datasets";
import { type Episode, type EvaluateOptions, evaluate } from "@proj/grpo";
import type { Context } from "./command.js";
import type { Task, Workload } from "./pipelines/pipeline.js";

export interface Played {
  episodes: Episode[];
  rows: ScoreRow[];
}

/** Plays each prepared task once, greedily, and scores it. */
export async function playTasks(
  { settings, signal }: Context,
  workload: Workload,
  options: Pick<EvaluateOptions<Task>, "policy" | "tasks" | "firstIndex" | "onProgress">,
): Promise<Played> {
  const play: typeof evaluate<Task> = workload.evaluate ?? evaluate;
  const { environment, maxTurns } = workload;
  const episodes = await play({ ...options, environment, maxTokens: settings.maxTokens, maxTurns, signal });
  const rows = await Promise.all(
    options.tasks.map((task, i) => workload.score(task, episodes[i] as Episode)),
  );
  return { episodes, rows };
}
