/** A run records the questions that training could see, by content, and evaluation leaves those out of any file. */
import { existsSync } from "node:fs";
import { hashOf, InputError } from "@proj/core";
import { questionKey } from "@proj/datasets";
import type { Context } from "../context/context.js";
import { absolutePaths } from "../context/values.js";
import { chooseTasks } from "../definition/choose-tasks.js";
import type { OpenAgent } from "../definition/open-agent.js";
import { resolveOptions, shapeOf } from "../definition/resolve-options.js";
import type { Task, TaskSet } from "../definition/tasks.js";
import { runContaining, type StoredRun, storedOptions } from "../runs/stored-run.js";
import { readTrainedQuestions } from "../runs/trained-questions.js";

function keyOf(task: Task, about = ""): string {
  return hashOf([questionKey(task), about]).slice(0, 16);
}

/** The keys of all that training may see: both splits whole, whether or not a task is ever drawn. */
export function keysOfTraining(data: TaskSet, evalEvery: number): string[] {
  const isSplit = evalEvery !== 0 || data.fixedSplit;
  const tasks = isSplit ? [...data.tasks("train"), ...data.tasks("validation")] : data.tasks("all");
  return tasks.map((task) => keyOf(task, data.contextOf?.(task)));
}

function usesDataOf({ definition, options }: OpenAgent, run: StoredRun): boolean {
  const { data } = storedOptions(run, { data: shapeOf(definition).data as never });
  return data === absolutePaths(options, ["data"]).data;
}

/** A run of version 1 has no record, so its data is read again, where that is still there and runs no code. */
async function keysOfStoredData(
  agent: OpenAgent,
  run: StoredRun,
  context: Context,
): Promise<string[] | undefined> {
  const { definition } = agent;
  const evalEvery = Number(run.config.settings.evalEvery);
  if (run.metadata.agent !== definition.name) return undefined;
  if (usesDataOf(agent, run)) return keysOfTraining(agent.data, evalEvery);
  const stored = storedOptions(run, shapeOf(definition));
  if (definition.codeOptions || (stored.data !== undefined && !existsSync(stored.data as string)))
    return undefined;
  const options = resolveOptions(definition, {}, { stored, complete: true });
  return definition.readTasks(options, { ...context, purpose: "evaluate" }).then(
    (data) => keysOfTraining(data, evalEvery),
    (error) => (error instanceof InputError ? undefined : Promise.reject(error)),
  );
}

/**
 * The keys of the questions that the agent's weights were trained on, and the runs that trained them. `unknown` is a
 * run whose questions cannot be found out.
 */
export async function trainedQuestionKeys(
  agent: OpenAgent,
  context: Context,
): Promise<{ keys: string[]; runs: StoredRun[]; unknown?: StoredRun }> {
  const { adapter, model, queryAdapter } = agent.options;
  const found = await Promise.all([adapter, model, queryAdapter as string | undefined].map(runContaining));
  const runs = found.filter((run) => run !== undefined);
  const records = await Promise.all(
    runs.map(
      async (run) => (await readTrainedQuestions(run.folder)) ?? keysOfStoredData(agent, run, context),
    ),
  );
  const unknown = runs.find(({ metadata }, i) => metadata.agent !== undefined && !records[i]);
  return { keys: records.flatMap((keys) => keys ?? []), runs, unknown };
}

/** The tasks to evaluate. Unless another split is named, those that the weights were trained or validated on are left out. */
export async function heldOutTasks(
  agent: OpenAgent,
  named: string | undefined,
  context: Context,
): Promise<{ split: string; tasks: Task[]; leftOut: number }> {
  const { data, options } = agent;
  const { keys, runs, unknown } = await trainedQuestionKeys(agent, context);
  if (unknown) {
    context.warn(
      `${unknown.folder} has no record of its training questions, and its data cannot be read. Make sure that it was not trained on these.`,
    );
  }
  const split = named ?? (unknown ? "test" : (data.heldOut ?? "test"));
  const known = new Set(keys);
  // A key with no context, from data with a single history, holds for that question in any.
  const isNew = (task: Task): boolean =>
    !known.has(keyOf(task, data.contextOf?.(task))) && !known.has(keyOf(task));
  const whole = chooseTasks(data, split, {});
  const rest = whole.filter(isNew);
  const seen = whole.length - rest.length;
  const holdsOut = (named ?? "test") === "test";
  if (seen > 0 && holdsOut && rest.length > 0) {
    context.note(`${seen} of ${whole.length} questions are left out, since training saw them.`);
    return {
      split: "test",
      tasks: chooseTasks({ ...data, tasks: () => rest }, "test", options),
      leftOut: seen,
    };
  }
  if (seen > 0 && holdsOut && !runs.some((run) => usesDataOf(agent, run))) {
    throw new InputError(
      `Training saw all ${seen} of these questions. Give other \`data\`, or score them anyway with \`split\` all.`,
    );
  }
  if (seen > 0) context.warn(`${seen} of these questions are not held out: training saw them.`);
  return { split, tasks: chooseTasks(data, split, options), leftOut: 0 };
}
