export { AdamW, type AdamWOptions, type AdamWResult } from "./adamw.js";
export { currentBackend, ops, peakDeviceBytes, useBackend } from "./backend.js";
export type { Backend, BackendOptions } from "./backend-types.js";
export { DeviceError } from "./device-error.js";
export { learningRateAt, type Schedule } from "./learning-rate.js";
export { usableMemory } from "./machine.js";
export { timeKernels } from "./native/time-kernels.js";
export type { Appending, Draw, FrozenWeight, LowRank, Ops, Precision, Weight } from "./ops.js";
export { plainOps } from "./plain-ops.js";
export { type IntegerFormat, type QuantizedTensor, quantizedFrom } from "./quantize.js";
export { quantize } from "./quantize-stored.js";
export { readSafetensors } from "./safetensors/read-safetensors.js";
export {
  readValues,
  type StoredTensor,
  stackRows,
  storeTensor,
  storeValues,
} from "./safetensors/stored-tensor.js";
export { loadVariables, saveVariables } from "./safetensors/variables-file.js";
export { writeSafetensors } from "./safetensors/write-safetensors.js";
export { type Scalar, type Tensor, type Tensor1D, type Tensor2D, tf, type Variable } from "./tf.js";
