import { InputError } from "@proj/core";
import { tf } from "../tf.js";

export interface OpenDevice {
  /** Dawn shuts down when this is collected, and takes its devices with it. */
  instance: GPU;
  device: GPUDevice;
  name: string;
  software: boolean;
  /** The `WebGPUBackend` of TensorFlow.js, on this device. */
  stock: object;
}

const DAWN: string = "webgpu";
const STOCK: string = "@tensorflow/tfjs-backend-webgpu";
/** Dawn then clears workgroup memory in a loop. Left to do that itself, SwiftShader compiles ten times slower. */
const DAWN_OPTIONS = ["disable-dawn-features=use_vulkan_zero_initialize_workgroup_memory_extension"];
const RAISED_LIMITS = [
  "maxBufferSize",
  "maxStorageBufferBindingSize",
  "maxComputeWorkgroupStorageSize",
  "maxStorageBuffersPerShaderStage",
] as const;
const DRIVER_ADVICE =
  "Install the GPU's driver. On Linux that is its Vulkan driver and the Vulkan loader (libvulkan1). NVIDIA's also needs libegl1.";

interface Peers {
  dawn: { create(options: string[]): GPU; globals: object };
  stock: { WebGPUBackend: new (device: GPUDevice) => object };
}

async function loadPeers(): Promise<Peers> {
  try {
    return { dawn: await import(DAWN), stock: (await import(STOCK)).default };
  } catch (cause) {
    const reason = (cause as Error).message.split("\n")[0];
    throw new InputError(`The webgpu backend did not load (${reason}). Run: npm install ${DAWN} ${STOCK}`, {
      cause,
    });
  }
}

/** TensorFlow.js refuses to make its backend unless it sees a browser's `navigator.gpu`. */
function withNavigator<T>(gpu: GPU, make: () => T): T {
  const real = Object.getOwnPropertyDescriptor(globalThis, "navigator");
  Object.defineProperty(globalThis, "navigator", { value: { gpu }, configurable: true });
  try {
    return make();
  } finally {
    if (real) Object.defineProperty(globalThis, "navigator", real);
    else Reflect.deleteProperty(globalThis, "navigator");
  }
}

/** Not every driver that computes on the processor calls itself a fallback. */
function isSoftware(info: GPUAdapterInfo & { isFallbackAdapter?: boolean }): boolean {
  const words = [info.architecture, info.device, info.description].join(" ");
  return (
    info.isFallbackAdapter === true || /swiftshader|llvmpipe|lavapipe|basic.render|\bwarp\b/i.test(words)
  );
}

/** Opens the fastest adapter, with the largest and the most buffers that it allows. */
export async function openDevice(): Promise<OpenDevice> {
  const { dawn, stock } = await loadPeers();
  Object.assign(globalThis, dawn.globals);
  const instance = dawn.create(DAWN_OPTIONS);
  const adapter = await instance.requestAdapter({ powerPreference: "high-performance" });
  if (!adapter) throw new InputError(`WebGPU found no GPU. ${DRIVER_ADVICE}`);

  const { info } = adapter as GPUAdapter & { info: GPUAdapterInfo };
  const name = `${info.device.replace(/-$/, "") || info.vendor} (${info.description || info.architecture})`;
  const requiredLimits = Object.fromEntries(RAISED_LIMITS.map((limit) => [limit, adapter.limits[limit]]));
  const device = await adapter.requestDevice({ requiredLimits }).catch((cause: Error) => {
    throw new InputError(`WebGPU could not open ${name}: ${cause.message}. ${DRIVER_ADVICE}`, { cause });
  });
  // Stock kernels must not hold work back, or it would run out of order with ours.
  tf.env().set("WEBGPU_DEFERRED_SUBMIT_BATCH_SIZE", 1);
  const backend = withNavigator(instance, () => new stock.WebGPUBackend(device));
  return { instance, device, name, software: isSoftware(info), stock: backend };
}

export function refuseSoftware({ name }: OpenDevice): never {
  throw new InputError(`WebGPU found only ${name}, which computes on the processor. ${DRIVER_ADVICE}`);
}
