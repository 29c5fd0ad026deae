import type { Verdict } from "@proj/skill-library";

export interface Outcome {
  changes: Set<string>;
  answer: unknown;
}

const spell = (answer: unknown): string => (typeof answer === "string" ? answer : JSON.stringify(answer));
const loosely = (answer: unknown): string => spell(answer).trim().toLowerCase();

/** Credit is the share of the wanted changes and answer that were given. Any other change forfeits all of it. */
export function judge(wanted: Outcome, { changes, answer }: Outcome): Verdict {
  const answered = answer !== undefined && answer !== null;
  const asked = wanted.answer !== undefined;
  const right = asked && answered && loosely(answer) === loosely(wanted.answer);
  const damaged = [...changes].some((change) => !wanted.changes.has(change));
  const partial = damaged ? 0 : (changes.size + Number(right)) / (wanted.changes.size + Number(asked));
  return { success: partial === 1, partial, ...(answered && { answer: spell(answer) }) };
}
