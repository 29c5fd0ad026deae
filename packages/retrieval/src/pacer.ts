import { setImmediate } from "node:timers/promises";

const TURN_MS = 20;

/** Gives a function to await within a long loop. It lets timers and signals run now and then, and throws once aborted. */
export function pacer(signal?: AbortSignal): () => Promise<void> {
  let due = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() > due) {
      await setImmediate();
      due = performance.now() + TURN_MS;
    }
    signal?.throwIfAborted();
  };
}
