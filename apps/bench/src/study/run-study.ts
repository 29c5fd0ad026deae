import { createHash } from "node:crypto";
import type { Context } from "../command.js";
import { chooseTasks } from "../pipelines/choose-tasks.js";
import { withDefaults } from "../pipelines/find-pipeline.js";
import { withWorkload } from "../pipelines/pipeline.js";
import { type CellResult, readResult, writeResult } from "./cell-result.js";
import type { Cell } from "./plan-study.js";
import { testCell, trainCell } from "./run-cell.js";
import { defaultsOf, type Study } from "./study.js";

export type FinishedCell = Cell & CellResult;

/** Runs the cells that have no result yet, until the signal stops it. It gives those that are finished. */
export async function runStudy(
  context: Context,
  study: Study,
  cells: Cell[],
  stop: AbortSignal,
): Promise<FinishedCell[]> {
  const opening = withDefaults(context, study.pipeline, {
    ...defaultsOf(study, cells[0]?.model),
    model: cells[0]?.model,
    ...context.settings,
  });
  const { split = "test", limit } = opening.settings;
  // The same questions for every seed, so that all comparisons are paired.
  const tasks = await withWorkload(study.pipeline.open(opening), async (workload) =>
    chooseTasks(workload, split, { limit }),
  );
  const questions = createHash("sha256").update(JSON.stringify(tasks)).digest("hex");

  const results = new Map<Cell, CellResult | undefined>();
  for (const cell of cells) results.set(cell, await readResult(cell, questions));
  const running = { ...context, signal: stop };
  const trained = new Set(cells.filter((cell) => results.get(cell)).map(({ folder }) => folder));
  const train = async (cell: Cell): Promise<string[]> => {
    if (trained.has(cell.folder)) return [];
    if (cell.from) await train(cell.from);
    trained.add(cell.folder);
    return trainCell(running, study, cell);
  };

  try {
    for (const [i, cell] of cells.entries()) {
      if (results.get(cell)) continue;
      stop.throwIfAborted();
      context.terminal.note(`Run ${i + 1} of ${cells.length}: ${cell.folder}`);
      const warnings = await train(cell);
      const result = { ...(await testCell(running, study, cell, tasks)), questions, warnings };
      await writeResult(cell, result);
      results.set(cell, result);
    }
  } catch (error) {
    if (!stop.aborted) throw error;
  }
  return [...results].flatMap(([cell, result]) => (result ? { ...cell, ...result } : []));
}
