import type { EpisodeContext } from "@proj/grpo";
import { randomStream, shuffled } from "@proj/models";
import type { Context } from "./command.js";
import type { Lesson, Task, Workload } from "./pipelines/pipeline.js";

type Tokenizer = EpisodeContext["tokenizer"];

/** How many tasks a teacher or a retriever is given at once. */
const WAVE = 8;
/** A teacher that fails this often before its first success is not paid to go through the whole file. */
const MOST_FAILURES = 200;

/** `--warm-start` demonstrations, from the tasks in a seeded order. A task that the teacher fails is passed over. */
export async function gatherLessons(
  { settings, terminal, signal }: Context,
  workload: Workload,
  tasks: Task[],
  tokenizer: Tokenizer,
): Promise<Lesson[]> {
  const { warmStart = 0, seed = 0 } = settings;
  const order = shuffled(tasks, randomStream(seed, "warm start"));
  const lessons: Lesson[] = [];
  let tried = 0;
  while (
    lessons.length < warmStart &&
    tried < (lessons.length > 0 ? order.length : Math.min(order.length, MOST_FAILURES))
  ) {
    signal.throwIfAborted();
    const wave = order.slice(tried, tried + Math.min(WAVE, warmStart - lessons.length));
    const taught = await Promise.all(
      wave.map((task) =>
        workload.teach(task, { random: randomStream(seed, "lesson", task.id), tokenizer, signal }),
      ),
    );
    lessons.push(...taught.flatMap((lesson) => lesson ?? []).slice(0, warmStart - lessons.length));
    tried += wave.length;
    terminal.progress("Making demonstrations", lessons.length, warmStart);
  }
  terminal.endBar();
  if (lessons.length === warmStart) return lessons;
  if (lessons.length === 0) {
    terminal.warn(
      `The teacher solved none of ${tried} questions, so there is no warm start. Check that the passages hold the answers word for word, or that the solutions pass their checks, or try another --teacher.`,
    );
    return [];
  }
  terminal.warn(`Only ${lessons.length} questions could be demonstrated, so some are repeated.`);
  return Array.from({ length: warmStart }, (_, i) => lessons[i % lessons.length] as Lesson);
}

/** The tasks worth a group of RL: one whose episodes all fail teaches nothing. All of them, if none is. */
export async function promisingTasks(
  { settings, terminal, signal }: Context,
  workload: Workload,
  tasks: Task[],
  tokenizer: Tokenizer,
): Promise<Task[]> {
  const { promising } = workload;
  if (!promising || settings.steps === 0) return tasks;
  const kept: Task[] = [];
  for (let done = 0; done < tasks.length; done += WAVE) {
    signal.throwIfAborted();
    const wave = tasks.slice(done, done + WAVE);
    const verdicts = await Promise.all(
      wave.map((task) => promising(task, { random: randomStream("promising", task.id), tokenizer, signal })),
    );
    kept.push(...wave.filter((_, i) => verdicts[i]));
    terminal.progress("Finding questions that can be answered", done + wave.length, tasks.length);
  }
  if (kept.length === 0) return tasks;
  if (kept.length < tasks.length) {
    terminal.note(
      `RL leaves out ${tasks.length - kept.length} of ${tasks.length} questions, whose answers the scripted teacher cannot find. --all-questions keeps them.`,
    );
  }
  return kept;
}
