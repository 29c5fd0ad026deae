import { meanInterval, type ScoreSummary, summarizeScores } from "@proj/datasets";
import { type Context, isOnCluster } from "./command.js";
import { openFrozenPolicy } from "./open-policy.js";
import type { Task, Workload } from "./pipelines/pipeline.js";
import { type Played, playTasks } from "./play-tasks.js";
import { byTypeAndAll, table, withInterval } from "./terminal/tables.js";

export interface Evaluation extends Played {
  summary: ScoreSummary;
}

export function answersOf({ episodes }: Evaluation): string[] {
  return episodes.map(({ answer }) => answer);
}

async function playHere(
  context: Context,
  workload: Workload,
  tasks: Task[],
  show: (done: number) => void,
): Promise<Played> {
  await workload.prepare?.(tasks);
  const policy = await openFrozenPolicy(context);
  show(0);
  return playTasks(context, workload, { policy, tasks, onProgress: ({ done }) => show(done) }).finally(() =>
    policy.dispose(),
  );
}

/** Loads the model that the settings name, and plays each task once, greedily. */
export async function evaluateModel(
  context: Context,
  workload: Workload,
  tasks: Task[],
  label?: string,
): Promise<Evaluation> {
  const show = (done: number) => label && context.terminal.progress(label, done, tasks.length);
  const played = await (isOnCluster(context)
    ? (await import("./cluster/eval-jobs.js")).playOn(context, workload, tasks, show)
    : playHere(context, workload, tasks, show));
  return { ...played, summary: summarizeScores(played.rows) };
}

/** Two evaluations of the same tasks, with the interval of their paired difference. */
export function compare(
  before: Evaluation,
  after: Evaluation,
  metric: string,
): { change: ReturnType<typeof meanInterval>; text: string } {
  const changesIn = (type: string): number[] =>
    after.rows.flatMap((row, i) =>
      (type === "all" || row.type === type) && metric in row.scores
        ? (row.scores[metric] as number) - (before.rows[i]?.scores[metric] as number)
        : [],
    );
  const earlier = new Map(byTypeAndAll(before.summary));
  const having = byTypeAndAll(after.summary).filter(([, { metrics }]) => metric in metrics);
  const rows = having.map(([type, { metrics }]) => {
    const { mean, interval } = meanInterval(changesIn(type));
    return [
      type,
      changesIn(type).length,
      withInterval(earlier.get(type)?.metrics[metric] as number),
      withInterval(metrics[metric] as number),
      withInterval(mean, interval),
    ];
  });
  return {
    change: meanInterval(changesIn("all")),
    text: table(rows, ["type", "questions", `${metric} before`, `${metric} after`, "change (95% interval)"]),
  };
}
