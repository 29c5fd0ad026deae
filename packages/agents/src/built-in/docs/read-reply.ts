import { holdsAnswer, scoreOwnAnswer } from "@proj/datasets";
import type { Excerpt, Source } from "./excerpt.js";

/** What the model writes to decline, and what its user is then told. */
export const DECLINING = "none";
export const NOT_IN_DOCUMENTS = "The documents do not say.";

/** The least word F1 at which a reply is taken to mean a sentence. */
const LEAST_LIKENESS = 0.4;

export type Reply =
  | { kind: "quote"; answer: string; excerpt: Excerpt }
  /** An `unsupported` reply says something that the passages do not. */
  | { kind: "declined" | "unsupported"; answer: typeof NOT_IN_DOCUMENTS };

/** The sentence of the shown passages that a reply comes nearest to. So no answer is ever the model's own invention. */
export function readReply(text: string, shown: readonly Excerpt[]): Reply {
  if (scoreOwnAnswer([DECLINING], text).em === 1) return { kind: "declined", answer: NOT_IN_DOCUMENTS };
  const candidates = shown.flatMap((excerpt) =>
    excerpt.quotes.map(({ sentence, answer }) => {
      const { f1 } = scoreOwnAnswer([answer, sentence], text);
      // A few words, or a sentence that was cut short, can stand in one word for word.
      const likeness = holdsAnswer([text], answer) ? Math.max(f1, LEAST_LIKENESS) : f1;
      return { excerpt, answer, likeness };
    }),
  );
  const [best] = candidates.sort((a, b) => b.likeness - a.likeness);
  if (!best || best.likeness < LEAST_LIKENESS) return { kind: "unsupported", answer: NOT_IN_DOCUMENTS };
  return { kind: "quote", answer: best.answer, excerpt: best.excerpt };
}

export function sourcesOf(reply: Reply): Source[] {
  return reply.kind === "quote" ? [reply.excerpt.source] : [];
}
