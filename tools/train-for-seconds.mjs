// How pilots give each arm the same machine time.
import { rmSync } from "node:fs";
import { trainAgent } from "../packages/agents/dist/index.js";

/** Trains afresh until its steps have had so many seconds of processor time, which other work on the machine does not change. */
export function trainForSeconds(seconds, options) {
  const stop = new AbortController();
  let start;
  const onProgress = ({ type }) => {
    if (type !== "step") return;
    start ??= process.cpuUsage();
    if (process.cpuUsage(start).user >= 1e6 * seconds) stop.abort();
  };
  rmSync(options.out, { recursive: true, force: true });
  return trainAgent({ ...options, steps: 100_000, signal: stop.signal, onProgress });
}
