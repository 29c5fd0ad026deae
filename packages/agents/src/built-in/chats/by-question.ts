import type { RecalledQuestion } from "@proj/memory-qa";

type Key = Pick<RecalledQuestion, "conversationId" | "question" | "withheld">;

const textOf = ({ conversationId, question, withheld }: Key): string =>
  JSON.stringify([conversationId, question, withheld]);

/** What was prepared for each question from its history, which can then be let go. */
export class ByQuestion<T> {
  readonly #values = new Map<string, T>();

  set(key: Key, value: T): void {
    this.#values.set(textOf(key), value);
  }

  get(key: Key): T | undefined {
    return this.#values.get(textOf(key));
  }
}
