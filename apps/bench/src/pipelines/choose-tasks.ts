import { randomStream, shuffled } from "@proj/models";
import { InputError } from "../input-error.js";
import type { Settings } from "../settings/settings.js";
import type { SplitName, Task, Workload } from "./pipeline.js";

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

/** Any other name is that of a type. */
function tasksOf<T extends Task>(workload: Workload<T>, split: string): T[] {
  return ["train", "validation", "test", "all"].includes(split)
    ? workload.tasks(split as SplitName)
    : workload.tasks("all").filter(({ type }) => type === split);
}

/** A split, or with `--limit` a seeded sample of each benchmark's part of it, in the file's order. */
export function chooseTasks<T extends Task>(
  workload: Workload<T>,
  split: NonNullable<Settings["split"]>,
  { limit, seed = 0 }: Pick<Settings, "limit" | "seed">,
): T[] {
  const tasks = tasksOf(workload, split);
  if (tasks.length === 0) {
    throw new InputError(
      `The data has no questions in its "${split}" split. Add some, or choose another split.`,
    );
  }
  const order = withFamiliesTogether(shuffled(tasks, randomStream(seed, "limit")), tasks);
  const evenly = workload.typesAreSets && (split === "test" || split === "all");
  const dealt = evenly ? dealtByType(order) : order;
  const sets = [...new Set(tasks.map(({ set }) => set))];
  const chosen = new Set(sets.flatMap((name) => dealt.filter(({ set }) => set === name).slice(0, limit)));
  return tasks.filter((task) => chosen.has(task));
}
