import { abortable } from "@proj/core";

export interface ServerPool {
  /** Waits its turn for a server, which is the caller's alone until it is given back. It fails if none answers. */
  take(signal?: AbortSignal): Promise<string>;
  release(url: string): void;
  /** Gives back a server that has died. It serves again once `answers` says so. */
  leaveOut(url: string, outage: Outage): void;
}

interface Outage {
  error: Error;
  answers(): Promise<boolean>;
}

const PROBE_EVERY_MS = 1000;

export function serverPool(urls: string[], waitSeconds: number): ServerPool {
  const free = [...urls];
  const dead = new Map<string, Outage>();
  const waiting = new Set<{ serve(url: string): void; reject(error: Error): void }>();
  let probing = false;

  function release(url: string): void {
    const [next] = waiting;
    if (next) next.serve(url);
    else free.push(url);
  }

  /**
   * Checks whether dead servers answer again. It runs only while a caller waits for a server, so that an idle
   * pool does not keep the process alive.
   */
  async function probe(): Promise<void> {
    if (probing || dead.size === 0) return;
    probing = true;
    const asked = [...dead];
    await Promise.all(
      asked.map(async ([url, { answers }]) => (await answers()) && dead.delete(url) && release(url)),
    );
    probing = false;
    if (asked.length < urls.length || dead.size < urls.length) return;
    const errors = [...dead.values()].map(({ error }) => error.message);
    for (const { reject } of waiting)
      reject(new Error(["No AppWorld server answers.", ...errors].join("\n")));
  }

  function waitInLine(signal?: AbortSignal): Promise<string> {
    return abortable([signal], (serve, reject) => {
      const problem = `No AppWorld server of ${urls.length} came free in ${waitSeconds} s.`;
      const remedy = "Close each world after use, add servers, or raise `waitSeconds`.";
      const timer = setTimeout(() => reject(new Error(`${problem} ${remedy}`)), waitSeconds * 1000);
      const probes = setInterval(probe, PROBE_EVERY_MS);
      const waiter = { serve, reject };
      waiting.add(waiter);
      return () => {
        waiting.delete(waiter);
        clearTimeout(timer);
        clearInterval(probes);
      };
    });
  }

  return {
    async take(signal) {
      signal?.throwIfAborted();
      void probe();
      return free.shift() ?? waitInLine(signal);
    },
    release,
    leaveOut: (url, outage) => void dead.set(url, outage),
  };
}
