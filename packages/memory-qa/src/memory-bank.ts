import { type Conversation, formatDay } from "@proj/datasets";
import { Bm25 } from "@proj/retrieval";

export interface Memory {
  id: string;
  speaker: string;
  text: string;
  /** The calendar day on which it was said, such as "2023-05-08": what "yesterday" in the text counts from. */
  date: string;
}

/** A memory as one line of a prompt: `[8 May 2023] Speaker: text`. */
export function formatMemory({ date, speaker, text }: Memory): string {
  return `[${formatDay(date)}] ${speaker}: ${text}`.replace(/\s+/g, " ").trimEnd();
}

/** Dated memories, searched by BM25. */
export class MemoryBank {
  readonly #memories = new Map<string, Memory>();
  readonly #index = new Bm25();

  /** One memory a turn, under the turn's id. None is dropped, since a short turn can be the only evidence. */
  static fromConversation({ turns }: Pick<Conversation, "turns">): MemoryBank {
    const bank = new MemoryBank();
    for (const { id, speaker, text, caption, date } of turns) {
      bank.add({ id, speaker, text: caption ? `${text} (image: ${caption})` : text, date });
    }
    return bank;
  }

  get size(): number {
    return this.#memories.size;
  }

  /** An id that is already in the bank, or a date that is no calendar day, is an `InputError`. */
  add(memory: Memory): void {
    // The whole line is indexed: questions name the speaker and the month, where the text says "I" and "today".
    this.#index.add({ id: memory.id, text: formatMemory(memory) });
    this.#memories.set(memory.id, { ...memory });
  }

  /** The `topK` best memories for the query, best first, or all of them if the bank has fewer. */
  async search(options: { query: string; topK: number; signal?: AbortSignal }): Promise<Memory[]> {
    const { hits } = await this.#index.search(options);
    return hits.map(({ id }) => ({ ...(this.#memories.get(id) as Memory) }));
  }
}
