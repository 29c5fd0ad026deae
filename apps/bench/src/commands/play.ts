import { appTasks, findAppTask, openAppWorld } from "@proj/app-world";
import type { SkillTask, World } from "@proj/skill-library";
import type { Context, Report } from "../command.js";
import type { Settings } from "../settings/settings.js";
import { openSuite } from "../skills/open-suite.js";
import { findTask } from "../skills/skill-suite.js";

async function openTask(settings: Settings, signal: AbortSignal): Promise<{ task: SkillTask; world: World }> {
  if (settings.data === undefined) {
    const task = findAppTask(settings.task ?? (appTasks({ split: "train" })[0]?.id as string));
    return { task, world: await openAppWorld(task) };
  }
  const { parts, world } = await openSuite(settings);
  const task = findTask(Object.values(parts).flat(), settings.task);
  return { task, world: await world(task, { signal }) };
}

export async function run({ settings, args, signal }: Context): Promise<Report> {
  const { task, world } = await openTask(settings, signal);
  const observations: string[] = [];
  for (const code of args) {
    signal.throwIfAborted();
    observations.push((await world.execute(code)).output);
  }
  const { success, answer } = await world.check();
  const verdict = success
    ? "Solved."
    : (await world.finished())
      ? "Not solved."
      : "Not finished: end with done().";
  await world.close();
  const turns = args.map((code, i) => `> ${code}\n${observations[i]}`.trimEnd());
  return {
    json: { task: task.id, instruction: task.instruction, observations, success, answer },
    text: [world.guide, `Task ${task.id}: ${task.instruction}`, ...turns, verdict].join("\n\n"),
  };
}
