import { readDataset, readPredictions, scorePredictions } from "@proj/datasets";
import { sampleConversations } from "@proj/memory-qa";
import type { Context, Report } from "../command.js";
import { required } from "../settings/read-settings.js";
import { scoreTable } from "../terminal/tables.js";

export async function run({ settings }: Context): Promise<Report> {
  const path = required(settings, "predictions");
  const dataset = settings.data === undefined ? sampleConversations() : await readDataset(settings.data);
  const scores = scorePredictions(dataset, await readPredictions(path));
  return {
    json: scores,
    text: `${scoreTable(scores)}\nQuestions with no prediction, which are not counted: ${scores.missing}`,
  };
}
