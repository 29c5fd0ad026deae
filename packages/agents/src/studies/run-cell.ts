import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { omit, sum } from "@proj/core";
import type { StepMetrics } from "@proj/grpo";
import type { Context } from "../context/context.js";
import type { Values } from "../context/values.js";
import { withOpenAgent } from "../definition/open-agent.js";
import { type ConfiguredAgent, resolveOptions } from "../definition/resolve-options.js";
import type { Task } from "../definition/tasks.js";
import { playHere } from "../evaluation/play-tasks.js";
import { readRun, retrieverOf, weightsOf } from "../runs/stored-run.js";
import { trainOpenAgent } from "../training/train-open-agent.js";
import type { AgentStudy } from "./agent-study.js";
import type { CellResult } from "./cell-result.js";
import type { Cell } from "./plan-study.js";

/** As much of a cell as running it takes. */
type Run = Pick<Cell, "options" | "folder"> & { from?: Pick<Cell, "folder"> };
type Tested = Omit<CellResult, "questions">;

/** Where a study's cells are run. */
export interface CellRunner {
  /** Whether it can be given many at once. */
  sideBySide: boolean;
  /** A cell that others only start from is not `tested`, and gives nothing. */
  run(cell: Cell, tested: boolean): Promise<Tested | undefined>;
  close?(): Promise<void>;
}

/** The agent that a study's options give. The split and the question limit are for the test alone. */
export function agentOfStudy({ definition, preset }: AgentStudy, options: Values): ConfiguredAgent {
  // The objective is stated, or varying the updates in a batch would vary it too.
  const given = { preset, objective: "grpo", ...omit(options, ["limit", "split"]) };
  return { definition, options: resolveOptions(definition, given) };
}

/**
 * The agent with the weights that the run in `folder` trained. They are set after the options are resolved, so that the
 * defaults implied by the original `model` still hold.
 */
async function withWeightsOf(
  folder: string,
  { definition, options }: ConfiguredAgent,
): Promise<ConfiguredAgent> {
  const run = await readRun(folder);
  return { definition, options: { ...options, adapter: undefined, ...weightsOf(run), ...retrieverOf(run) } };
}

async function readSteps(path: string): Promise<StepMetrics[]> {
  const lines = (await readFile(path, "utf8").catch(() => "")).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** Trains a cell, or resumes it. A finished one costs only its loading. It gives the trainer's warnings. */
async function trainCell(
  own: ConfiguredAgent,
  { folder: out, from }: Run,
  context: Context,
): Promise<string[]> {
  const warnings: string[] = [];
  const report: Context["report"] = (event) => {
    if (event.type === "warning") warnings.push(event.message);
    context.report(event);
  };
  const begun = existsSync(join(out, "config.json")) ? await readRun(out) : undefined;
  const start = from ? await withWeightsOf(from.folder, own) : own;
  await withOpenAgent(start, { ...context, purpose: "train" }, (agent) => {
    const data = { ...agent.data, fixedSplit: true };
    return trainOpenAgent({ ...agent, data }, { out, resume: true, begun }, { ...context, report });
  });
  context.signal.throwIfAborted();
  return warnings;
}

/** Trains a cell in this process, and tests it if there are `tasks`. */
export async function runCell(
  study: AgentStudy,
  cell: Run,
  tasks: Task[] | undefined,
  context: Context,
): Promise<Tested | undefined> {
  const own = agentOfStudy(study, cell.options);
  const warnings = await trainCell(own, cell, context);
  if (!tasks) return undefined;
  const trained = await withWeightsOf(cell.folder, own);
  const { rows, episodes } = await withOpenAgent(trained, { ...context, purpose: "evaluate" }, (agent) =>
    playHere(agent, tasks, context, "Evaluating"),
  );
  const steps = await readSteps(join(cell.folder, "metrics.jsonl"));
  const lessons = await readSteps(join(cell.folder, "warm-start.jsonl"));
  return {
    rows: rows.map(({ sources: _, ...row }, i) => ({
      id: tasks[i]?.id as string,
      set: tasks[i]?.set,
      prediction: episodes[i]?.answer as string,
      ...row,
    })),
    curves: Object.fromEntries(
      study.curves.map((name) => [name, steps.map((step) => (step[name] as number | undefined) ?? null)]),
    ),
    trainingSeconds: sum([...lessons, ...steps].map(({ seconds }) => seconds)),
    warnings,
  };
}
