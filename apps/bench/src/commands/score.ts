import {
  type Dataset,
  matchPredictions,
  readChats,
  readDataset,
  readPredictions,
  summarizeScores,
} from "@proj/datasets";
import { sampleConversations } from "@proj/memory-qa";
import type { Context, Report } from "../command.js";
import { JUDGE } from "../settings/groups.js";
import { required } from "../settings/read-settings.js";
import type { Settings } from "../settings/settings.js";
import { scoreTable } from "../terminal/tables.js";

async function readGold({ data, corpus, dateOrder }: Settings): Promise<Dataset> {
  if (data === undefined) return sampleConversations();
  const options = { dateOrder, turns: false };
  return corpus === undefined
    ? readDataset(data, options)
    : readChats(corpus, { ...options, questions: data });
}

export async function run(context: Context): Promise<Report> {
  const { settings } = context;
  const predictions = await readPredictions(required(settings, "predictions"));
  const { questions, missing, ...matched } = matchPredictions(await readGold(settings), predictions);
  // Loaded on use, so that plain scoring never pays for TensorFlow.js.
  const judging =
    JUDGE.some((name) => name in settings) && (await (await import("../chat/judge.js")).openJudge(context));
  const answers = predictions.map(({ prediction }) => prediction);
  const { rows, ...judged } = judging ? await judging(matched.rows, questions, answers) : matched;
  const scores = summarizeScores(rows);
  return {
    json: { ...scores, missing, ...judged },
    text: `${scoreTable(scores)}\nQuestions with no prediction, which are not counted: ${missing}`,
  };
}
