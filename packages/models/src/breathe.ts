import { setImmediate } from "node:timers/promises";

const INTERVAL_MS = 20;
let lastBreath = 0;

/** Lets the event loop turn if it has not lately, so that signals and progress live through long sums. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  if (performance.now() - lastBreath > INTERVAL_MS) {
    await setImmediate();
    lastBreath = performance.now();
  }
  signal?.throwIfAborted();
}
