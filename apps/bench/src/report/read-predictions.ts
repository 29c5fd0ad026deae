import { changeInterval, mean } from "@proj/core";
import type { ScoreRow } from "@proj/datasets";
import { z } from "zod";
import { readWholeLog } from "./read-log.js";
import type { Tested } from "./report-data.js";

/** The most source text that the page keeps: for a whole evaluation, and for one source. */
const [SOURCE_BYTES, LONGEST_SOURCE] = [3e6, 600];

const asText = z
  .unknown()
  .optional()
  .transform((value = "") => (typeof value === "string" ? value : JSON.stringify(value)));
const schema = z.looseObject({
  id: asText,
  question: asText,
  prediction: asText,
  type: z.string().default("untyped"),
  scorer: z.string().optional(),
  gold: z.array(z.string()).default([]),
  sources: z.array(z.object({ id: z.string(), text: z.string() })).default([]),
});

export type Prediction = ScoreRow &
  Pick<z.output<typeof schema>, "id" | "question" | "prediction" | "gold" | "sources">;

export async function readPredictions(path: string): Promise<Prediction[]> {
  const rows = await readWholeLog(path, schema);
  return rows.map(({ id, question, prediction, type, scorer, gold, sources, ...rest }) => ({
    ...{ id, question, prediction, type, scorer, gold, sources },
    scores: Object.fromEntries(
      Object.entries(rest).filter((entry): entry is [string, number] => typeof entry[1] === "number"),
    ),
  }));
}

/** The trained model's answers, each beside the untrained one's, if that was asked the same questions. */
export function pairAnswers(
  after: Prediction[],
  untrained: Prediction[],
  metric: string,
): Omit<Tested, "step" | "data"> {
  const isPaired = untrained.length === after.length && after.every(({ id }, i) => untrained[i]?.id === id);
  const sourceCount = after.reduce((count, { sources }) => count + sources.length, 0);
  const longest = Math.min(LONGEST_SOURCE, Math.floor(SOURCE_BYTES / sourceCount));
  const answers = after.map(({ question, type, gold, prediction, scores, sources }, i) => {
    const was = isPaired ? untrained[i] : undefined;
    return {
      ...{ question, type, gold, answer: prediction, score: scores[metric] },
      before: was && { answer: was.prediction, score: was.scores[metric] },
      sources: sources.map(({ id, text }) => ({
        id,
        text: text.length > longest ? `${text.slice(0, longest)}…` : text,
      })),
    };
  });
  const pairs = answers.flatMap(({ before, score }) =>
    before?.score === undefined || score === undefined ? [] : { was: before.score, is: score },
  );
  if (pairs.length === 0) return { metric, answers };
  const [was, is] = [pairs.map((pair) => pair.was), pairs.map((pair) => pair.is)];
  return { metric, answers, before: mean(was), change: changeInterval([was], [is]) };
}
