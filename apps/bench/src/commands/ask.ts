import type { Episode } from "@proj/grpo";
import type { Context, Report } from "../command.js";
import { evaluateModel } from "../evaluation.js";
import { InputError } from "../input-error.js";
import { findPipeline } from "../pipelines/pipeline.js";
import { withRun } from "../settings/stored-settings.js";

export async function run(context: Context): Promise<Report> {
  const [name, question = ""] = context.args;
  const pipeline = findPipeline(name);
  if (question.trim() === "")
    throw new InputError("The question is empty. Give it in quotes, as the last argument.");
  const settings = {
    ...pipeline.defaults,
    ...(await withRun(context.settings, ["data", "memories", "maxTokens"])),
  };
  const workload = await pipeline.open(settings);
  const { episodes } = await evaluateModel({ ...context, settings }, workload, [workload.adHoc(question)]);
  const { prompt, turns, answer } = episodes[0] as Episode;
  const steps = turns.map(({ action, observation = "" }) => action + observation).join("");
  return { json: { answer, prompt, turns }, text: `${prompt}${steps.trimEnd()}\n\nAnswer: ${answer}` };
}
