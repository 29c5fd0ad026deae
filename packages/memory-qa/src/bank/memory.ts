import { InputError, type Passage } from "@proj/core";
import { formatDay } from "@proj/datasets";
import { z } from "zod";

const memorySchema = z.object({
  /** Unique among its owner's. */
  id: z.string().min(1),
  text: z.string(),
  speaker: z.string().optional(),
  /** The calendar day on which it was said, such as "2023-05-08": what "yesterday" in the text counts from. */
  date: z.iso.date('must be a calendar day, written like "2023-05-08"').optional(),
  /** No search or edit crosses from one owner to another. Memories with none are a group of their own. */
  owner: z.string().optional(),
});

export type Memory = z.infer<typeof memorySchema>;

/** `turn` names a memory's source, if its id does not. */
export type RecalledMemory = Memory & { turn?: string };

/** The id of the turn that a memory came from. */
export const sourceOf = ({ turn, id }: RecalledMemory): string => turn ?? id;

/** A frozen copy with only a memory's own fields. */
export function checkMemory(value: unknown, where = "A memory"): Readonly<Memory> {
  const { data, error } = memorySchema.safeParse(value);
  if (data) return Object.freeze(data);
  const [issue] = error.issues;
  throw new InputError(`${where} has a bad "${issue?.path.join(".")}": ${issue?.message}.`);
}

/** A memory as one line of a prompt: `[8 May 2023] Speaker: text`. */
export function formatMemory({ date, speaker, text }: Omit<Memory, "id">): string {
  return [date && `[${formatDay(date)}]`, speaker && `${speaker}:`, text]
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
}

/** A memory as an answer's source: its line, under the id of its turn. */
export function memoryAsSource(memory: RecalledMemory): Passage {
  return { id: sourceOf(memory), text: formatMemory(memory) };
}
