import { cutText, resolveDates, type Turn } from "@proj/datasets";
import type { Memory } from "./memory.js";

export interface ToMemoriesOptions {
  /** Follows "yesterday" and the like with the date that it meant. On by default. */
  resolveDates?: boolean;
  /** Removes the turns of the speaker "assistant" that have more words than this. By default none is removed. */
  maxAssistantWords?: number;
}

export interface TurnMemory extends Memory {
  /** The id of the turn that it came from. */
  turn: string;
  session: number;
}

/** A shorter text is never cut, so it need not be looked at. */
const SURELY_WHOLE = 600;

/**
 * One memory for each turn, however short, since it can be the only evidence. A long turn gives several of about 100
 * words, with ids such as "D1:2#3". `removed` has the turns that the filter took out.
 */
export function toMemories(
  turns: readonly Turn[],
  { resolveDates: resolving = true, maxAssistantWords = Infinity }: ToMemoriesOptions = {},
): { memories: TurnMemory[]; removed: Turn[] } {
  const removed: Turn[] = [];
  const memories = turns.flatMap((turn) => {
    const { id, speaker, text, caption, date, session } = turn;
    if (/^assistant$/i.test(speaker) && (text.match(/\S+/g)?.length ?? 0) > maxAssistantWords) {
      removed.push(turn);
      return [];
    }
    const dated = resolving && date ? resolveDates(text, date) : text;
    const whole = caption ? `${dated} (image: ${caption})` : dated;
    const pieces = whole.length > SURELY_WHOLE ? cutText(whole.split(/\n\s*\n/)) : [whole];
    return pieces.map((piece, i) => ({
      id: pieces.length > 1 ? `${id}#${i + 1}` : id,
      text: piece,
      speaker,
      ...(date && { date }),
      turn: id,
      session,
    }));
  });
  return { memories, removed };
}
