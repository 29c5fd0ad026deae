/** A fault in the user's environment or reward. It costs the batch its update, not the run. */
export class EpisodeError extends Error {
  override readonly name = "EpisodeError";
}

/** Runs the user's code, and names `source` if it throws. Bad input and aborts pass through: no later batch would mend them. */
export async function blaming<T>(source: string, work: () => T | Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (cause) {
    if (cause instanceof Error && ["InputError", "AbortError"].includes(cause.name)) throw cause;
    throw new EpisodeError(`${source} threw: ${cause instanceof Error ? cause.message : cause}`, { cause });
  }
}

/** Like `Promise.all`, but it fails only when all have ended, so nothing runs on behind the error. */
export async function allEnded<T>(work: readonly Promise<T>[]): Promise<T[]> {
  return (await Promise.allSettled(work)).map((result) => {
    if (result.status === "rejected") throw result.reason;
    return result.value;
  });
}
