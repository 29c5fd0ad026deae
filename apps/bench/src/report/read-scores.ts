import { readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import { readCellResult, readEvaluationRecord } from "@proj/agents";
import { pick } from "@proj/core";
import { type ScoreRow, summarizeScores } from "@proj/datasets";
import { pairAnswers, readPredictions } from "./read-predictions.js";
import type { Scores } from "./report-data.js";

/** What `eval` writes, but for its copy for LongMemEval's script; and what a study writes for each of its runs. */
const EVALUATION = /^predictions-(?!.*-longmemeval\.)(.+)\.jsonl$|^result-(.+)\.json$/;

export const isEvaluation = (name: string): boolean => EVALUATION.test(name);

function summarize(rows: ScoreRow[]): Pick<Scores, "scorer" | "metrics"> {
  const summary = summarizeScores(rows);
  const types = Object.entries(summary.byType);
  const parts = [["all", summary] as const, ...(types.length > 1 ? types : [])];
  const metrics = Object.fromEntries(
    Object.keys(summary.metrics).map((metric) => [
      metric,
      parts.flatMap(([type, { metrics, intervals }]) => {
        const mean = metrics[metric];
        const having = rows.filter((row) => (type === "all" || row.type === type) && metric in row.scores);
        return mean === undefined ? [] : { type, count: having.length, mean, interval: intervals[metric] };
      }),
    ]),
  );
  return { scorer: summary.scorer, metrics };
}

type EvaluationRecord = NonNullable<Awaited<ReturnType<typeof readEvaluationRecord>>>;

/** For example "step 20, q.csv, a sample of 50". */
function describe({ step, data, questions, limit }: EvaluationRecord): string {
  const sample = limit === undefined ? `all ${questions}` : `a sample of ${questions}`;
  return [step !== undefined && `step ${step}`, data && basename(data), sample].filter(Boolean).join(", ");
}

async function readEvaluation(path: string): Promise<Omit<Scores, "label"> | undefined> {
  const rows = await readPredictions(path);
  if (rows.length === 0) return undefined;
  const stem = path.replace(/(-untrained)?\.jsonl$/, "");
  const record = await readEvaluationRecord(stem);
  const { scorer, metrics } = summarize(rows);
  // A judge's score stands first in a row, and the untrained model has none.
  const metric = record?.headline ?? Object.keys(metrics).find((name) => name !== "judge") ?? "";
  const scores = {
    about: record && describe(record),
    scorer,
    metrics: { ...pick(metrics, [metric]), ...metrics },
  };
  const untrained = `${stem}-untrained.jsonl`;
  if (path === untrained) return scores;
  const paired = pairAnswers(rows, await readPredictions(untrained), metric);
  return {
    ...scores,
    tested: { ...paired, step: record?.step, data: record?.data && basename(record.data) },
  };
}

async function readResult(path: string): Promise<Omit<Scores, "label"> | undefined> {
  const { rows } = await readCellResult(path);
  return rows.length > 0 ? summarize(rows) : undefined;
}

/** The evaluations in a folder. An untrained model's comes just before the trained one's. */
export async function readScores(folder: string): Promise<Scores[]> {
  const all: Scores[] = [];
  for (const name of (await readdir(folder)).sort()) {
    const [, predicted, tested = predicted] = EVALUATION.exec(name) ?? [];
    if (tested === undefined) continue;
    const scores = await (predicted ? readEvaluation : readResult)(join(folder, name));
    if (scores) all.push({ label: tested.replace(/-untrained$/, ", untrained"), ...scores });
  }
  return all;
}
