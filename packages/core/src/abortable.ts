import { addAbortListener, setMaxListeners } from "node:events";

/**
 * A promise that also rejects when one of the signals fires. `start` returns a clean-up function, which is called
 * just before the promise settles, whichever way it does.
 */
export function abortable<T>(
  signals: (AbortSignal | undefined)[],
  start: (resolve: (value: T) => void, reject: (error: unknown) => void) => () => void,
): Promise<T> {
  const given = signals.filter((signal) => signal !== undefined);
  // There is a listener for each promise under way, which is no leak.
  setMaxListeners(0, ...given);
  return new Promise<T>((resolve, reject) => {
    for (const signal of given) signal.throwIfAborted();
    const settling =
      <V>(settle: (value: V) => void) =>
      (value: V): void => {
        for (const listener of listeners) listener[Symbol.dispose]();
        cleanUp();
        settle(value);
      };
    const cleanUp = start(settling(resolve), settling(reject));
    const listeners = given.map((signal) => addAbortListener(signal, () => settling(reject)(signal.reason)));
  });
}
