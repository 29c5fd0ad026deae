import { existsSync } from "node:fs";
import { readYaml } from "@proj/datasets";
import { CURRICULA, type Curriculum, scheduleCurriculum } from "@proj/memory-qa";
import { InputError } from "../input-error.js";
import type { Workload } from "../pipelines/pipeline.js";
import type { Settings } from "../settings/settings.js";
import type { ChatTask } from "./open-chats.js";

async function readCurriculum(given: NonNullable<Settings["curriculum"]>): Promise<unknown> {
  if (typeof given !== "string") return given;
  const preset = Object.entries(CURRICULA).find(([name]) => name === given.toUpperCase());
  if (preset) return preset[1];
  if (existsSync(given)) return readYaml(given);
  throw new InputError(
    `--curriculum is "${given}". Choose from ${Object.keys(CURRICULA).join(", ")}, or give a YAML or JSON file.`,
  );
}

/** The order of training that `--curriculum` asks for, if any. */
export async function openCurriculum({
  curriculum: given,
  seed,
}: Settings): Promise<Workload<ChatTask>["schedule"]> {
  if (given === undefined) return undefined;
  const curriculum = (await readCurriculum(given)) as Curriculum;
  return (tasks, length) => {
    const names = [...new Set(tasks.map(({ set }) => set))];
    const sources = Object.fromEntries(names.map((name) => [name, tasks.filter(({ set }) => set === name)]));
    return scheduleCurriculum({ curriculum, sources, length, seed });
  };
}
