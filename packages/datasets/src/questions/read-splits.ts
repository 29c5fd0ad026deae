import { join } from "node:path";
import type { Split } from "../chats/split-chats.js";
import type { Passage, QaQuestion } from "../dataset.js";
import { isFolder } from "../files/list-files.js";
import { readQuestions } from "../sources/read-dataset.js";
import { splitMedical } from "./medical/split-medical.js";
import { questionKey, splitQuestions } from "./split-questions.js";

export interface QuestionSplits {
  /** Those of every part. */
  questions: QaQuestion[];
  passages: Passage[];
  /** Whether the data came already split, or is a benchmark whose test part must never train. */
  published: boolean;
  /** Whether the questions came from a folder, so that each `type` is one file's set. */
  sets: boolean;
  /**
   * Data that is too small to split is refused only here. A held-out part lacks the questions of the parts before it,
   * unless `keepRepeats` asks for it as published, which is how runs of earlier releases validated.
   */
  part(name: keyof Split, options?: { keepRepeats?: boolean }): QaQuestion[];
}

/** Drops the held-out questions that an earlier part also asks, since their scores would measure memorisation. */
function withoutRepeats(
  path: string,
  published: (name: keyof Split) => QaQuestion[],
  notTested: () => QaQuestion[],
): QuestionSplits["part"] {
  const warned = new Set<string>();
  return (name, { keepRepeats } = {}) => {
    const questions = published(name);
    if (keepRepeats || name === "train") return questions;
    const seen = new Set((name === "test" ? notTested() : published("train")).map(questionKey));
    const kept = questions.filter((question) => !seen.has(questionKey(question)));
    if (kept.length < questions.length && !warned.has(name)) {
      warned.add(name);
      process.emitWarning(
        `Left out ${questions.length - kept.length} of the ${questions.length} ${name} questions in ${path}, ` +
          `since its ${name === "test" ? "train or validation" : "train"} part asks them too.`,
      );
    }
    return kept;
  };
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
    if (format === "medical" || testIds) {
      const half = (name: keyof Split): QaQuestion[] => splitMedical(dataset, name);
      const part = withoutRepeats(path, half, () => [...half("train"), ...half("validation")]);
      return { questions, passages, published: true, sets: true, part };
    }
    const sets = format !== "beir" && (await isFolder(path));
    return { questions, passages, published: false, sets, part: (name) => splitQuestions(questions)[name] };
  }

  const read = async (name: string) => ((await has(name)) ? readQuestions(join(path, name)) : undefined);
  const [train, validation, test] = [await read("train"), await read("validation"), await read("test")];
  const found = [train, validation, test].filter((dataset) => dataset !== undefined);
  const passages = new Map(
    found.flatMap((dataset) => dataset.passages.map((passage) => [passage.id, passage])),
  );
  const fromFolder = (name: keyof Split): QaQuestion[] => {
    if (name === "test" || validation || !train) return { train, validation, test }[name]?.questions ?? [];
    const held = new Set(splitQuestions(train.questions).validation);
    return train.questions.filter((question) => held.has(question) === (name === "validation"));
  };
  return {
    questions: found.flatMap((dataset) => dataset.questions),
    passages: [...passages.values()],
    published: true,
    sets: true,
    part: withoutRepeats(path, fromFolder, () =>
      [train, validation].flatMap((dataset) => dataset?.questions ?? []),
    ),
  };
}
