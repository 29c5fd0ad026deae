import { formatQuestion, type QaQuestion, type Question, type ScoreRow } from "@proj/datasets";
import { type Judge, judgeAnswers } from "@proj/memory-qa";
import type { Context } from "../command.js";
import { InputError } from "../input-error.js";
import { inCache, rememberIn } from "../remember.js";
import { chatEndpoint } from "./chat-endpoint.js";

/** As many as LongMemEval's script allows. */
const REPLY_TOKENS = 10;

export interface Judged {
  rows: ScoreRow[];
  judge?: { judged: number; failed: number };
}

async function localJudge(context: Context, name: string): Promise<{ judge: Judge; close(): void }> {
  if (context.settings.judgeModel)
    throw new InputError("--judge-model is for an endpoint, and --judge is no address. Leave it out.");
  const model = await (await import("./local-model.js")).openLocalModel(context, name, REPLY_TOKENS);
  const remember = rememberIn(inCache("judge"));
  return {
    judge: (messages) => remember([model.identity, messages], () => model.reply({ messages })),
    close: model.dispose,
  };
}

/**
 * Opens what `--judge` names, before any slow work can be wasted on a wrong name. The function that it gives, to be called
 * once, adds the score `judge` to the rows whose judgement did not fail.
 */
export async function openJudge(
  context: Context,
): Promise<
  (rows: ScoreRow[], questions: (Question | QaQuestion)[], predictions: string[]) => Promise<Judged>
> {
  const { settings, terminal, signal } = context;
  if (settings.judge === undefined) {
    if (settings.judgeModel ?? settings.judgeScale)
      throw new InputError("--judge-model and --judge-scale need --judge. Add it.");
    return async (rows) => ({ rows });
  }
  const { judge, close } = settings.judge.includes("://")
    ? {
        judge: await chatEndpoint(settings, "judge", { folder: inCache("judge"), temperature: 0 }),
        close() {},
      }
    : await localJudge(context, settings.judge);

  return async (rows, questions, predictions) => {
    const judgements = await judgeAnswers({
      judge,
      scale: settings.judgeScale,
      items: questions.map((question, i) => ({
        question:
          "answers" in question
            ? { ...question, question: formatQuestion(question), answer: question.answers.join(" or ") }
            : question,
        prediction: predictions[i] as string,
      })),
      onProgress: ({ done, total }) => terminal.progress("Judging", done, total),
      signal,
    }).finally(close);
    const failures = judgements.flatMap((judgement) => ("failure" in judgement ? judgement.failure : []));
    if (failures.length > 0) {
      terminal.warn(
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
}
