import { ops, type Tensor, tf } from "@proj/tensor";
import { secondsOf } from "../perf/measure.js";
import { type KernelCall, kernelCases, type Sizes } from "./kernel-cases.js";
import { Operands } from "./operands.js";

export interface KernelRate {
  name: string;
  seconds: number;
  rate: number;
  unit: "GFLOP/s" | "GB/s";
}

const MOST_CALLS = 1024;
const ENOUGH_SECONDS = 0.05;

/** A GPU works through its queue in order, so a read of the last result waits for all of it. */
async function repeat(call: KernelCall, count: number): Promise<void> {
  for (let i = 1; i < count; i++) tf.dispose(await call());
  const results = await call();
  await ops()
    .sumsOfSquares([results[0] as Tensor])
    .finally(() => tf.dispose(results));
}

/** Doubles the calls until they take long enough to time. The first, which may compile, does not count. */
async function secondsPerCall(call: KernelCall): Promise<number> {
  await repeat(call, 1);
  for (let count = 1; ; count *= 2) {
    const seconds = await secondsOf(() => repeat(call, count));
    if (seconds >= ENOUGH_SECONDS || count >= MOST_CALLS) return seconds / count;
  }
}

/** Each kernel's rate by the wall clock, with the cost of calling it, as a training step meets it. */
export async function rateKernels(sizes: Sizes, signal: AbortSignal): Promise<KernelRate[]> {
  const rates: KernelRate[] = [];
  for (const { name, work, prepare } of kernelCases(sizes)) {
    signal.throwIfAborted();
    const make = new Operands(ops());
    try {
      const seconds = await secondsPerCall(await prepare(make));
      const [amount, unit] =
        "flops" in work ? [work.flops, "GFLOP/s" as const] : [work.bytes, "GB/s" as const];
      rates.push({ name, seconds, rate: amount / seconds / 1e9, unit });
    } finally {
      make.dispose();
    }
  }
  return rates;
}
