import { z } from "zod";
import { checkShape } from "./check-shape.js";
import { anyCaseObject, filledText, text } from "./fields.js";
import { InputError } from "./input-error.js";
import { parseJson } from "./parse-json.js";
import { readText } from "./read-text.js";
import { isRecord } from "./row.js";

export interface Prediction {
  /** The question's id. */
  id: string;
  prediction: string;
}

/** LongMemEval's own script has other names for the two. */
const row = z.preprocess(
  (value) =>
    isRecord(value) && "hypothesis" in value
      ? { id: value.question_id, prediction: value.hypothesis }
      : value,
  anyCaseObject({ id: filledText, prediction: text }),
);

const LAYOUT = 'Write one object a line, like {"id": "conv-26:0", "prediction": "7 May 2023"}.';

/** Reads JSON Lines of `id` and `prediction`, or of `question_id` and `hypothesis`. Blank lines and other keys are ignored. */
export async function readPredictions(path: string): Promise<Prediction[]> {
  const content = await readText(path);
  if (/^\s*[[{]\s*[\r\n{]/.test(content)) {
    throw new InputError(`${path} is one JSON list or indented JSON, not JSON Lines. ${LAYOUT}`);
  }
  const lineById = new Map<string, number>();
  return content.split(/\r\n?|\n/).flatMap((line, index) => {
    if (line.trim() === "") return [];
    const place = { where: `${path}, line ${index + 1}`, remedy: LAYOUT };
    const prediction = checkShape(row, parseJson(line, place), place);
    const earlier = lineById.get(prediction.id);
    if (earlier !== undefined) {
      throw new InputError(
        `${place.where} repeats the id "${prediction.id}" of line ${earlier}. Keep one prediction for each question.`,
      );
    }
    lineById.set(prediction.id, index + 1);
    return [prediction];
  });
}
