import { appTasks, findAppTask, openAppWorld } from "@proj/app-world";
import type { Context, Report } from "../command.js";

export async function run({ settings, args, signal }: Context): Promise<Report> {
  const task = findAppTask(settings.task ?? (appTasks({ split: "train" })[0]?.id as string));
  const world = await openAppWorld(task);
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
