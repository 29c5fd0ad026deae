import { holdsAnswer, scoreOwnAnswer } from "@proj/datasets";
import type { Quote, Source } from "./quotes.js";

/** What the model writes to decline, and what its user is then told. */
export const DECLINING = "none";
export const NOT_IN_DOCUMENTS = "The documents do not say.";

/** Every quotation starts with this word. If each began differently, a refusal could be the likeliest first token even when it is unlikely. */
export const QUOTING = "see";

/** The least word F1 at which a reply is taken to mean a sentence. */
const LEAST_LIKENESS = 0.4;
const OPENING_WORDS = 12;

export type Reply =
  | { kind: "quote"; answer: string; quote: Quote }
  /** An `unsupported` reply says something that the sentences do not. */
  | { kind: "declined" | "unsupported"; answer: typeof NOT_IN_DOCUMENTS };

/** What the model learns to write for a quote. It is enough to tell which is meant, and quicker than all of it. */
export function openingOf({ answer }: Quote): string {
  return answer.split(/\s+/, OPENING_WORDS).join(" ");
}

/** The shown sentence that a reply comes nearest to. So no answer is ever the model's own invention. */
export function readReply(written: string, shown: readonly Quote[]): Reply {
  const text = written.startsWith(`${QUOTING} `) ? written.slice(QUOTING.length + 1) : written;
  if (scoreOwnAnswer([DECLINING], text).em === 1) return { kind: "declined", answer: NOT_IN_DOCUMENTS };
  const candidates = shown.map((quote) => {
    const { f1 } = scoreOwnAnswer([openingOf(quote), quote.answer, quote.sentence], text);
    // A reply that appears word for word in a quote counts as a match, even if it is too short for a good F1.
    return { quote, likeness: holdsAnswer([text], quote.answer) ? Math.max(f1, LEAST_LIKENESS) : f1 };
  });
  const [best] = candidates.sort((a, b) => b.likeness - a.likeness);
  if (!best || best.likeness < LEAST_LIKENESS) return { kind: "unsupported", answer: NOT_IN_DOCUMENTS };
  return { kind: "quote", answer: best.quote.answer, quote: best.quote };
}

export function sourcesOf(reply: Reply): Source[] {
  return reply.kind === "quote" ? [reply.quote.source] : [];
}
