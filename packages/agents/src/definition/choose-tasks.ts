import { InputError, option, randomStream, shuffled } from "@proj/core";
import type { SplitName, Task, TaskSet } from "./tasks.js";

export const splitOptions = {
  split: option
    .choice("train", "validation", "test", "all", "dev", "test-seen", "test-normal", "test-challenge")
    .optional()
    .describe(
      "train, validation, test or all; for skills, also dev, test-seen, test-normal or test-challenge. By default test, or all of your own file that training did not see",
    ),
};

/** Every type's first task, then every type's second, and so on. */
function dealtByType<T extends Task>(tasks: T[]): T[] {
  const counts = new Map<string, number>();
  const ranked = tasks.map((task) => {
    const rank = counts.get(task.type) ?? 0;
    counts.set(task.type, rank + 1);
    return { task, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ task }) => task);
}

/** Each family, whole and in order, takes the place of its first task. */
function withFamiliesTogether<T extends Task>(order: T[], tasks: T[]): T[] {
  const families = new Map<string | T, T[]>(order.map((task) => [task.family ?? task, []]));
  for (const task of tasks) families.get(task.family ?? task)?.push(task);
  return [...families.values()].flat();
}

/** The tasks of a split. A name other than the four usual ones, such as "test-normal", selects the tasks of that type. */
function tasksOf<T extends Task>(data: TaskSet<T>, split: string): T[] {
  return ["train", "validation", "test", "all"].includes(split)
    ? data.tasks(split as SplitName)
    : data.tasks("all").filter(({ type }) => type === split);
}

/** A split, or with `limit` a seeded sample of each benchmark's part of it, in the file's order. */
export function chooseTasks<T extends Task>(
  data: TaskSet<T>,
  split: string,
  { limit, seed = 0 }: { limit?: number; seed?: number },
): T[] {
  const tasks = tasksOf(data, split);
  if (tasks.length === 0) {
    throw new InputError(
      `The data has no questions in its "${split}" split. Add some, or choose another split.`,
    );
  }
  const order = withFamiliesTogether(shuffled(tasks, randomStream(seed, "limit")), tasks);
  const evenly = data.typesAreSets && (split === "test" || split === "all");
  const dealt = evenly ? dealtByType(order) : order;
  const sets = [...new Set(tasks.map(({ set }) => set))];
  const chosen = new Set(sets.flatMap((name) => dealt.filter(({ set }) => set === name).slice(0, limit)));
  return tasks.filter((task) => chosen.has(task));
}
