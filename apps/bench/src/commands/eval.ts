import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { type QaQuestion, type Question, summarizeScores } from "@proj/datasets";
import { explainWriteFailure } from "@proj/tensor";
import { openJudge } from "../chat/judge.js";
import type { Context, Report } from "../command.js";
import { compare, evaluateModel } from "../evaluation.js";
import { InputError } from "../input-error.js";
import { chooseTasks } from "../pipelines/choose-tasks.js";
import { findPipeline, withAgentSettings, withDefaults } from "../pipelines/find-pipeline.js";
import { type Pipeline, type Workload, withWorkload } from "../pipelines/pipeline.js";
import { writePredictions } from "../predictions.js";
import { storedSettings, toMetadata } from "../settings/stored-settings.js";
import { setsTable, summarizeSets } from "../terminal/sets-table.js";
import { scoreTable } from "../terminal/tables.js";
import { newFolderName } from "../training.js";

export async function run(given: Context): Promise<Report> {
  const pipeline = findPipeline(given.args[0], given.settings);
  const context = await withAgentSettings(given, pipeline);
  const { compare, run, adapter } = context.settings;
  if (compare && run === undefined && adapter === undefined) {
    throw new InputError("--compare needs a trained model to compare. Add --run or --adapter.");
  }
  return withWorkload(pipeline.open(context), (workload) =>
    report(context, pipeline, workload, given.settings.model),
  );
}

async function report(
  context: Context,
  pipeline: Pipeline,
  workload: Workload,
  givenModel?: string,
): Promise<Report> {
  const { settings, terminal } = context;
  const { run } = settings;
  const trainedWith = run === undefined ? undefined : await storedSettings(run);
  const trainedOnIt = trainedWith !== undefined && trainedWith.data === toMetadata(settings).data;
  const { split = trainedOnIt ? "test" : (workload.heldOut ?? "test") } = settings;
  const tasks = chooseTasks(workload, split, settings);
  if (trainedOnIt && trainedWith.evalEvery === 0 && !workload.fixedSplit) {
    terminal.warn("This run was trained on the whole of this file, so these questions are not held out.");
  }
  const predictions =
    settings.predictions ?? join(settings.out ?? run ?? newFolderName("eval"), `predictions-${split}.jsonl`);
  await mkdir(dirname(predictions), { recursive: true }).catch((error) =>
    explainWriteFailure(predictions, error),
  );

  const judging = await openJudge(context);
  const played = await evaluateModel(context, workload, tasks, "Evaluating");
  const answers = played.episodes.map(({ answer }) => answer);
  // Before the judge, whose failure must not cost the predictions.
  const hypotheses = await writePredictions(predictions, tasks, answers, played.rows);
  const { rows, judge } = await judging(played.rows, tasks as (Question | QaQuestion)[], answers);
  if (judge) await writePredictions(predictions, tasks, answers, rows);
  const after = { ...played, rows, summary: summarizeScores(rows) };
  const sets = workload.typesAreSets ? summarizeSets(after.summary) : undefined;
  const json = { ...after.summary, ...sets, split, predictions, hypotheses, judge };
  const footer = [
    ...(sets ? [setsTable(after.summary)] : []),
    `That is the split "${split}". The predictions are in ${predictions}.`,
    ...(hypotheses ? [`LongMemEval's own script reads ${hypotheses}.`] : []),
  ].join("\n");
  if (!settings.compare) return { json, text: sets ? footer : `${scoreTable(after.summary)}\n${footer}` };

  const untrained = { ...settings, model: givenModel ?? trainedWith?.model, adapter: undefined };
  const before = await evaluateModel(
    withDefaults(context, pipeline, untrained),
    workload,
    tasks,
    "Evaluating the untrained model",
  );
  const { change, text } = compare(before, after, pipeline.headline);
  return { json: { ...json, before: before.summary, change }, text: `${text}\n${footer}` };
}
