import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Split } from "./chats/split-chats.js";
import type { Passage, QaQuestion } from "./dataset.js";
import { splitMedical } from "./medical/split-medical.js";
import { readQuestions } from "./read-dataset.js";
import { splitQuestions } from "./split-questions.js";

export interface QuestionSplits {
  /** Those of every part. */
  questions: QaQuestion[];
  passages: Passage[];
  /** Whether the data came already split, or is a benchmark whose test part must never train. */
  published: boolean;
  /** Whether the questions came from a folder, so that each `type` is one file's set. */
  sets: boolean;
  /** Data that is too small to split is refused only here. */
  part(name: keyof Split): QaQuestion[];
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

/**
 * Reads questions with their split. A folder with `train/` and `test/`, as `pullDataset` writes it, keeps its own; if it
 * has no `validation/`, a tenth of `train/` is held out. A folder of medical sets is halved. Anything else is split by `splitQuestions`.
 */
export async function readSplits(path: string): Promise<QuestionSplits> {
  const has = (name: string): Promise<boolean> => isFolder(join(path, name));
  if (!(await has("test"))) {
    const dataset = await readQuestions(path);
    const { questions, passages, format, testIds } = dataset;
    if (format === "medical" || testIds)
      return {
        questions,
        passages,
        published: true,
        sets: true,
        part: (name) => splitMedical(dataset, name),
      };
    const sets = format !== "beir" && (await isFolder(path));
    return { questions, passages, published: false, sets, part: (name) => splitQuestions(questions)[name] };
  }

  const read = async (name: string) => ((await has(name)) ? readQuestions(join(path, name)) : undefined);
  const [train, validation, test] = [await read("train"), await read("validation"), await read("test")];
  const found = [train, validation, test].filter((dataset) => dataset !== undefined);
  const passages = new Map(
    found.flatMap((dataset) => dataset.passages.map((passage) => [passage.id, passage])),
  );
  return {
    questions: found.flatMap((dataset) => dataset.questions),
    passages: [...passages.values()],
    published: true,
    sets: true,
    part(name) {
      if (name === "test" || validation || !train) return { train, validation, test }[name]?.questions ?? [];
      const held = new Set(splitQuestions(train.questions).validation);
      return train.questions.filter((question) => held.has(question) === (name === "validation"));
    },
  };
}
