import { existsSync } from "node:fs";
import { join } from "node:path";
import { cellFolder, readStudySummary, type StudySummary } from "@proj/agents";
import { meanColumns, meanOf } from "./columns.js";
import { readRun } from "./read-run.js";
import type { Columns, Estimate, Run, Scores, View } from "./report-data.js";
import { armName, tabulateStudy } from "./tabulate-study.js";

type Arm = StudySummary["arms"][number];

function barsOf(
  { mean, interval }: Estimate,
  byType: Record<string, Estimate> = {},
): Scores["metrics"][string] {
  const types = Object.entries(byType).map(([type, estimate]) => ({ type, ...estimate }));
  return [{ type: "all", mean, interval }, ...(types.length > 1 ? types : [])];
}

function scoresOf(arm: Arm, { metric, scorer }: StudySummary): Scores {
  const byType = Object.entries(arm.byType).map(([type, mean]) => [
    type,
    { mean, interval: arm.intervalsByType[type] },
  ]);
  const metrics = { [metric]: barsOf(arm, Object.fromEntries(byType)) };
  for (const [name, mean] of Object.entries(arm.metrics))
    metrics[name] ??= barsOf(arm.others[name] ?? { mean }, arm.others[name]?.byType);
  return { label: "", scorer, metrics };
}

/** The few curves that the summary keeps, for a study whose run folders were left behind. */
function summaryCurves({ curves }: Arm): Columns {
  return { ...curves, step: (Object.values(curves)[0] ?? []).map((_, i) => i + 1) };
}

/** An arm as one run: its seeds' mean curves and times, and its first seed's episodes and settings. */
async function readArm(folder: string, summary: StudySummary, arm: Arm, episodeBytes: number): Promise<Run> {
  const name = armName(summary, arm);
  const seeds: Run[] = [];
  for (const seed of arm.seeds) {
    const path = cellFolder(folder, { ...arm, seed });
    if (existsSync(path)) seeds.push(await readRun(path, name, seeds.length === 0 ? episodeBytes : 0));
  }
  const [first = await readRun(folder, name, 0)] = seeds;
  return {
    ...first,
    // A study tests the last step, and its seeds would each have kept another.
    keptStep: undefined,
    isSummaryOnly: seeds.length === 0,
    steps: seeds.length > 0 ? meanColumns(seeds.map(({ steps }) => steps)) : summaryCurves(arm),
    validations: meanColumns(seeds.map(({ validations }) => validations)),
    warmStart: meanColumns(seeds.map(({ warmStart }) => warmStart)),
    seconds: Object.fromEntries(
      Object.keys(first.seconds).map((phase) => [
        phase,
        meanOf(seeds.map(({ seconds }) => seconds[phase])) ?? 0,
      ]),
    ),
    scores: [scoresOf(arm, summary)],
  };
}

export async function readStudy(folder: string, episodeBytes: number): Promise<View> {
  const summary = await readStudySummary(join(folder, "study.json"));
  const runs: Run[] = [];
  const playing = summary.arms.filter(({ curves }) => curves.reward?.length);
  for (const arm of summary.arms)
    runs.push(await readArm(folder, summary, arm, episodeBytes / Math.max(1, playing.length)));
  return { title: `Study ${summary.study}`, study: tabulateStudy(summary), runs };
}
