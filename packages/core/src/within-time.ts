import { abortable } from "./abortable.js";

/** `onSlow` is called once a wait has lasted this long. */
const SLOW_SECONDS = 20;

export interface WaitLimit {
  seconds: number;
  /** Makes the error for a wait that has reached the limit. */
  late(): Error;
  /** Is called once, if the wait is slow. */
  onSlow?(): void;
  /** While this holds, the wait begins anew: what is awaited may be in a queue behind other work. */
  isBusy?(): boolean;
  signal?: AbortSignal;
}

/**
 * Waits for someone else's promise, until the limit or the signal. It counts ticks, so time in which this process was
 * computing, and could not have heard of the result, is not held against it.
 */
export function withinTime<T>(
  work: T | Promise<T>,
  { seconds, late, onSlow, isBusy, signal }: WaitLimit,
): Promise<T> {
  const promise = Promise.resolve(work);
  // A failure that comes after the wait is over is of no interest.
  promise.catch(() => {});
  return abortable([signal], (resolve, reject) => {
    const tickSeconds = Math.min(1, seconds / 4);
    let ticks = 0;
    const timer = setInterval(() => {
      ticks = isBusy?.() ? 0 : ticks + 1;
      if (ticks * tickSeconds >= seconds) reject(late());
      else if (ticks === Math.ceil(SLOW_SECONDS / tickSeconds)) onSlow?.();
    }, 1000 * tickSeconds);
    promise.then(resolve, reject);
    return () => clearInterval(timer);
  });
}
