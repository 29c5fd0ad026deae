import { join } from "node:path";
import { InputError, randomStream, shuffled, type Teacher } from "@proj/core";
import type { EpisodeContext } from "@proj/grpo";
import type { Context, Lesson } from "../context/context.js";
import type { OpenAgent } from "../definition/open-agent.js";
import type { AgentOptions } from "../definition/resolve-options.js";
import type { Task } from "../definition/tasks.js";
import { chatEndpoint } from "../models/chat-endpoint.js";
import { MOST_TRIED_AHEAD, triageContext } from "./promising-tasks.js";
import { teachInWaves } from "./waves.js";

interface Teaching extends Pick<EpisodeContext, "tokenizer"> {
  tasks: Task[];
  teacher?: Teacher;
}

/** The endpoint that `teacher` names, if any. Its replies stay with the run, so that a resume gets the same lessons. */
export function openTeacher(options: AgentOptions, out: string, { warn }: Context): Teacher | undefined {
  const { teacher: address, teacherModel: model } = options as Record<string, string | undefined>;
  const { timeout } = options;
  if (address)
    return chatEndpoint({
      role: "teacher",
      address,
      model,
      folder: join(out, "teacher"),
      timeout,
      onWait: warn,
    });
  if (model) throw new InputError("`teacherModel` needs `teacher`, the endpoint's address. Add it.");
  return undefined;
}

/** The tokens that the policy would need for a lesson's longest turn, with the token that ends it. */
function longestTurn({ turns, stop = [] }: Lesson, { tokenizer }: Pick<Teaching, "tokenizer">): number {
  const ending = (action: string): number => Number(!stop.some((text) => action.endsWith(text)));
  return Math.max(...turns.map(({ action }) => tokenizer.encode(action).length + ending(action)));
}

type Filter = (task: Task) => Promise<boolean>;

/**
 * `warmStart` demonstrations, from the tasks in a seeded order. A task that the teacher fails is passed over, and so is a
 * lesson with a turn that the policy would not be allowed to finish.
 */
export async function gatherLessons(
  { definition, options: { warmStart, seed, maxTokens }, workload: { teach, stressed } }: OpenAgent,
  { tasks, ...teaching }: Teaching,
  context: Context,
): Promise<Lesson[]> {
  const { warn, signal } = context;
  if (warmStart === 0) return [];
  if (!teach) throw new InputError(`${definition.name} has no teacher. Set \`warmStart\` to 0.`);
  const order = shuffled(tasks, randomStream(seed, "warm start"));
  const lessons: Lesson[] = [];
  const tooLong: number[] = [];
  const tried = new Set<Task>();

  async function lessonsOn(task: Task, suits?: Filter): Promise<Lesson[]> {
    if (suits && !(await suits(task))) return [];
    tried.add(task);
    const random = randomStream(seed, "lesson", task.id);
    return [(await teach?.(task, { ...teaching, random, signal })) ?? []].flat();
  }

  /** Adds lessons until there are `wanted` in all, or the tasks run out. */
  function gather(from: Task[], wanted: number, suits?: Filter): Promise<number> {
    async function teachWave(wave: Task[]): Promise<number> {
      for (const lesson of (await Promise.all(wave.map((task) => lessonsOn(task, suits)))).flat()) {
        const longest = longestTurn(lesson, teaching);
        if (longest > maxTokens) tooLong.push(longest);
        else if (lessons.length < wanted) lessons.push(lesson);
      }
      return lessons.length;
    }
    return teachInWaves(from, wanted, context, teachWave, lessons.length);
  }

  if (stressed) {
    const isStressed = (task: Task) => stressed.has(task, triageContext(task, teaching.tokenizer, signal));
    await gather(order.slice(0, MOST_TRIED_AHEAD), Math.round(stressed.share * warmStart), isStressed);
  }
  await gather(
    order.filter((task) => !tried.has(task)),
    warmStart,
  );
  if (tooLong.length > 0) {
    const most = tooLong.reduce((a, b) => Math.max(a, b));
    warn(
      `${tooLong.length} demonstrations are left out, with a turn of up to ${most} tokens where \`maxTokens\` is ${maxTokens}.`,
    );
  }
  if (lessons.length === warmStart) return lessons;
  if (lessons.length === 0 && tooLong.length > 0) {
    warn("No demonstration fits in a turn, so there is no warm start. Raise `maxTokens`.");
    return [];
  }
  if (lessons.length === 0) {
    warn(
      `The teacher solved none of ${tried.size} questions, so there is no warm start. Check that the passages hold the answers word for word, or that the solutions pass their checks, or try another \`teacher\`.`,
    );
    return [];
  }
  return repeatedTo(warmStart, lessons, warn);
}

/** The first `count` lessons, which start over if there are too few. */
export function repeatedTo<T>(count: number, lessons: readonly T[], warn: Context["warn"]): T[] {
  if (lessons.length < count)
    warn(`Only ${lessons.length} questions could be demonstrated, so some are repeated.`);
  return Array.from({ length: count }, (_, i) => lessons[i % lessons.length] as T);
}
