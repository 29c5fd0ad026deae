import type { Episode } from "@proj/grpo";
import type { Context, Report } from "../command.js";
import { evaluateModel } from "../evaluation.js";
import { InputError } from "../input-error.js";
import { findPipeline, withAgentSettings } from "../pipelines/find-pipeline.js";
import { withWorkload } from "../pipelines/pipeline.js";

/** None where the text already begins the reply. */
function replyLabel(text: string): string {
  return /\nassistant: .*$/.test(text) ? "" : "\nassistant: ";
}

export async function run(given: Context): Promise<Report> {
  const [name, question = ""] = given.args;
  const pipeline = findPipeline(name, given.settings);
  if (question.trim() === "")
    throw new InputError("The question is empty. Give it in quotes, as the last argument.");
  const context = await withAgentSettings(given, pipeline);
  const { episodes } = await withWorkload(pipeline.open(context, "ask"), (workload) =>
    evaluateModel(context, workload, [workload.adHoc(question)]),
  );
  const { prompt, turns, answer } = episodes[0] as Episode;
  const steps = turns
    .map(({ action, observation = "" }) =>
      observation.startsWith("user: ")
        ? `${action}\n${observation}${replyLabel(observation)}`
        : action + observation,
    )
    .join("");
  return {
    json: { answer, prompt, turns },
    text: `${prompt}${replyLabel(prompt)}${steps.trimEnd()}\n\nAnswer: ${answer}`,
  };
}
