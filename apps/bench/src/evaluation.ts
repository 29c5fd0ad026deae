import { meanInterval, type ScoreRow, type ScoreSummary, summarizeScores } from "@proj/datasets";
import { type Episode, evaluate } from "@proj/grpo";
import type { Context } from "./command.js";
import { openPolicy } from "./open-policy.js";
import type { Task, Workload } from "./pipelines/pipeline.js";
import { byTypeAndAll, table, withInterval } from "./terminal/tables.js";

export interface Evaluation {
  episodes: Episode[];
  rows: ScoreRow[];
  summary: ScoreSummary;
}

export function answersOf({ episodes }: Evaluation): string[] {
  return episodes.map(({ answer }) => answer);
}

/** Loads the model that the settings name, and plays each task once, greedily. */
export async function evaluateModel(
  context: Context,
  workload: Workload,
  tasks: Task[],
  label?: string,
): Promise<Evaluation> {
  const { settings, terminal, signal } = context;
  await workload.prepare?.(tasks);
  const policy = await openPolicy(context, { train: "nothing", precision: "fastest" });
  const show = (done: number) => label && terminal.progress(label, done, tasks.length);
  show(0);
  const play: typeof evaluate<Task> = workload.evaluate ?? evaluate;
  const episodes = await play({
    policy,
    tasks,
    environment: workload.environment,
    maxTokens: settings.maxTokens,
    maxTurns: workload.maxTurns,
    signal,
    onProgress: ({ done }) => show(done),
  }).finally(() => policy.dispose());
  const rows = await Promise.all(tasks.map((task, i) => workload.score(task, episodes[i] as Episode)));
  return { episodes, rows, summary: summarizeScores(rows) };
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
