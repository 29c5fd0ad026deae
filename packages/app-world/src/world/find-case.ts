import { InputError } from "@proj/core";
import { ALL_SPLITS } from "../scenarios/splits.js";
import { type Case, drawCases, TASKS_PER_SCENARIO } from "./draw-cases.js";

/** An id holds all that is needed to draw its task again. */
export function findCase(id: string): Case {
  const [, name, seed, number] = /^(\w+)-(0|[1-9]\d*)-([1-9])$/.exec(id) ?? [];
  const scenario = Object.values(ALL_SPLITS)
    .flat()
    .find((candidate) => candidate.name === name);
  if (!scenario || !Number.isSafeInteger(Number(seed)) || Number(number) > TASKS_PER_SCENARIO) {
    throw new InputError(
      `The app world has no task "${id}". An id is a scenario, a seed and a number from 1 to ${TASKS_PER_SCENARIO}, such as ${scenario?.name ?? "payFriend"}-0-1.`,
    );
  }
  return drawCases(scenario, Number(seed), Number(number)).at(-1) as Case;
}
