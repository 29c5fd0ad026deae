import { randomStream, shuffled } from "@proj/models";
import { InputError } from "../input-error.js";
import type { Settings } from "../settings/settings.js";
import type { SplitName, Task, Workload } from "./pipeline.js";

/** Every type's first task, then every type's second, and so on. */
function dealtByType(tasks: Task[]): Task[] {
  const counts = new Map<string, number>();
  const ranked = tasks.map((task) => {
    const rank = counts.get(task.type) ?? 0;
    counts.set(task.type, rank + 1);
    return { task, rank };
  });
  return ranked.sort((a, b) => a.rank - b.rank).map(({ task }) => task);
}

/** A split, or with `--limit` a seeded sample of each benchmark's part of it, in the file's order. */
export function chooseTasks(
  workload: Workload,
  split: SplitName,
  { limit, seed = 0 }: Pick<Settings, "limit" | "seed">,
): Task[] {
  const tasks = workload.tasks(split);
  if (tasks.length === 0) {
    throw new InputError(
      `The data has no questions in its "${split}" split. Add some, or choose another split.`,
    );
  }
  const order = shuffled(tasks, randomStream(seed, "limit"));
  const evenly = workload.typesAreSets && (split === "test" || split === "all");
  const dealt = evenly ? dealtByType(order) : order;
  const sets = [...new Set(tasks.map(({ set }) => set))];
  const chosen = new Set(sets.flatMap((name) => dealt.filter(({ set }) => set === name).slice(0, limit)));
  return tasks.filter((task) => chosen.has(task));
}
