import { requireOwnFile, writeAtomically } from "@proj/core";
import type { Task } from "../definition/tasks.js";
import type { PlayedRow } from "./play-tasks.js";

const OWN_ROW = /^\{"id":".*","prediction":.*,"question":.*,"type":|^\{"question_id":".*","hypothesis":/;

export function requireOwnPredictions(path: string): Promise<void> {
  return requireOwnFile(path, OWN_ROW, "a file of predictions that an evaluation wrote");
}

const asLines = (rows: object[]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

/** A user's own tasks may have an answer of any kind, or none. */
function goldOf({
  answers,
  answer,
  aliases,
}: Task & Partial<Record<"answers" | "answer" | "aliases", unknown>>): string[] {
  const all = [answers ?? answer ?? [], aliases ?? []].flat();
  return all.map((gold) => (typeof gold === "string" ? gold : JSON.stringify(gold)));
}

/** LongMemEval's answers also go into a second file, in the form that its own script reads. It gives that file's path. */
export async function writePredictions(
  path: string,
  tasks: Task[],
  answers: string[],
  rows: PlayedRow[],
): Promise<string | undefined> {
  await requireOwnPredictions(path);
  await writeAtomically(
    path,
    asLines(
      tasks.map(({ id, question, type }, i) => ({
        id,
        prediction: answers[i],
        question,
        type,
        scorer: rows[i]?.scorer,
        ...rows[i]?.scores,
        gold: goldOf(tasks[i] as Task),
        sources: rows[i]?.sources,
      })),
    ),
  );
  const hypotheses = tasks.flatMap(({ id, set }, i) =>
    set === "longmemeval" ? { question_id: id, hypothesis: answers[i] } : [],
  );
  if (hypotheses.length === 0) return undefined;
  const second = path.replace(/(\.jsonl)?$/, "-longmemeval.jsonl");
  await requireOwnPredictions(second);
  await writeAtomically(second, asLines(hypotheses));
  return second;
}
