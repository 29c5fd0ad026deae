import { resolve } from "node:path";
import { omit, pick } from "@proj/core";
import { demonstration, type TrainOptions, type TrainResult, train, trainerOptions } from "@proj/grpo";
import type { Context } from "../context/context.js";
import { chooseTasks } from "../definition/choose-tasks.js";
import type { OpenAgent } from "../definition/open-agent.js";
import { shapeOf } from "../definition/resolve-options.js";
import type { Task } from "../definition/tasks.js";
import { keysOfTraining, trainedQuestionKeys } from "../evaluation/held-out.js";
import { NEW_ADAPTER, openPolicy } from "../models/open-policy.js";
import { type RunMetadata, type StoredRun, storable, withheldNames } from "../runs/stored-run.js";
import { addTrainedQuestions } from "../runs/trained-questions.js";
import { gatherLessons, openTeacher } from "./lessons.js";
import { methodOf, SAPO_TERM, TRAINING_QUESTIONS, type TrainingParts } from "./method.js";
import { choosesTasks, promisingTasks } from "./promising-tasks.js";
import { inputsThatMayChange, refuseOtherOptions } from "./resume.js";

export interface TrainingPlace {
  out: string;
  resume?: boolean;
  /** The run in `out`, if there is one to resume. */
  begun?: StoredRun;
  /** Without it, the work is done in this process. */
  executor?(parts: TrainingParts): Promise<TrainOptions<Task>["executor"]>;
}

function metadataOf({ definition, options, workload }: OpenAgent, out: string): RunMetadata {
  const unused = [
    ...(options.objective === "sapo" ? [] : SAPO_TERM),
    ...(options.adapter || options.allWeights ? NEW_ADAPTER : []),
  ];
  return {
    agent: definition.name,
    folder: resolve(out),
    corpusFingerprint: workload.corpusFingerprint,
    withheld: withheldNames(options),
    ...storable(shapeOf(definition), { ...omit(options, unused), ...omit(workload.settled ?? {}, []) }),
  };
}

/** The tasks to train and to validate on. With a schedule, `order` has every draw of the run. */
async function tasksOf({
  options,
  data,
  workload,
}: OpenAgent): Promise<{ all: Task[]; order?: Task[]; validationTasks: Task[] }> {
  const { evalEvery, limit = Infinity, validationLimit = Infinity, steps, groupsPerStep, seed } = options;
  const withMade = async (tasks: Task[]): Promise<Task[]> => [
    ...tasks,
    ...((await workload.makeTasks?.(tasks)) ?? []),
  ];
  const chosen = await withMade(
    chooseTasks(data, evalEvery === 0 && !data.fixedSplit ? "all" : "train", options),
  );
  const order = data.schedule?.(chosen, steps * groupsPerStep || chosen.length);
  const sample = { seed, limit: Math.min(limit, validationLimit) };
  const isValidated = evalEvery > 0 && !(data.validationIsOptional && data.tasks("validation").length === 0);
  const validationTasks = isValidated ? await withMade(chooseTasks(data, "validation", sample)) : [];
  return { all: order ? [...new Set(order)] : chosen, order, validationTasks };
}

/** Turns an agent into one call of the trainer. */
export async function trainOpenAgent(
  agent: OpenAgent,
  { out, resume, begun, executor }: TrainingPlace,
  context: Context,
): Promise<TrainResult> {
  const { options, data, workload } = agent;
  if (begun) refuseOtherOptions(agent, begun);
  const teacher = openTeacher(options, out, context);
  const { all, order, validationTasks } = await tasksOf(agent);
  await workload.prepare?.([...all, ...validationTasks]);
  const trainedOn = [
    ...keysOfTraining(data, options.evalEvery),
    ...(await trainedQuestionKeys(agent, context)).keys,
  ];

  const policy = await openPolicy(options, context);
  let recording: Promise<void> | undefined;
  const record = (): Promise<void> => (recording ??= addTrainedQuestions(out, trainedOn));
  try {
    const { tokenizer } = policy;
    const { model, weights, precision, backend } = policy.describe();
    context.note(
      `Training ${model} on ${all.length} questions, in ${precision}${weights === "stored" ? "" : ` with ${weights} weights`} on ${backend.device}. The run is in ${out}.`,
    );
    const teaching = { tasks: all, tokenizer, teacher };
    const demonstrations = workload.demonstrate
      ? await workload.demonstrate({ policy, tasks: all, out })
      : (await gatherLessons(agent, teaching, context)).map((lesson) =>
          demonstration({ tokenizer, ...lesson }),
        );
    const triesAll = begun?.config.settings.shuffle === true;
    const { tasks, inOrder } = order
      ? { tasks: order, inOrder: true }
      : await promisingTasks(agent, { ...teaching, triesAll }, context);
    const parts = { policy, tasks, validationTasks };
    const method = methodOf(agent, parts);
    const dependsOn = { ...method.dependsOn, ...(choosesTasks(workload) && { [TRAINING_QUESTIONS]: all }) };
    const result = await train({
      ...pick(options, Object.keys(trainerOptions)),
      shuffle: !inOrder,
      demonstrations,
      ...method,
      dependsOn,
      mayChange: await inputsThatMayChange(agent, dependsOn, begun),
      executor: await executor?.(parts),
      out,
      resume,
      metadata: metadataOf(agent, out),
      signal: context.signal,
      onProgress(event) {
        // The first step or validation shows that the folder is this run's. A failure is thrown below.
        if (event.type !== "warning") record().catch(() => {});
        context.report(event);
      },
    });
    await record();
    return result;
  } finally {
    policy.dispose();
  }
}
