import { DeviceError } from "../device-error.js";
import type { Binding } from "./binding.js";

/** Status 8 is RESOURCE_EXHAUSTED. A copy to a full device fails as INTERNAL, with these other words. */
const EXHAUSTED = /TF_Status: 8\b|Dst tensor is not initialized|OUT_OF_MEMORY|ALLOC_FAILED/;
const LOST = /CUDA_ERROR_\w+|CUBLAS_STATUS_\w+|GPU sync failed|stream did not block host|launch fail\w*/i;

function named<A extends unknown[], R>(call: (...args: A) => R): (...args: A) => R {
  return (...args) => {
    try {
      return call(...args);
    } catch (error) {
      const { message } = error as Error;
      if (EXHAUSTED.test(message)) throw DeviceError.outOfMemory(error);
      const [reason] = LOST.exec(message) ?? [];
      throw reason ? DeviceError.lost(reason, error) : error;
    }
  };
}

/** The same binding, throwing a DeviceError where the device has run out of memory or is lost. */
export function nameFailures(binding: Binding): Binding {
  return Object.create(binding, {
    createTensor: { value: named(binding.createTensor) },
    tensorDataSync: { value: named(binding.tensorDataSync) },
    executeOp: { value: named(binding.executeOp) },
  });
}
