import { InputError } from "@proj/core";
import { ALL_SPLITS, type SplitName } from "../scenarios/splits.js";
import { type AppTask, drawCases } from "./draw-cases.js";
import { findCase } from "./find-case.js";

export interface AppTasksOptions {
  split: SplitName;
  /** Another seed gives the same scenarios with other people, data and details, and other generated apps. 0 by default. */
  seed?: number;
}

/** Three tasks for each scenario of the split, in order. */
export function appTasks({ split, seed = 0 }: AppTasksOptions): AppTask[] {
  if (!Object.hasOwn(ALL_SPLITS, split))
    throw new InputError(`The app world has no split "${split}". Use ${Object.keys(ALL_SPLITS).join(", ")}.`);
  if (!Number.isSafeInteger(seed) || seed < 0)
    throw new InputError(`The app world's seed must be a whole number from 0, but it is ${seed}.`);
  return ALL_SPLITS[split].flatMap((scenario) => drawCases(scenario, seed).map(({ task }) => task));
}

export function findAppTask(id: string): AppTask {
  return findCase(id).task;
}
