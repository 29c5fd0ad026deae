import { loadPolicy, type Policy } from "@proj/models";
import { type Precision, peakDeviceBytes } from "@proj/tensor";
import { SHAPES, type ShapeName, withShape } from "../perf/shapes.js";
import { type StepTimes, timeSteps } from "../perf/time-steps.js";
import type { Timing } from "../perf/timing.js";
import type { Agreement } from "./agreement.js";
import { checkKernelsAt } from "./check-kernels.js";
import type { Devices } from "./devices.js";
import type { Sizes } from "./kernel-cases.js";
import { type KernelRate, rateKernels } from "./rate-kernels.js";

export type ShapeTiming = Timing & { precision?: Precision; maxMemory?: number };

export interface TimedShape extends StepTimes {
  shape: ShapeName;
  precision: Precision;
  /** Absent where the device's memory is the process's, or its driver does not tell. */
  peakDeviceBytes?: number;
  rates: KernelRate[];
  /** Each kernel against the processor's, at these sizes. */
  kernels: Agreement[];
}

/** More than the last cache of any current GPU holds. */
const WEIGHT_BYTES = 256e6;

function sizesOf(shape: ShapeName, { config }: Policy, times: StepTimes, precision: Precision): Sizes {
  const { hiddenSize: hidden, layers, layerDesigns } = config;
  const sizes = SHAPES[shape];
  const { num_attention_heads: heads, num_key_value_heads: keyHeads } = sizes;
  const headSize = "head_dim" in sizes ? sizes.head_dim : hidden / heads;
  const wide = Math.max(...layerDesigns.map(({ feedForward }) => feedForward.core.width));
  const { promptTokens, completionTokens, groupSize } = times;
  return {
    ...{ hidden, wide, heads, keyHeads, headSize, vocabulary: config.vocabularySize },
    ...{ promptTokens, completionTokens, groupSize, precision },
    weightCopies: Math.min(3 * layers, Math.ceil(WEIGHT_BYTES / (2 * hidden * wide))),
  };
}

/** Times whole steps on random weights of a shape, and then times and checks each kernel at that step's sizes. */
export async function timeShape(
  shape: ShapeName,
  devices: Devices,
  timing: ShapeTiming,
): Promise<TimedShape> {
  const { precision: asked = "fastest", maxMemory, signal } = timing;
  const policy = await withShape(shape, (model) =>
    loadPolicy({ model, randomWeights: true, precision: asked, maxMemory, signal }),
  );
  const { precision } = policy.describe();
  // Disposing of a weight starts the peak anew, so it is read first.
  const times = await timeSteps(policy, timing)
    .then((steps) => ({ ...steps, peakDeviceBytes: peakDeviceBytes() }))
    .finally(() => policy.dispose());
  const sizes = sizesOf(shape, policy, times, precision);
  const rates = await rateKernels(sizes, signal);
  const kernels = await checkKernelsAt(sizes, devices, signal);
  return { shape, precision, ...times, rates, kernels };
}
