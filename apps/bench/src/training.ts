import { demonstration, grpoObjective, type TrainEvent, type TrainResult, train } from "@proj/grpo";
import { randomStream, shuffled } from "@proj/models";
import type { Context } from "./command.js";
import { openPolicy } from "./open-policy.js";
import { chooseTasks, type Task, type Workload } from "./pipelines/pipeline.js";
import { OBJECTIVE, pick, TRAINER } from "./settings/settings.js";
import { toMetadata } from "./settings/stored-settings.js";
import type { Terminal } from "./terminal/terminal.js";

function show(terminal: Terminal, event: TrainEvent): void {
  if (event.type === "warning") terminal.warn(event.message);
  else if (event.type === "validation")
    terminal.note(`Step ${event.step}: validation reward ${event.reward.toFixed(3)}`);
  else {
    const { step, reward, loss, gradNorm } = event.metrics;
    const [label, figure] =
      event.type === "step"
        ? ["Training", `reward ${reward?.toFixed(3) ?? "none"}`]
        : ["Warm start", `loss ${loss.toFixed(3)}`];
    terminal.progress(label, step, event.steps, `${figure}, gradient norm ${gradNorm.toFixed(2)}`);
  }
}

/** A name under `runs/` that no earlier run has. */
export function newFolderName(kind: string): string {
  return `runs/${kind}-${new Date()
    .toISOString()
    .replace(/\D/g, "")
    .replace(/^(.{8})(.{6})/, "$1-$2-")}`;
}

/** Turns the settings into one call of the trainer. */
export async function trainModel(context: Context, workload: Workload, out: string): Promise<TrainResult> {
  const { settings, terminal, signal } = context;
  const { evalEvery, warmStart = 0, seed = 0, resume } = settings;
  const tasks = chooseTasks(workload, evalEvery === 0 && !workload.fixedSplit ? "all" : "train", settings);
  const validationTasks = evalEvery === 0 ? [] : chooseTasks(workload, "validation", settings);
  const objective = grpoObjective(pick(settings, OBJECTIVE));

  const policy = await openPolicy(context, { precision: "fastest" });
  try {
    const { model, precision, backend } = policy.describe();
    terminal.note(
      `Training ${model} on ${tasks.length} questions, in ${precision} on ${backend.device}. The run is in ${out}.`,
    );
    if (warmStart > tasks.length)
      terminal.warn(`There are only ${tasks.length} questions to demonstrate, so some are repeated.`);
    const order = shuffled(tasks, randomStream(seed, "warm start"));
    const lessons = await Promise.all(
      Array.from({ length: warmStart }, (_, i) => workload.teach(order[i % order.length] as Task)),
    );
    return await train({
      ...pick(settings, TRAINER),
      policy,
      tasks,
      validationTasks,
      demonstrations: lessons.map((lesson) => demonstration({ tokenizer: policy.tokenizer, ...lesson })),
      environment: workload.environment,
      objective,
      out,
      resume,
      dependsOn: workload.dependsOn,
      metadata: toMetadata(settings),
      signal,
      onProgress: (event) => show(terminal, event),
    });
  } finally {
    policy.dispose();
  }
}
