import { setImmediate } from "node:timers/promises";

const NAP_MS = 0.2;
const neverWoken = new Int32Array(new SharedArrayBuffer(4));

/**
 * While anything is pending, Dawn polls its device in every turn of the event loop, which takes a
 * whole core from the driver and the environments. A short sleep in each turn gives it back.
 */
export async function napUntil(work: Promise<void>): Promise<void> {
  let pending = true;
  const settle = (): void => {
    pending = false;
  };
  work.then(settle, settle);
  await setImmediate();
  while (pending) {
    Atomics.wait(neverWoken, 0, 0, NAP_MS);
    await setImmediate();
  }
  return work;
}
