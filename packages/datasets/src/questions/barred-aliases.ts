import type { QaQuestion } from "../dataset.js";
import { COLUMNS, fieldsOf, pick, type Row } from "../rows/row.js";
import { withScoring } from "../scoring/question-scoring.js";

/**
 * Splits "NYC|New York" into its aliases. It gives nothing where the bars mean something else, as in "|x|",
 * "P(A|B)" and "ls | wc -l".
 */
function aliasesIn(answer: string): string[] | undefined {
  const parts = answer.split(/[|｜]+/).map((part) => part.trim());
  const isName = (part: string): boolean =>
    part !== "" && part.split(/[([{]/).length === part.split(/[)\]}]/).length && !/\s--?[a-z]/i.test(part);
  return parts.length > 1 && parts.every(isName) ? parts : undefined;
}

/** Whether a user's row has one answer, not written as a list, that could be aliases with bars between them. */
export function hasBars({ answers, choices, scoring }: QaQuestion, row: Row): boolean {
  if (scoring || choices || answers.length !== 1 || !aliasesIn(answers[0] as string)) return false;
  const cell = pick(fieldsOf(row.value), [...COLUMNS.answer, "reference"]);
  return typeof cell === "string" && cell.trim() === answers[0];
}

/**
 * Splits answers into aliases at their bars, if at least half of the file's answers have bars. A warning says
 * which reading was chosen.
 */
export function readBars(barred: readonly QaQuestion[], total: number, path: string): void {
  if (barred.length === 0) return;
  const found = `${barred.length} of the ${total} answers in ${path} have bars (|), such as "${barred[0]?.answers[0]?.slice(0, 60)}"`;
  if (2 * barred.length < total) {
    process.emitWarning(`${found}, and each is read as one answer. Write aliases as ["one", "two"].`);
    return;
  }
  process.emitWarning(
    `${found}, so each part is read as an alias. To keep an answer whole, write it as ["a|b"].`,
  );
  for (const question of barred) {
    const answers = question.answers.flatMap((answer) => [...(aliasesIn(answer) ?? []), answer]);
    Object.assign(question, withScoring({}, { scorer: "own-answer", answers }));
  }
}
