export interface ServerPool {
  /** Waits its turn for a server, which is the caller's alone until `release`. */
  take(signal?: AbortSignal): Promise<string>;
  release(url: string): void;
}

export function serverPool(urls: string[], waitSeconds: number): ServerPool {
  const free = [...urls];
  const waiting = new Set<(url: string) => void>();
  return {
    async take(signal) {
      signal?.throwIfAborted();
      return (
        free.shift() ??
        new Promise((resolve, reject) => {
          const leave = (): void => {
            waiting.delete(serve);
            clearTimeout(timer);
            signal?.removeEventListener("abort", giveUp);
          };
          const serve = (url: string): void => {
            leave();
            resolve(url);
          };
          const giveUp = (): void => {
            leave();
            const problem = `No AppWorld server of ${urls.length} came free in ${waitSeconds} s.`;
            const remedy = "Close each world after use, add servers, or raise waitSeconds.";
            reject(signal?.aborted ? signal.reason : new Error(`${problem} ${remedy}`));
          };
          const timer = setTimeout(giveUp, waitSeconds * 1000);
          signal?.addEventListener("abort", giveUp);
          waiting.add(serve);
        })
      );
    },
    release(url) {
      const [next] = waiting;
      if (next) next(url);
      else free.push(url);
    },
  };
}
