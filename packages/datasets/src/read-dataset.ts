import type { ChatDataset, Dataset, Passage, QaDataset } from "./dataset.js";
import { InputError } from "./input-error.js";
import { openSource } from "./open-source.js";
import { QUESTION_LAYOUT } from "./parse-question.js";

/** Reads conversations, or a file or folder of questions. Any fault in it is an `InputError`. */
export async function readDataset(path: string): Promise<Dataset> {
  const source = await openSource(path, { wantsQuestions: true });
  if (source.format === "locomo") return source;
  if (source.format === "corpus" || source.format === "documents") {
    await source.close?.();
    throw new InputError(`${path} holds passages and no questions. Give it as --corpus. ${QUESTION_LAYOUT}`);
  }
  const batches: Passage[][] = [];
  for await (const batch of source.passages) batches.push(batch);
  return { format: source.format, questions: source.questions, passages: batches.flat() };
}

/** Like `readDataset`, for a caller that needs conversations. */
export async function readChats(path: string): Promise<ChatDataset> {
  const dataset = await readDataset(path);
  if (dataset.format === "locomo") return dataset;
  throw new InputError(
    `${path} holds open-domain questions, not conversations. Give a file in LoCoMo's layout, or use the search pipeline.`,
  );
}

/** Like `readDataset`, for a caller that needs open-domain questions. */
export async function readQuestions(path: string): Promise<QaDataset> {
  const dataset = await readDataset(path);
  if (dataset.format !== "locomo") return dataset;
  throw new InputError(
    `${path} holds LoCoMo conversations, not open-domain questions. Give a file of questions and answers, or use the memory-qa pipeline.`,
  );
}
