import type { Dataset } from "./dataset.js";
import { InputError } from "./input-error.js";
import type { Prediction } from "./read-predictions.js";
import { scoreAnswer } from "./score-answer.js";
import { scoreLocomo } from "./score-locomo.js";
import { type ScoreRow, type ScoreSummary, summarizeScores } from "./summarize-scores.js";

/** Scores the questions that have a prediction, an empty one too. `missing` counts those that have none. */
export function scorePredictions(
  dataset: Dataset,
  predictions: readonly Prediction[],
): ScoreSummary & { missing: number } {
  const scorers = scorersById(dataset);
  const scored = new Set<string>();
  const rows = predictions.map(({ id, prediction }) => {
    const score = scorers.get(id);
    if (!score) {
      const [example = "conv-26:0"] = scorers.keys();
      const rule =
        dataset.format === "locomo" ? "the sample id and the question's place from 0" : "the question's own";
      throw new InputError(
        `The prediction for "${id}" matches no question in the data. Check that both files belong together; ` +
          `an id is ${rule}, like "${example}".`,
      );
    }
    if (scored.has(id)) throw new InputError(`"${id}" has two predictions. Keep one for each question.`);
    scored.add(id);
    return score(prediction);
  });
  return { ...summarizeScores(rows), missing: scorers.size - rows.length };
}

function scorersById(dataset: Dataset): Map<string, (prediction: string) => ScoreRow> {
  if (dataset.format === "locomo") {
    return new Map(
      dataset.conversations
        .flatMap(({ questions }) => questions)
        .map((question) => [
          question.id,
          (text) => ({ type: question.type, scores: scoreLocomo(question, text) }),
        ]),
    );
  }
  return new Map(
    dataset.questions.map(({ id, type, answers }) => [
      id,
      (text) => {
        if (answers.length > 0) return { type, scores: scoreAnswer(answers, text) };
        throw new InputError(
          `"${id}" has no gold answer: BEIR's queries judge retrieval only. Score against a file with answers.`,
        );
      },
    ]),
  );
}
