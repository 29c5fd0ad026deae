import { join } from "node:path";
import {
  type AppTasksOptions,
  type AppWorldServersOptions,
  appTasks,
  appWorldServers,
  appWorldTasks,
  openAppWorld,
  python,
  referenceSolution,
  repairedSolution,
} from "@proj/app-world";
import { groupBy, InputError, randomStream } from "@proj/core";
import { readText } from "@proj/datasets";
import type { SkillTask } from "@proj/skill-library";
import { z } from "zod";
import { type ImportLimits, importModule, someFunction } from "../../context/import-module.js";
import { splitTasks } from "../../definition/tasks.js";
import { type SkillSuite, type SuiteTask, toSuiteTasks } from "./skill-suite.js";

const seeds = (first: number, count: number): number[] => Array.from({ length: count }, (_, i) => first + i);
const SEEDS = {
  train: seeds(0, 20),
  validation: seeds(1000, 1),
  heldOutApps: seeds(1000, 4),
  test: seeds(2000, 4),
};

/** The tasks on so many generated apps. Each app is a scenario of its own, with one task to write a skill for and one to call it. */
function generatedTasks(type: "generated" | "practice", apps: number): SuiteTask[] {
  const scenarios: SuiteTask[][] = [];
  for (let seed = 0; scenarios.length < apps; seed++) {
    const tasks = toSuiteTasks(appTasks({ split: `train-${type}`, seed }), type, seed);
    scenarios.push(...groupBy(tasks, ({ scenario }) => scenario).values());
  }
  return scenarios.slice(0, apps).flatMap((tasks) => tasks.slice(0, 2));
}

/** "Seen" tasks are of the training scenarios, with new people and data. */
function simulatedSuite({ generatedApps = 0, repairShare = 0 }: SuiteOptions): SkillSuite {
  const draw = (from: number[], types: Record<string, AppTasksOptions["split"]>): SuiteTask[] =>
    from.flatMap((seed) =>
      Object.entries(types).flatMap(([type, split]) => toSuiteTasks(appTasks({ split, seed }), type, seed)),
    );
  return {
    ...splitTasks({
      train: [
        ...draw(SEEDS.train, { train: "train" }),
        ...generatedTasks("generated", generatedApps),
        ...generatedTasks("practice", generatedApps),
      ],
      validation: [
        ...draw(SEEDS.validation, { "dev-seen": "train", dev: "dev" }),
        ...draw(generatedApps > 0 ? SEEDS.heldOutApps : [], {
          "dev-generated": "dev-generated",
          "dev-practice": "dev-practice",
        }),
      ],
      test: draw(SEEDS.test, {
        "test-seen": "train",
        "test-normal": "test-normal",
        "test-challenge": "test-challenge",
      }),
    }),
    world: openAppWorld,
    solution: (task) =>
      randomStream(0, "repair", task.id)() < repairShare ? repairedSolution(task) : referenceSolution(task),
  };
}

/** `folder` is AppWorld's `data`, whose lists name the tasks. */
async function appWorldSuite(settings: AppWorldServersOptions, folder: string): Promise<SkillSuite> {
  const read = async (type: string): Promise<SuiteTask[]> => {
    const list = await readText(join(folder, "datasets", `${type.replace("-", "_")}.txt`));
    return toSuiteTasks(appWorldTasks(list.split(/\r\n?|\n/)), type);
  };
  const servers = appWorldServers(settings);
  return {
    ...splitTasks({
      train: await read("train"),
      validation: await read("dev"),
      test: [...(await read("test-normal")), ...(await read("test-challenge"))],
    }),
    world: (task, options) => servers.open(task, options),
    language: python,
  };
}

const tasks = z.array(z.looseObject({ id: z.string(), scenario: z.string(), instruction: z.string() }));
const ownModule = z.object({
  tasks,
  validationTasks: tasks.default([]),
  testTasks: tasks.default([]),
  world: someFunction<SkillSuite["world"]>(),
  solution: someFunction<SkillSuite["solution"]>().optional(),
});

async function ownSuite(path: string, limits: ImportLimits): Promise<SkillSuite> {
  const remedy = "For skills, `data` is a TypeScript or JavaScript module that exports tasks and world.";
  const data = await importModule(path, ownModule, remedy, limits);
  // The module gets its own tasks back, without the fields that were put over theirs.
  const own = new Map(
    [...data.tasks, ...data.validationTasks, ...data.testTasks].map((task) => [task.id, task]),
  );
  if (own.size < data.tasks.length + data.validationTasks.length + data.testTasks.length)
    throw new InputError(`Two tasks of ${path} have the same id. Give each its own.`);
  const original = (task: SuiteTask): SuiteTask => (own.get(task.id) as unknown as SuiteTask) ?? task;
  // Tasks are hashed, and sent to workers, so our copies leave out any functions.
  const plain = (given: SkillTask[]): SkillTask[] => JSON.parse(JSON.stringify(given));
  const { world, solution } = data;
  return {
    ...splitTasks({
      train: toSuiteTasks(plain(data.tasks), "train"),
      validation: toSuiteTasks(plain(data.validationTasks), "validation"),
      test: toSuiteTasks(plain(data.testTasks), "test"),
    }),
    world: (task, options) => world(original(task), options),
    solution: solution && ((task) => solution(original(task))),
  };
}

interface SuiteOptions extends Pick<AppWorldServersOptions, "requestSeconds" | "waitSeconds"> {
  data?: string;
  appworld?: string[];
  timeout?: number;
  generatedApps?: number;
  repairShare?: number;
}

export async function readSuite(options: SuiteOptions, { signal, warn }: ImportLimits): Promise<SkillSuite> {
  const { data, appworld, timeout, requestSeconds, waitSeconds } = options;
  if (data !== undefined)
    return appworld
      ? appWorldSuite({ urls: appworld, requestSeconds, waitSeconds }, data)
      : ownSuite(data, { timeout, signal, warn });
  if (appworld) throw new InputError("`data` is needed with `appworld`: AppWorld's data folder.");
  return simulatedSuite(options);
}
