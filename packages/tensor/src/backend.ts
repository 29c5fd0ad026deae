import { InputError } from "@proj/core";
import type { Backend, BackendOptions, DeviceChoice, StartedBackend } from "./backend-types.js";
import { findGpu } from "./find-gpu.js";
import { nativeObstacle } from "./native/addon.js";
import type { Ops } from "./ops.js";
import { type StartOptions, startBackend } from "./start-backend.js";

const DEVICES: DeviceChoice[] = ["auto", "cpu", "gpu"];

let current: StartedBackend | undefined;

function defaultDevice(): DeviceChoice {
  const named = process.env.PROJ_DEVICE || "auto";
  const device = DEVICES.find((choice) => choice === named);
  if (!device) throw new InputError(`PROJ_DEVICE is "${named}". Choose from ${DEVICES.join(", ")}.`);
  return device;
}

async function startSuitable(options: StartOptions): Promise<StartedBackend> {
  const { device } = options;
  if (device !== "cpu") {
    const { found, obstacles } = await findGpu();
    if (found) return found;
    if (device === "gpu") throw new InputError(["No GPU can be used.", ...obstacles].join("\n  "));
  }
  return startBackend(nativeObstacle() ? "js" : "native", options);
}

/** Chooses where tensors live. Call it before loading a model: weights belong to their backend. */
export async function useBackend(options: BackendOptions = {}): Promise<Backend> {
  const { backend, device = defaultDevice() } = options;
  const given = { ...options, device };
  current = await (backend ? startBackend(backend, given) : startSuitable(given));
  return current.backend;
}

/** The backend in use, which is the default one if none was chosen. */
export async function currentBackend(): Promise<Backend> {
  return current?.backend ?? useBackend();
}

/** The fused ops of the backend in use. */
export function ops(): Ops {
  if (!current) throw new Error("No backend is ready. Await useBackend() first.");
  return current.ops;
}

/** The most memory that the GPU has held. Undefined where tensors are in the process's own memory. */
export function peakDeviceBytes(): number | undefined {
  return current?.peakBytes?.();
}
