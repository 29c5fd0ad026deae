import { addon } from "./addon.js";

/** The seconds that `work` spends in each native kernel. Each is waited for, so JavaScript does not overlap with them. */
export async function timeKernels(work: () => Promise<void>): Promise<Record<string, number>> {
  const kernels = addon() as unknown as Record<string, unknown>;
  const untimed = { ...kernels };
  const { finish } = addon();
  const seconds: Record<string, number> = {};
  for (const [name, kernel] of Object.entries(untimed)) {
    if (typeof kernel !== "function" || kernel === finish) continue;
    kernels[name] = (...args: unknown[]): unknown => {
      const start = performance.now();
      const result = kernel(...args);
      finish();
      seconds[name] = (seconds[name] ?? 0) + (performance.now() - start) / 1000;
      return result;
    };
  }
  await work().finally(() => Object.assign(kernels, untimed));
  return seconds;
}
