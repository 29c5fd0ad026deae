export interface Task {
  id: string;
  question: string;
  type: string;
  /** The benchmark that it belongs to, where a run has several. */
  set?: string;
  /** A sample under `limit` takes one whole family of tasks after another, and cuts only the last one short. */
  family?: string;
}

export type SplitName = "train" | "validation" | "test" | "all";

/** An agent's tasks, and how they are split. */
export interface TaskSet<T extends Task = Task> {
  tasks(split: SplitName): T[];
  /** Whether the split is a published one, which training must keep even when nothing is validated. */
  fixedSplit?: boolean;
  /** Whether it may have no validation tasks. The last step's weights are then kept. */
  validationIsOptional?: boolean;
  /** The split to evaluate when none is named, "test" by default. Questions that training saw are left out of it. */
  heldOut?: SplitName;
  /** Each type is a benchmark of its own, so they are sampled evenly and reported side by side. */
  typesAreSets?: boolean;
  /** What tells a task from others with the same question, such as the conversation that it is about. */
  contextOf?(task: T): string;
  /** The order in which a run of `length` draws takes the tasks, in place of shuffled epochs. */
  schedule?(tasks: T[], length: number): T[];
}

/** Tasks that come already split. */
export function splitTasks<T extends Task>(parts: Record<Exclude<SplitName, "all">, T[]>): TaskSet<T> {
  const all = [...parts.train, ...parts.validation, ...parts.test];
  return { fixedSplit: true, tasks: (split) => (split === "all" ? all : parts[split]) };
}

/** Tasks of which only the training ones need exist. The most held-out part that there is gets evaluated. */
export function looselySplitTasks<T extends Task>(parts: Record<Exclude<SplitName, "all">, T[]>): TaskSet<T> {
  const heldOut = (["test", "validation"] as const).find((name) => parts[name].length > 0) ?? "all";
  return { ...splitTasks(parts), validationIsOptional: true, heldOut };
}
