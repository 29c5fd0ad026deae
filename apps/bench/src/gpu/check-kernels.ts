import { type Ops, ops, plainOps, tf } from "@proj/tensor";
import { type Agreement, agreement, type Values } from "./agreement.js";
import type { Devices } from "./devices.js";
import { type KernelCase, kernelCases, type Sizes } from "./kernel-cases.js";
import { Operands } from "./operands.js";

/** Sizes that are small enough for the slow reference ops, and that run past the edges of the kernels' tiles. */
const SMALL: Sizes = {
  hidden: 136,
  wide: 152,
  heads: 4,
  keyHeads: 2,
  headSize: 64,
  vocabulary: 523,
  promptTokens: 107,
  completionTokens: 5,
  groupSize: 5,
  precision: "fp32",
  weightCopies: 1,
};
const LIMITS = { exact: 1e-4, rounded: 2e-2 };

async function resultsOf({ prepare }: KernelCase, given: Ops): Promise<Values[]> {
  const make = new Operands(given);
  try {
    const results = await (await prepare(make))();
    return await Promise.all(results.map((result) => result.data())).finally(() => tf.dispose(results));
  } finally {
    make.dispose();
  }
}

interface Check {
  devices: Devices;
  cases: KernelCase[];
  /** Gives the ops to compare with, once the processor is in use. */
  reference: () => Ops;
  signal: AbortSignal;
}

async function check({ devices, cases, reference, signal }: Check): Promise<Agreement[]> {
  const agreements: Agreement[] = [];
  for (const kernel of cases) {
    signal.throwIfAborted();
    const expected = await devices.onProcessor(() => resultsOf(kernel, reference()));
    const actual = await resultsOf(kernel, ops());
    const [name, limit] = kernel.rounded
      ? [`${kernel.name}, bf16`, LIMITS.rounded]
      : [kernel.name, LIMITS.exact];
    agreements.push(agreement(name, actual, expected, limit));
  }
  return agreements;
}

/** Holds each kernel on the device against its plain definition on the processor. */
export function checkKernels(devices: Devices, signal: AbortSignal): Promise<Agreement[]> {
  const inBf16 = devices.tested.hasBf16Dot ? kernelCases({ ...SMALL, precision: "bf16" }) : [];
  const cases = [...kernelCases(SMALL), ...inBf16.filter(({ rounded, draws }) => rounded && !draws)];
  return check({ devices, cases, reference: () => plainOps, signal });
}

/** Some faults of a GPU show only at a model's real sizes. The plain definitions would take hours there, so `native` stands in. */
export function checkKernelsAt(sizes: Sizes, devices: Devices, signal: AbortSignal): Promise<Agreement[]> {
  const cases = kernelCases({ ...sizes, weightCopies: 1 }).filter(({ draws }) => !draws);
  return check({ devices, cases, reference: ops, signal });
}
