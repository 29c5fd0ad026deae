import { InputError, inCache, type OptionValues, option, rememberIn } from "@proj/core";
import { formatQuestion, type QaQuestion, type Question, type ScoreRow, scoringOf } from "@proj/datasets";
import { type Judge, judgeAnswers } from "@proj/memory-qa";
import type { Context } from "../context/context.js";
import { isAddress } from "../context/values.js";
import { chatEndpoint } from "../models/chat-endpoint.js";
import { checkJudgeModel, judgeModelOption } from "../models/judge-model.js";
import type { ModelOptions } from "../models/open-policy.js";

export const judgeOptions = {
  judge: option.text
    .optional()
    .describe("a model, or an OpenAI-compatible address whose key is OPENAI_API_KEY, that judges answers"),
  judgeModel: judgeModelOption,
  judgeScale: option
    .choice("correct", "rating", "reasoning")
    .optional()
    .describe(
      "correct, the default, is 0 or 1; rating for the answer and reasoning for the steps are from 1 to 5",
    ),
};

type JudgeOptions = OptionValues<typeof judgeOptions> &
  Pick<ModelOptions, "weights" | "precision"> & { timeout?: number };

/** As many as LongMemEval's script allows. */
const REPLY_TOKENS = 10;

export interface Judged {
  rows: ScoreRow[];
  judge?: { judged: number; failed: number };
}

/** Adds the score `judge` to the rows whose judgement did not fail. */
export type Judging = (
  rows: ScoreRow[],
  questions: (Question | QaQuestion)[],
  predictions: string[],
) => Promise<Judged>;

async function openJudge(
  name: string,
  { judgeModel: model, weights, precision, timeout }: JudgeOptions,
  context: Context,
): Promise<{ judge: Judge; close?(): Promise<void> }> {
  const folder = inCache("judge");
  if (isAddress(name)) {
    const endpoint = { address: name, model, folder, temperature: 0, timeout, onWait: context.warn };
    return { judge: chatEndpoint({ role: "judge", ...endpoint }) };
  }
  // Loaded on use, so that scoring without a local judge never pays for TensorFlow.js.
  const { openFrozenModel } = await import("../models/frozen-model.js");
  const local = await openFrozenModel({ model: name, weights, precision, maxTokens: REPLY_TOKENS }, context);
  const remember = rememberIn(folder);
  return {
    judge: (messages) => remember([local.identity, messages], () => local.reply({ messages }, context)),
    close: local.close,
  };
}

/** Opens the judge, if one is named, before `use` can waste slow work on a wrong name. */
export async function withJudge<Result>(
  options: JudgeOptions,
  context: Context,
  use: (judging: Judging) => Promise<Result>,
): Promise<Result> {
  if (options.judge === undefined) {
    if (options.judgeModel ?? options.judgeScale)
      throw new InputError("`judgeModel` and `judgeScale` need `judge`. Add it.");
    return use(async (rows) => ({ rows }));
  }
  checkJudgeModel(options);
  const { judge, close } = await openJudge(options.judge, options, context);

  const judging: Judging = async (rows, questions, predictions) => {
    const judgements = await judgeAnswers({
      judge,
      scale: options.judgeScale,
      items: questions.map((question, i) => ({
        question: {
          ...question,
          question: formatQuestion(question),
          answer: scoringOf(question).answers.join(" or "),
        },
        prediction: predictions[i] as string,
      })),
      onProgress: ({ done, total }) => context.progress("Judging", done, total),
      signal: context.signal,
    });
    const failures = judgements.flatMap((judgement) => ("failure" in judgement ? judgement.failure : []));
    if (failures.length > 0) {
      context.warn(
        `${failures.length} of ${rows.length} judgements failed, and are left out of the judge's mean. The first: ${failures[0]}`,
      );
    }
    return {
      rows: rows.map((row, i) => {
        const judgement = judgements[i];
        return judgement && "score" in judgement
          ? { ...row, scores: { judge: judgement.score, ...row.scores } }
          : row;
      }),
      judge: { judged: rows.length - failures.length, failed: failures.length },
    };
  };
  return use(judging).finally(close);
}
