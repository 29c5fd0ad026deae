import { cpus } from "node:os";
import { InputError } from "@proj/core";
import type { BackendName, BackendOptions, DeviceChoice, StartedBackend } from "./backend-types.js";
import { usableCores } from "./machine.js";
import { addon, nativeObstacle } from "./native/addon.js";
import { nativeOps } from "./native/native-ops.js";
import { registerStorage, withoutAdvertisement } from "./native/storage.js";
import { nvidiaCard } from "./nvidia-card.js";
import { plainOps } from "./plain-ops.js";
import { tf } from "./tf.js";

export type StartOptions = BackendOptions & { device: DeviceChoice };

function processor(): string {
  return `cpu: ${cpus()[0]?.model.trim() ?? process.arch}`;
}

async function native(options: StartOptions): Promise<StartedBackend> {
  const obstacle = nativeObstacle();
  if (obstacle) throw new InputError(obstacle);
  const { PROJ_THREADS, PROJ_INSTRUCTION_SET } = process.env;
  const threads = options.threads ?? (PROJ_THREADS ? Number(PROJ_THREADS) : usableCores());
  const instructionSet = options.instructionSet ?? PROJ_INSTRUCTION_SET;
  const { instructionSets: sets } = addon();
  const names = sets.map((set) => set.name);
  const index = instructionSet ? names.indexOf(instructionSet) : sets.length - 1;
  const set = sets[index];
  if (!set)
    throw new InputError(`This processor cannot run "${instructionSet}". Choose from ${names.join(", ")}.`);
  if (!Number.isInteger(threads) || threads < 1 || threads > 1024) {
    const [source, given] =
      options.threads === undefined ? ["PROJ_THREADS", PROJ_THREADS] : ["threads", threads];
    throw new InputError(`${source} must be a whole number from 1 to 1024, not ${given}.`);
  }
  addon().configure(index, threads);
  registerStorage();
  await tf.setBackend("native");
  const { name, hasBf16Dot } = set;
  return {
    backend: {
      backend: "native",
      device: processor(),
      threads,
      instructionSet: name,
      instructionSets: names,
      hasBf16Dot,
    },
    ops: nativeOps,
  };
}

async function js(): Promise<StartedBackend> {
  process.emitWarning(
    `The js backend is about 200 times slower than the native one. ${nativeObstacle() ?? ""}`.trim(),
  );
  await tf.setBackend("cpu");
  withoutAdvertisement(tf.backend());
  return { backend: { backend: "js", device: processor(), threads: 1, hasBf16Dot: false }, ops: plainOps };
}

async function tensorflow({ device }: StartOptions): Promise<StartedBackend> {
  const { startTensorflow } = await import("./tensorflow/start-tensorflow.js");
  const { ops, version, gpu, hasBf16Dot } = await startTensorflow(device);
  return {
    backend: {
      backend: "tensorflow",
      device: gpu ? `gpu: ${gpu.name ?? "a CUDA device"}` : processor(),
      ...(gpu?.memoryBytes && { deviceMemoryBytes: gpu.memoryBytes }),
      tensorflow: version,
      hasBf16Dot,
    },
    ops,
    // TensorFlow gives no memory back to the card, so what is in use is the most that has been.
    peakBytes: gpu && (() => nvidiaCard()?.usedBytes),
  };
}

async function webgpu({ device }: StartOptions): Promise<StartedBackend> {
  const { startWebgpu } = await import("./webgpu/start-webgpu.js");
  const { ops, device: name, software, memory } = await startWebgpu({ allowSoftware: device === "cpu" });
  if (device === "cpu" && !software) {
    throw new InputError(`WebGPU runs on ${name} here. For the processor, use the native backend.`);
  }
  // WebGPU keeps the size of a device's memory to itself.
  const card = /nvidia/i.test(name) ? nvidiaCard() : undefined;
  return {
    backend: {
      backend: "webgpu",
      device: software ? `${processor()}, through ${name}` : `gpu: ${name}`,
      ...(card?.memoryBytes && { deviceMemoryBytes: card.memoryBytes }),
      hasBf16Dot: false,
    },
    ops,
    peakBytes: () => memory().peak,
  };
}

/** Makes one backend TensorFlow.js's, or throws an InputError that says what it lacks. */
export async function startBackend(name: BackendName, options: StartOptions): Promise<StartedBackend> {
  if (options.device === "gpu" && (name === "native" || name === "js")) {
    throw new InputError(
      `The ${name} backend runs on the processor only. For a GPU, use the webgpu or the tensorflow backend.`,
    );
  }
  return { native, js, tensorflow, webgpu }[name](options);
}
