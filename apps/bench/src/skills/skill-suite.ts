import type { Language, SkillAgentOptions, SkillTask, Solution } from "@proj/skill-library";
import { InputError } from "../input-error.js";
import type { Task } from "../pipelines/pipeline.js";

export interface SuiteTask extends SkillTask, Task {
  family: string;
  /** Tasks of one round are tested with one library. */
  round: number;
}

/** Tasks, and the world that they are played in. */
export interface SkillSuite {
  parts: Record<"train" | "validation" | "test", SuiteTask[]>;
  world: SkillAgentOptions<SuiteTask>["world"];
  language?: Language;
  solution?: (task: SuiteTask) => Solution;
}

/** The task with this id, or the first. */
export function findTask(tasks: SuiteTask[], id?: string): SuiteTask {
  const task = id === undefined ? tasks[0] : tasks.find((known) => known.id === id);
  if (!task) throw new InputError(`There is no task "${id}". Name one such as ${tasks[0]?.id}.`);
  return task;
}

export function toSuiteTasks(tasks: readonly SkillTask[], type: string, round = 0): SuiteTask[] {
  return tasks.map((task) => ({
    ...task,
    question: task.instruction,
    type,
    round,
    family: `${task.scenario} ${type} ${round}`,
  }));
}
