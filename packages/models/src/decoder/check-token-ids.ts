import { InputError } from "@proj/core";
import type { DecoderConfig } from "./design.js";

/** Refuses ids that the model's vocabulary lacks. `subject` begins the message, as "The prompt" does. */
export function checkTokenIds(subject: string, tokens: readonly number[], config: DecoderConfig): void {
  const { vocabularySize } = config;
  if (tokens.every((token) => Number.isInteger(token) && token >= 0 && token < vocabularySize)) return;
  throw new InputError(
    `${subject} has ids outside 0 to ${vocabularySize - 1}. Encode it with this model's tokenizer.`,
  );
}
