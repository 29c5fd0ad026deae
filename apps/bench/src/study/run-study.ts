import { createHash } from "node:crypto";
import { type Context, isOnCluster } from "../command.js";
import { chooseTasks } from "../pipelines/choose-tasks.js";
import { withDefaults } from "../pipelines/find-pipeline.js";
import { withWorkload } from "../pipelines/pipeline.js";
import { type CellResult, readResult, writeResult } from "./cell-result.js";
import type { Cell } from "./plan-study.js";
import { type CellRunner, runCell } from "./run-cell.js";
import { defaultsOf, type Study } from "./study.js";

export type FinishedCell = Cell & CellResult;

/** For a cell that learns nothing, the same arm at the first seed. Tests are greedy, so it gives the same answers. */
function earlierTwin(context: Context, study: Study, cell: Cell, cells: Cell[]): Cell | undefined {
  const { steps, warmStart = 0 } = withDefaults(context, study.pipeline, cell.settings).settings;
  if (cell.from || steps !== 0 || warmStart > 0) return undefined;
  const first = cells.find(
    ({ model, arm, variation }) => model === cell.model && arm === cell.arm && variation === cell.variation,
  );
  return first?.seed === cell.seed ? undefined : first;
}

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
  const running = { ...opening, signal: stop };
  const { tasks, runner } = await withWorkload(study.pipeline.open(opening), async (workload) => {
    // The same questions for every seed, so that all comparisons are paired.
    const tasks = chooseTasks(workload, split, { limit });
    const runner: CellRunner = isOnCluster(running)
      ? await (await import("../cluster/study-jobs.js")).cellRunnerOn(running, workload, {
          study,
          cells,
          tasks,
        })
      : {
          sideBySide: false,
          run: (cell, tested) => runCell(running, study, cell, tested ? tasks : undefined),
        };
    return { tasks, runner };
  });
  const questions = createHash("sha256").update(JSON.stringify(tasks)).digest("hex");

  const results = new Map<string, CellResult | undefined>();
  const begun = new Map<string, Promise<void>>();
  async function run(cell: Cell): Promise<void> {
    const twin = earlierTwin(context, study, cell, cells);
    const awaited = cell.from ?? twin;
    if (awaited) await finish(awaited);
    stop.throwIfAborted();
    const place = cells.findIndex(({ folder }) => folder === cell.folder);
    if (place >= 0) context.terminal.note(`Run ${place + 1} of ${cells.length}: ${cell.folder}`);
    const known = twin && results.get(twin.folder);
    const tested = (await runner.run(cell, place >= 0 && !known)) ?? known;
    if (!tested) return;
    const result = { ...tested, questions };
    await writeResult(cell, result);
    results.set(cell.folder, result);
  }
  async function finish(cell: Cell): Promise<void> {
    if (!results.get(cell.folder) && !begun.has(cell.folder)) begun.set(cell.folder, run(cell));
    await begun.get(cell.folder);
  }

  try {
    for (const cell of cells) results.set(cell.folder, await readResult(cell, questions));
    if (runner.sideBySide) await Promise.all(cells.map(finish));
    else for (const cell of cells) await finish(cell);
  } catch (error) {
    if (!stop.aborted) throw error;
  } finally {
    await runner.close?.();
    await Promise.allSettled(begun.values());
  }
  return cells.flatMap((cell) => {
    const result = results.get(cell.folder);
    return result ? { ...cell, ...result } : [];
  });
}
