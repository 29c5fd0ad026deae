import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, omit, readVersionedJson, writeAtomically } from "@proj/core";
import { z } from "zod";
import { presetOf, shapeOf } from "../definition/resolve-options.js";
import { BUDGETS } from "../definition/shared-options.js";
import { storable } from "../runs/stored-run.js";
import type { AgentStudy } from "./agent-study.js";
import type { Cell } from "./plan-study.js";

const VERSION = 1;

const [text, number] = [z.string(), z.number()];
const resultSchema = z.object({
  /** In the order of the test questions, which every cell shares. */
  rows: z.array(
    z.object({
      id: text,
      set: text.optional(),
      prediction: text,
      type: text,
      scorer: text.optional(),
      scores: z.record(text, number),
    }),
  ),
  /** A hash of those questions. */
  questions: text,
  /** Each RL step's value, or null where it had none. */
  curves: z.record(text, z.array(number.nullable())),
  warnings: z.array(text),
  trainingSeconds: number,
});
const schema = resultSchema.extend({ settings: z.record(text, z.unknown()) });

export type CellResult = z.infer<typeof resultSchema>;

/** One run can be tested on several samples of questions. */
function pathOf({ folder, options: { split = "test", limit } }: Cell): string {
  return join(folder, `result-${split}${limit === undefined ? "" : `-${limit}`}.json`);
}

export function writeResult({ definition }: AgentStudy, cell: Cell, result: CellResult): Promise<void> {
  const settings = storable(shapeOf(definition), cell.options);
  return writeAtomically(pathOf(cell), JSON.stringify({ ...result, version: VERSION, settings }));
}

/** Reads the `result-SPLIT.json` of one of a study's runs. */
export function readCellResult(path: string): Promise<z.infer<typeof schema>> {
  const remedy = "Delete it, and the study tests that run again.";
  return readVersionedJson(path, { schema, newest: VERSION, remedy });
}

/** The cell's result, if it is finished. One that other options or questions gave is refused. */
export async function finishedResult(
  study: AgentStudy,
  cell: Cell,
  questions: string,
): Promise<CellResult | undefined> {
  if (!existsSync(pathOf(cell))) return undefined;
  const { settings, ...result } = await readCellResult(pathOf(cell));
  // A preset gains a setting when a default changes, so as to keep its meaning.
  const stated = { ...presetOf(study.definition, settings), ...settings };
  const both = [stated, cell.options].map((options) => storable(shapeOf(study.definition), options));
  const changes = Object.keys(omit({ ...settings, ...cell.options }, BUDGETS)).flatMap((name) => {
    const [was, is] = both.map((options) => JSON.stringify(options[name]) ?? "not set");
    return was === is ? [] : `${name} was ${was} and is now ${is}`;
  });
  if (result.questions !== questions) changes.push("the test questions changed");
  if (changes.length === 0) return result;
  throw new InputError(
    `${cell.folder} belongs to another study: ${changes.join("; ")}. Undo that, or choose another \`out\`.`,
  );
}
