import type { Dataset } from "./dataset.js";
import { InputError } from "./input-error.js";
import type { Prediction } from "./read-predictions.js";
import { scoreLocomo } from "./score-locomo.js";
import { type ScoreSummary, summarizeScores } from "./summarize-scores.js";

/** Scores the questions that have a prediction, an empty one too. `missing` counts those that have none. */
export function scorePredictions(
  dataset: Dataset,
  predictions: readonly Prediction[],
): ScoreSummary & { missing: number } {
  const questions = dataset.conversations.flatMap((conversation) => conversation.questions);
  const questionById = new Map(questions.map((question) => [question.id, question]));
  const scored = new Set<string>();
  const rows = predictions.map(({ id, prediction }) => {
    const question = questionById.get(id);
    if (!question) {
      throw new InputError(
        `The prediction for "${id}" matches no question in the data. Check that both files belong together; ` +
          `an id is the sample id and the question's place from 0, like "${questions[0]?.id ?? "conv-26:0"}".`,
      );
    }
    if (scored.has(id)) throw new InputError(`"${id}" has two predictions. Keep one for each question.`);
    scored.add(id);
    return { type: question.type, scores: scoreLocomo(question, prediction) };
  });
  return { ...summarizeScores(rows), missing: questions.length - rows.length };
}
