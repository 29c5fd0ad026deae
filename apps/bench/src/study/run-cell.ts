import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { StepMetrics } from "@proj/grpo";
import type { Context } from "../command.js";
import { evaluateModel } from "../evaluation.js";
import { withDefaults } from "../pipelines/find-pipeline.js";
import { type Task, withWorkload } from "../pipelines/pipeline.js";
import type { Settings } from "../settings/settings.js";
import { withRun } from "../settings/stored-settings.js";
import { trainModel } from "../training.js";
import type { CellResult } from "./cell-result.js";
import type { Cell } from "./plan-study.js";
import type { Study } from "./study.js";

/** As much of a cell as running it takes. */
type Run = Pick<Cell, "settings" | "folder"> & { from?: Pick<Cell, "folder"> };
type Tested = Omit<CellResult, "questions">;

/** Where a study's cells are run. */
export interface CellRunner {
  /** Whether it can be given many at once. */
  sideBySide: boolean;
  /** A cell that others only start from is not `tested`, and gives nothing. */
  run(cell: Cell, tested: boolean): Promise<Tested | undefined>;
  close?(): Promise<void>;
}

async function readSteps(path: string): Promise<StepMetrics[]> {
  const lines = (await readFile(path, "utf8").catch(() => "")).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** The settings that name a run's weights. */
async function weightsOf(run: string): Promise<Settings> {
  const { model, adapter, queryAdapter } = await withRun({ run }, ["queryAdapter"]);
  return { model, adapter, ...(queryAdapter && { queryAdapter }) };
}

/** The cell's settings as the trainer takes them. The question limit is for the test alone. */
async function contextOf(context: Context, study: Study, { settings, folder, from }: Run): Promise<Context> {
  const { limit, split, ...training } = settings;
  const start = from ? await weightsOf(from.folder) : {};
  // An adapter brings its own shape.
  const shape = start.adapter && {
    loraRank: undefined,
    loraAlpha: undefined,
    loraTargets: undefined,
    loraLayers: undefined,
  };
  return withDefaults(context, study.pipeline, {
    // First, since what the model implies must not follow it to the trained weights.
    ...withDefaults(context, study.pipeline, training).settings,
    ...start,
    ...shape,
    out: folder,
    resume: true,
  });
}

/** Trains a cell, or resumes it. A finished one costs only its loading. It gives the trainer's warnings. */
async function trainCell(context: Context, study: Study, cell: Run): Promise<string[]> {
  const training = await contextOf(context, study, cell);
  const warnings: string[] = [];
  await withWorkload(study.pipeline.open(training), (workload) =>
    trainModel(training, { ...workload, fixedSplit: true }, cell.folder, (message) => warnings.push(message)),
  );
  context.signal.throwIfAborted();
  return warnings;
}

async function testCell(
  context: Context,
  study: Study,
  cell: Run,
  tasks: Task[],
): Promise<Omit<Tested, "warnings">> {
  const testing = withDefaults(context, study.pipeline, {
    ...withDefaults(context, study.pipeline, cell.settings).settings,
    ...(await weightsOf(cell.folder)),
    out: cell.folder,
  });
  const { rows, episodes } = await withWorkload(study.pipeline.open(testing), (workload) =>
    evaluateModel(testing, workload, tasks, "Evaluating"),
  );
  const steps = await readSteps(join(cell.folder, "metrics.jsonl"));
  const lessons = await readSteps(join(cell.folder, "warm-start.jsonl"));
  return {
    rows: rows.map((row, i) => ({
      id: tasks[i]?.id as string,
      set: tasks[i]?.set,
      prediction: episodes[i]?.answer as string,
      ...row,
    })),
    curves: Object.fromEntries(
      study.curves.map((name) => [name, steps.map((step) => (step[name] as number | undefined) ?? null)]),
    ),
    trainingSeconds: [...lessons, ...steps].reduce((sum, { seconds }) => sum + seconds, 0),
  };
}

/** Trains a cell in this process, and tests it if there are `tasks`. */
export async function runCell(
  context: Context,
  study: Study,
  cell: Run,
  tasks?: Task[],
): Promise<Tested | undefined> {
  const warnings = await trainCell(context, study, cell);
  return tasks && { ...(await testCell(context, study, cell, tasks)), warnings };
}
