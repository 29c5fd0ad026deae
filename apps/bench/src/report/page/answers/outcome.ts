import type { Answer } from "../../report-data.js";

export type Outcome = "mended" | "broken" | "still wrong" | "still right" | "right" | "wrong" | "not scored";

export const TONES: Partial<Record<Outcome, string>> = { mended: "good", right: "good", broken: "bad" };

/** The least score that counts as right: 0.5, or for scores beyond 0 to 1 the middle of their range. */
export function passMark(answers: readonly Answer[]): number {
  const scores = answers.flatMap(({ score = 0, before }) => [score, before?.score ?? 0]);
  return (scores.reduce((a, b) => Math.min(a, b), 0) + scores.reduce((a, b) => Math.max(a, b), 1)) / 2;
}

export function outcomeOf({ score, before }: Answer, mark: number): Outcome {
  if (score === undefined) return "not scored";
  if (before?.score === undefined) return score >= mark ? "right" : "wrong";
  if (before.score >= mark) return score >= mark ? "still right" : "broken";
  return score >= mark ? "mended" : "still wrong";
}
