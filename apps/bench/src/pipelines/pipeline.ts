import type { ScoreRow } from "@proj/datasets";
import type { DemonstrationOptions, Environment, Episode } from "@proj/grpo";
import { randomStream, shuffled } from "@proj/models";
import { InputError } from "../input-error.js";
import type { Settings } from "../settings/settings.js";
import { memoryQa } from "./memory-qa.js";

export interface Task {
  id: string;
  question: string;
}

/** A pipeline's data, opened. */
export interface Workload<T extends Task = Task> {
  /** Whether the split is a published one, which training must keep even when nothing is validated. */
  fixedSplit: boolean;
  tasks(split: NonNullable<Settings["split"]>): T[];
  /** A question of the user's, with no known answer. */
  adHoc(question: string): T;
  environment(task: T): Environment;
  teach(task: T): Promise<Omit<DemonstrationOptions, "tokenizer">>;
  score(task: T, episode: Episode): ScoreRow;
  /** Inputs besides the tasks, which must not change under a resumed run. */
  dependsOn: Record<string, unknown>;
}

export interface Pipeline {
  name: string;
  /** The score that the before-and-after table shows. */
  headline: string;
  defaults: Settings;
  open(settings: Settings): Promise<Workload>;
}

const PIPELINES: Pipeline[] = [memoryQa];

export function findPipeline(name: string | undefined): Pipeline {
  const pipeline = PIPELINES.find((known) => known.name === name);
  if (!pipeline)
    throw new InputError(
      `There is no pipeline "${name}". Choose from ${PIPELINES.map((known) => known.name).join(", ")}.`,
    );
  return pipeline;
}

/** A split, or with `--limit` a seeded sample of it, in the file's order. */
export function chooseTasks(
  workload: Workload,
  split: NonNullable<Settings["split"]>,
  { limit, seed = 0 }: Settings,
): Task[] {
  const tasks = workload.tasks(split);
  if (tasks.length === 0)
    throw new InputError(
      `The data has no questions in its "${split}" split. Add some, or choose another split.`,
    );
  const chosen = new Set(shuffled(tasks, randomStream(seed, "limit")).slice(0, limit));
  return tasks.filter((task) => chosen.has(task));
}
