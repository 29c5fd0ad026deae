import { addon } from "./addon.js";

/** The seconds that `work` spends in each native kernel. */
export async function timeKernels(work: () => Promise<void>): Promise<Record<string, number>> {
  const kernels = addon() as unknown as Record<string, unknown>;
  const untimed = { ...kernels };
  const seconds: Record<string, number> = {};
  for (const [name, kernel] of Object.entries(untimed)) {
    if (typeof kernel !== "function") continue;
    kernels[name] = (...args: unknown[]): unknown => {
      const start = performance.now();
      const result = kernel(...args);
      seconds[name] = (seconds[name] ?? 0) + (performance.now() - start) / 1000;
      return result;
    };
  }
  await work().finally(() => Object.assign(kernels, untimed));
  return seconds;
}
