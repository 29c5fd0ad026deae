/**
 * The newest evaluation of a split is `predictions-SPLIT.jsonl`, and `predictions-SPLIT.json` says what was evaluated. An
 * earlier one of another step, data or sample moves, with all its files, to `predictions-SPLIT-1.jsonl` and so on.
 */
import { existsSync } from "node:fs";
import { rename } from "node:fs/promises";
import { readVersionedJson, writeAtomically } from "@proj/core";
import { z } from "zod";

const VERSION = 1;
const ENDINGS = [".jsonl", "-untrained.jsonl", "-longmemeval.jsonl", "-untrained-longmemeval.jsonl", ".json"];

const schema = z.object({
  split: z.string(),
  /** The step whose weights the run had kept. */
  step: z.number().optional(),
  data: z.string().optional(),
  /** The name of the evaluation's main metric. */
  headline: z.string().optional(),
  questions: z.number(),
  limit: z.number().optional(),
  seed: z.number().optional(),
  /** A hash of all that decides the predictions. */
  identity: z.string(),
});

export type EvaluationRecord = z.infer<typeof schema>;

/** `stem` is the path of the predictions without `.jsonl`. Those of a version 1 run have no record. */
export async function readEvaluationRecord(stem: string): Promise<EvaluationRecord | undefined> {
  if (!existsSync(`${stem}.json`)) return undefined;
  return readVersionedJson(`${stem}.json`, { schema, newest: VERSION, remedy: "Move it away." });
}

/** Makes room at `stem` for an evaluation, and records it. */
export async function recordEvaluation(stem: string, record: EvaluationRecord): Promise<void> {
  if ((await readEvaluationRecord(stem))?.identity === record.identity) return;
  let serial = 1;
  while (ENDINGS.some((ending) => existsSync(`${stem}-${serial}${ending}`))) serial++;
  for (const ending of ENDINGS)
    if (existsSync(stem + ending)) await rename(stem + ending, `${stem}-${serial}${ending}`);
  await writeAtomically(`${stem}.json`, `${JSON.stringify({ version: VERSION, ...record }, null, 2)}\n`);
}
