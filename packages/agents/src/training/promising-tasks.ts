import { randomStream, shuffled } from "@proj/core";
import type { EpisodeContext } from "@proj/grpo";
import type { Context } from "../context/context.js";
import type { OpenAgent } from "../definition/open-agent.js";
import type { Task } from "../definition/tasks.js";
import type { Workload } from "../definition/workload.js";

/** How many tasks a retriever is given at once. */
const WAVE = 8;
/** Of more tasks than this, only as many are tried as the run will draw. If this many all fail, the rest are not tried. */
export const MOST_TRIED_AHEAD = 3000;
/** While the stressed tasks are short of their share, one in this many of the ordinary tasks is still taken. */
const MOST_THINNING = 4;

interface Choosing extends Pick<EpisodeContext, "tokenizer"> {
  tasks: Task[];
  /** Set when resuming a run that began by shuffling all the promising tasks, so that every task must be checked again. */
  triesAll?: boolean;
}

/** Whether the trainer's tasks are worked out from the data's, and are not simply those. */
export function choosesTasks({ promising, stressed }: Workload): boolean {
  return (promising ?? stressed) !== undefined;
}

/** The context in which a task is sorted into its kind. It is the same in every run, and so the kinds are too. */
export function triageContext(
  task: Task,
  tokenizer: EpisodeContext["tokenizer"],
  signal: AbortSignal,
): EpisodeContext {
  return { random: randomStream("promising", task.id), tokenizer, signal };
}

/** Takes tasks as they are offered, but passes over ordinary ones while the stressed ones have less than their share. */
class Draws {
  readonly tasks: Task[] = [];
  #stressed = 0;
  #passedOver = 0;

  constructor(readonly share: number) {}

  offer(task: Task, isStressed: boolean): void {
    const isCrowded = this.#stressed < this.share * this.tasks.length;
    if (isStressed) this.#stressed++;
    else if (isCrowded && ++this.#passedOver % MOST_THINNING !== 0) return;
    this.tasks.push(task);
  }
}

/**
 * The tasks worth a group of RL: one whose episodes all fail teaches nothing. All of them, if none is. Where they come
 * `inOrder`, the trainer must not shuffle them, and a longer run would have begun with the same ones.
 */
export async function promisingTasks(
  { options, workload: { promising, stressed } }: OpenAgent,
  { tasks, tokenizer, triesAll }: Choosing,
  { progress, note, signal }: Context,
): Promise<{ tasks: Task[]; inOrder: boolean }> {
  if (!promising && !stressed) return { tasks, inOrder: false };
  const { steps, groupsPerStep, seed } = options;
  const inOrder = stressed !== undefined || (tasks.length > MOST_TRIED_AHEAD && !triesAll);
  const order = inOrder ? shuffled(tasks, randomStream(seed, "promising tasks")) : tasks;
  const needed = inOrder || steps === 0 ? steps * groupsPerStep : Infinity;
  const label = "Finding questions that can be answered";
  const kept: [task: Task, isStressed: boolean][] = [];
  const draws = new Draws(stressed?.share ?? 0);
  let tried = 0;
  while (
    tried < order.length &&
    draws.tasks.length < needed &&
    (kept.length > 0 || !inOrder || tried < MOST_TRIED_AHEAD)
  ) {
    signal.throwIfAborted();
    const wave = order.slice(tried, tried + WAVE).map(async (task): Promise<typeof kept> => {
      const context = triageContext(task, tokenizer, signal);
      if (promising && !(await promising(task, context))) return [];
      return [[task, (await stressed?.has(task, context)) ?? false]];
    });
    for (const found of (await Promise.all(wave)).flat()) {
      kept.push(found);
      draws.offer(...found);
    }
    tried += wave.length;
    progress(
      label,
      ...(inOrder
        ? ([Math.min(draws.tasks.length, needed), needed] as const)
        : ([tried, order.length] as const)),
    );
  }
  if (kept.length === 0) return { tasks: order, inOrder };
  if (kept.length < tried) {
    const remedy = "allQuestions" in options ? " `allQuestions` keeps them." : "";
    note(
      `RL leaves out ${tried - kept.length} of ${tried} questions, whose answers the scripted teacher cannot find.${remedy}`,
    );
  }
  for (let epoch = 1; stressed && draws.tasks.length < needed; epoch++) {
    for (const found of shuffled(kept, randomStream(seed, "promising tasks", epoch))) draws.offer(...found);
  }
  return { tasks: draws.tasks, inOrder };
}
