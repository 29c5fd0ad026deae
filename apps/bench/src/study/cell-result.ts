import { existsSync } from "node:fs";
import { join } from "node:path";
import { readText, type ScoreRow } from "@proj/datasets";
import { writeAtomically } from "@proj/tensor";
import { InputError } from "../input-error.js";
import { toMetadata } from "../settings/stored-settings.js";
import type { Cell } from "./plan-study.js";

const VERSION = 1;

export interface CellResult {
  /** In the order of the test questions, which every cell shares. */
  rows: (ScoreRow & { id: string; set?: string; prediction: string })[];
  /** A hash of those questions. */
  questions: string;
  /** Each RL step's value, or null where it had none. */
  curves: Record<string, (number | null)[]>;
  warnings: string[];
  trainingSeconds: number;
}

/** One run can be tested on several samples of questions. */
function pathOf({ folder, settings: { split = "test", limit } }: Cell): string {
  return join(folder, `result-${split}${limit === undefined ? "" : `-${limit}`}.json`);
}

export function writeResult(cell: Cell, result: CellResult): Promise<void> {
  return writeAtomically(
    pathOf(cell),
    JSON.stringify({ ...result, version: VERSION, settings: toMetadata(cell.settings) }),
  );
}

/** The cell's result, if it is finished. One that other settings or questions gave is refused. */
export async function readResult(cell: Cell, questions: string): Promise<CellResult | undefined> {
  const path = pathOf(cell);
  if (!existsSync(path)) return undefined;
  const text = await readText(path);
  let stored: CellResult & { version: number; settings: Record<string, unknown> };
  try {
    stored = JSON.parse(text);
  } catch (cause) {
    throw new InputError(`${path} is damaged. Delete it, and that run is tested again.`, { cause });
  }
  if (stored.version > VERSION)
    throw new InputError(`${path} has format ${stored.version}, which is newer than this release. Upgrade.`);

  const now = toMetadata(cell.settings);
  const changes = Object.keys({ ...stored.settings, ...now }).flatMap((name) => {
    const [was, is] = [stored.settings[name], now[name]].map((value) => JSON.stringify(value) ?? "not set");
    return was === is ? [] : `${name} was ${was} and is now ${is}`;
  });
  if (stored.questions !== questions) changes.push("the test questions changed");
  if (changes.length === 0) return stored;
  throw new InputError(
    `${cell.folder} belongs to another study: ${changes.join("; ")}. Undo that, or choose another --out.`,
  );
}
