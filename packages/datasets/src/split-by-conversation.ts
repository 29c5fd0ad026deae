import type { ChatDataset, Conversation, Question } from "./dataset.js";
import { InputError } from "./input-error.js";

export interface Split {
  train: Question[];
  validation: Question[];
  test: Question[];
}

/**
 * Memory-R1's split: the first conversation, the second, and the rest, without adversarial questions.
 * Shuffling the questions instead would test on facts that were trained on.
 */
export function splitByConversation({ conversations }: ChatDataset): Split {
  if (conversations.length < 3) {
    throw new InputError(
      `A split into train, validation and test needs at least 3 conversations, and the data has ${conversations.length}. ` +
        "Train with --eval-every 0, or evaluate with --split all.",
    );
  }
  return {
    train: answerable(conversations.slice(0, 1)),
    validation: answerable(conversations.slice(1, 2)),
    test: answerable(conversations.slice(2)),
  };
}

function answerable(conversations: Conversation[]): Question[] {
  return conversations.flatMap(({ questions }) => questions.filter(({ type }) => type !== "adversarial"));
}
