import { formatQuestion, type QaQuestion } from "@proj/datasets";
import type { Prompt, Tokenizer } from "@proj/models";
import type { Passage } from "@proj/retrieval";

/** The shortest episode in which one passage is all that is found, and the gold answer follows. Each text is encoded apart. */
export interface Reading {
  prompt: Prompt;
  /** The action that finds the passage, unless the prompt holds it. For a rollout's search, its history replaces both. */
  search?: string;
  /** What comes before the answer: the passage as an observation, and the reply's first words. */
  lead?: string[];
  /** The only part that is scored. */
  answer: string;
}

export type ReadingOf<Task> = (call: {
  task: Task;
  passage: Passage;
  tokenizer: Pick<Tokenizer, "encode" | "decode">;
}) => Reading;

const PASSAGE_TOKENS = 400;

/** For a model that was never taught an agent's protocol. */
export const plainReading: ReadingOf<Pick<QaQuestion, "question" | "answers" | "choices" | "items">> = ({
  task,
  passage,
  tokenizer,
}) => {
  const tokens = tokenizer.encode(passage.text);
  const text =
    tokens.length > PASSAGE_TOKENS ? tokenizer.decode(tokens.slice(0, PASSAGE_TOKENS)) : passage.text;
  const content = `Read the passage, and answer the question in a few words.\n\n${text}\n\nQuestion: ${formatQuestion(task)}`;
  return {
    prompt: { messages: [{ role: "user", content }], prefill: "Short answer:" },
    answer: ` ${task.answers[0]}\n`,
  };
};
