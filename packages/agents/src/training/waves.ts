import type { Context } from "../context/context.js";

/** How many tasks a teacher is given at once. */
const WAVE = 8;
/** A teacher that fails this often before its first success is not paid to go through the whole file. */
const MOST_FAILURES = 200;

/**
 * Hands tasks to `teach` a few at a time, until it has `wanted` demonstrations or the tasks run out. `teach` returns how
 * many it has so far. The result is the number of tasks that were tried.
 */
export async function teachInWaves<Task>(
  tasks: readonly Task[],
  wanted: number,
  { progress, signal }: Context,
  teach: (wave: Task[]) => Promise<number>,
  madeBefore = 0,
): Promise<number> {
  let [made, tried] = [madeBefore, 0];
  while (made < wanted && tried < tasks.length && (made > 0 || tried < MOST_FAILURES)) {
    signal.throwIfAborted();
    const wave = tasks.slice(tried, tried + Math.min(WAVE, wanted - made));
    made = await teach(wave);
    tried += wave.length;
    progress("Making demonstrations", Math.min(made, wanted), wanted);
  }
  if (made < wanted) progress("Making demonstrations", made, made);
  return tried;
}
