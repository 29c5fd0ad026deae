import { join } from "node:path";
import type { Context, Report } from "../command.js";
import { answersOf, compare, evaluateModel } from "../evaluation.js";
import { chooseTasks } from "../pipelines/choose-tasks.js";
import { withDefaults } from "../pipelines/find-pipeline.js";
import { memoryQa } from "../pipelines/memory-qa.js";
import { writePredictions } from "../predictions.js";
import { leaveReport } from "../report/write-report.js";
import { withRun } from "../settings/stored-settings.js";
import { newFolderName, trainModel } from "../training.js";

export async function run(given: Context): Promise<Report> {
  // About as many steps as each model takes to learn the sample.
  const steps = given.settings.model === "tiny" ? 72 : 24;
  const context = withDefaults(given, memoryQa, { steps, evalEvery: 12, ...given.settings });
  const { settings } = context;
  const { out = newFolderName("quickstart") } = settings;
  const workload = await memoryQa.open(context);
  const tasks = chooseTasks(workload, "test", settings);

  const before = await evaluateModel(context, workload, tasks, "Evaluating before training");
  const { saved, aborted, step } = await trainModel(context, workload, out);
  if (aborted) {
    return {
      json: { out, aborted },
      text: `Stopped and saved at step ${step}. To go on: train memory-qa --out ${out} --resume`,
      exitCode: 1,
    };
  }
  const trained = await withRun({ ...settings, adapter: undefined, run: out });
  const after = await evaluateModel(
    { ...context, settings: trained },
    workload,
    tasks,
    "Evaluating after training",
  );

  await writePredictions(
    join(out, "predictions-test-untrained.jsonl"),
    tasks,
    answersOf(before),
    before.rows,
  );
  await writePredictions(join(out, "predictions-test.jsonl"), tasks, answersOf(after), after.rows);
  const report = await leaveReport(context.terminal, out);

  const { change, text } = compare(before, after, memoryQa.headline);
  const [example] = tasks;
  return {
    json: { out, saved, report, before: before.summary, after: after.summary, change },
    text: [
      "On questions about conversations that training never saw:",
      text,
      `${example?.question}\n  before: ${before.episodes[0]?.answer}\n  after:  ${after.episodes[0]?.answer}`,
      ...(report ? [`Open ${report} for the curves, the scores and every episode.`] : []),
      `The weights are in ${saved}. Try: npm run bench -- ask memory-qa --run ${out} ${JSON.stringify(example?.question)}`,
    ].join("\n"),
  };
}
