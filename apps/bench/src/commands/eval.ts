import { mkdir } from "node:fs/promises";
import { dirname, join } from "node:path";
import { explainWriteFailure, writeAtomically } from "@proj/tensor";
import type { Context, Report } from "../command.js";
import { compare, evaluateModel } from "../evaluation.js";
import { InputError } from "../input-error.js";
import { chooseTasks, findPipeline } from "../pipelines/pipeline.js";
import { storedSettings, toMetadata, withRun } from "../settings/stored-settings.js";
import { scoreTable } from "../terminal/tables.js";
import { newFolderName } from "../training.js";

export async function run(given: Context): Promise<Report> {
  const pipeline = findPipeline(given.args[0]);
  const settings = {
    ...pipeline.defaults,
    ...(await withRun(given.settings, ["data", "memories", "maxTokens"])),
  };
  const context = { ...given, settings };
  const { split = "test", run } = settings;
  const trainedWith = run === undefined ? undefined : await storedSettings(run);
  if (settings.compare && !trainedWith && !settings.adapter) {
    throw new InputError("--compare needs a trained model to compare. Add --run or --adapter.");
  }
  const workload = await pipeline.open(settings);
  const tasks = chooseTasks(workload, split, settings);
  if (
    trainedWith?.evalEvery === 0 &&
    !workload.fixedSplit &&
    trainedWith.data === toMetadata(settings).data
  ) {
    given.terminal.warn(
      "This run was trained on the whole of this file, so these questions are not held out.",
    );
  }
  const predictions =
    settings.predictions ?? join(settings.out ?? run ?? newFolderName("eval"), `predictions-${split}.jsonl`);
  await mkdir(dirname(predictions), { recursive: true }).catch((error) =>
    explainWriteFailure(predictions, error),
  );

  const after = await evaluateModel(context, workload, tasks, "Evaluating");
  const lines = tasks.map(({ id, question }, i) => {
    const row = {
      id,
      prediction: after.episodes[i]?.answer,
      question,
      type: after.rows[i]?.type,
      ...after.rows[i]?.scores,
    };
    return `${JSON.stringify(row)}\n`;
  });
  await writeAtomically(predictions, lines.join(""));
  const json = { ...after.summary, split, predictions };
  const written = `The predictions are in ${predictions}.`;
  if (!settings.compare) return { json, text: `${scoreTable(after.summary)}\n${written}` };

  const untrained = { ...settings, model: given.settings.model ?? trainedWith?.model, adapter: undefined };
  const before = await evaluateModel(
    { ...context, settings: untrained },
    workload,
    tasks,
    "Evaluating the untrained model",
  );
  const { change, text } = compare(before, after, pipeline.headline);
  return { json: { ...json, before: before.summary, change }, text: `${text}\n${written}` };
}
