import type { Ops } from "./ops.js";

export type BackendName = "native" | "webgpu" | "tensorflow" | "js";
export type DeviceChoice = "auto" | "cpu" | "gpu";

export interface BackendOptions {
  /** By default, whichever suits `device`. On the processor that is `native`, or `js` where it was not built. */
  backend?: BackendName;
  /**
   * `auto` takes a real GPU if one works, and the processor otherwise. `gpu` is an error unless a GPU
   * really does the work. By default PROJ_DEVICE, or else `auto`.
   */
  device?: DeviceChoice;
  /** For `native`. By default PROJ_THREADS, or else every core that the process may use. */
  threads?: number;
  /** For `native`. By default PROJ_INSTRUCTION_SET, or else the fastest that the processor has. */
  instructionSet?: string;
}

export interface Backend {
  backend: BackendName;
  /** What really computes, such as "cpu: AMD EPYC". It starts with "gpu: " only for real hardware. */
  device: string;
  /** The GPU's memory, where its driver tells. */
  deviceMemoryBytes?: number;
  /** The release of libtensorflow, for `tensorflow`. */
  tensorflow?: string;
  threads?: number;
  instructionSet?: string;
  /** Every instruction set that `native` can use here. */
  instructionSets?: string[];
  /** Whether `bf16` precision is faster here. Where it is not, it computes as `fp32`. */
  hasBf16Dot: boolean;
}

export interface StartedBackend {
  backend: Backend;
  ops: Ops;
  /** The most memory that the device has held, where it can be told apart from the process's. */
  peakBytes?: () => number | undefined;
}
