import { type Passage, type QaQuestion, readSplits } from "@proj/datasets";
import { sampleTowns } from "@proj/sapo";
import { InputError } from "../input-error.js";
import type { Workload } from "../pipelines/pipeline.js";
import type { Settings } from "../settings/settings.js";
import { namesPassages } from "./open-retriever.js";

export interface Questions
  extends Pick<Workload<QaQuestion>, "fixedSplit" | "heldOut" | "typesAreSets" | "tasks"> {
  /** Those that the data carries. */
  passages: Passage[];
}

function sampleQuestions(): Questions {
  const { passages, ...parts } = sampleTowns();
  return {
    fixedSplit: true,
    passages,
    tasks: (split) => (split === "all" ? Object.values(parts).flat() : parts[split]),
  };
}

/** The questions of `--data`, or the sample's. With `passagesOnly`, the data is read only if its passages are needed. */
export async function openQuestions(settings: Settings, passagesOnly: boolean): Promise<Questions> {
  const { data } = settings;
  const searchesElsewhere = namesPassages(settings);
  if (passagesOnly && searchesElsewhere) return { fixedSplit: false, passages: [], tasks: () => [] };
  if (data === undefined) {
    if (!searchesElsewhere) return sampleQuestions();
    throw new InputError(
      "Your own passages need your own questions. Add --data, with a question and an answer in each row.",
    );
  }

  const { questions, passages, published, sets, part } = await readSplits(data);
  if (!passagesOnly && !questions.some(({ answers }) => answers.length > 0)) {
    throw new InputError(
      `${data} has no questions with answers, so nothing can be scored. Give such a file as --data, and passages as --corpus.`,
    );
  }
  return {
    fixedSplit: published,
    heldOut: published ? "test" : "all",
    typesAreSets: sets,
    passages,
    tasks: (split) => (split === "all" ? questions : part(split)),
  };
}
