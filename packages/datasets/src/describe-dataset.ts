import { type ChatDataset, QUESTION_TYPES } from "./dataset.js";

export interface DatasetDescription {
  format: ChatDataset["format"];
  conversations: number;
  questions: number;
  /** The number of turns, each of which can be retrieved. */
  passages: number;
  /** The number of questions of each type that occurs. */
  byType: Record<string, number>;
}

/** Counts what a file was read as. */
export function describeDataset({ format, conversations }: ChatDataset): DatasetDescription {
  const questions = conversations.flatMap((conversation) => conversation.questions);
  const byType: Record<string, number> = {};
  for (const type of QUESTION_TYPES) {
    const count = questions.filter((question) => question.type === type).length;
    if (count > 0) byType[type] = count;
  }
  return {
    format,
    conversations: conversations.length,
    questions: questions.length,
    passages: conversations.reduce((sum, { turns }) => sum + turns.length, 0),
    byType,
  };
}
