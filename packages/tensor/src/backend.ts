import { cpus } from "node:os";
import { join } from "node:path";
import { InputError } from "./input-error.js";
import { usableCores } from "./machine.js";
import { addon, packageFolder } from "./native/addon.js";
import { nativeOps } from "./native/native-ops.js";
import { registerStorage, silenced } from "./native/storage.js";
import type { Ops } from "./ops.js";
import { plainOps } from "./plain-ops.js";
import { tf } from "./tf.js";

export interface BackendOptions {
  /** By default `native`, or `js` with a warning where the kernels were not built. */
  backend?: "native" | "tensorflow" | "js";
  /** `gpu` is an error unless a GPU really does the work. */
  device?: "auto" | "cpu" | "gpu";
  /** For `native`. By default, every core that the process may use. */
  threads?: number;
  /** For `native`. By default PROJ_INSTRUCTION_SET, or else the fastest that the processor has. */
  instructionSet?: string;
}

export interface Backend {
  backend: "native" | "tensorflow" | "js";
  /** What really computes, such as "cpu: AMD EPYC". */
  device: string;
  threads?: number;
  instructionSet?: string;
  /** Every instruction set that `native` can use here. */
  instructionSets?: string[];
  /** Whether `bf16` precision is faster here. Where it is not, it computes as `fp32`. */
  hasBf16Dot: boolean;
}

let current: { backend: Backend; ops: Ops } | undefined;

const GPU_PACKAGE: string = "@tensorflow/tfjs-node-gpu";

function processor(): string {
  return `cpu: ${cpus()[0]?.model.trim() ?? process.arch}`;
}

/** Why the native kernels cannot be used, if they cannot. */
function nativeObstacle(): string | undefined {
  try {
    addon();
    return undefined;
  } catch (error) {
    const cause = (error as Error).message.split("\n")[0];
    const build = join(packageFolder, "native/build.mjs");
    return `The native kernels did not load (${cause}). Install a C++ compiler and run: node ${build}`;
  }
}

async function startNative(options: BackendOptions): Promise<Backend> {
  const { threads = usableCores(), instructionSet = process.env.PROJ_INSTRUCTION_SET } = options;
  const { instructionSets: sets } = addon();
  const names = sets.map((set) => set.name);
  const index = instructionSet ? names.indexOf(instructionSet) : sets.length - 1;
  const set = sets[index];
  if (!set)
    throw new InputError(`This processor cannot run "${instructionSet}". Choose from ${names.join(", ")}.`);
  if (!Number.isInteger(threads) || threads < 1 || threads > 1024) {
    throw new InputError(`threads must be a whole number from 1 to 1024, not ${threads}.`);
  }
  addon().configure(index, threads);
  registerStorage();
  await tf.setBackend("native");
  const { name, hasBf16Dot } = set;
  return {
    backend: "native",
    device: processor(),
    threads,
    instructionSet: name,
    instructionSets: names,
    hasBf16Dot,
  };
}

async function startJs(): Promise<Backend> {
  await tf.setBackend("cpu");
  silenced(tf.backend());
  return { backend: "js", device: processor(), threads: 1, hasBf16Dot: false };
}

async function startTensorflow({ device }: BackendOptions): Promise<Backend> {
  if (device === "cpu") process.env.CUDA_VISIBLE_DEVICES = "-1";
  await import(GPU_PACKAGE).catch((cause: Error) => {
    const reason = cause.message.split("\n")[0];
    throw new InputError(`The tensorflow backend did not load (${reason}). Run: npm install ${GPU_PACKAGE}`, {
      cause,
    });
  });
  await tf.setBackend("tensorflow");
  // The binding only logs that it found no GPU, and carries on with the processor.
  const onGpu = (tf.backend() as { isUsingGpuDevice?: boolean }).isUsingGpuDevice;
  if (device === "gpu" && !onGpu) {
    throw new InputError(
      "TensorFlow found no GPU. It needs an NVIDIA driver, CUDA 11.2 and cuDNN 8; or use device cpu.",
    );
  }
  return { backend: "tensorflow", device: onGpu ? "gpu: CUDA" : processor(), hasBf16Dot: false };
}

/** Chooses where tensors live. Call it before loading a model: weights belong to their backend. */
export async function useBackend(options: BackendOptions = {}): Promise<Backend> {
  const name = options.backend ?? (options.device === "gpu" ? "tensorflow" : "native");
  if (options.device === "gpu" && name !== "tensorflow") {
    throw new InputError(
      `The ${name} backend runs on the processor only. For a GPU, use the tensorflow backend.`,
    );
  }
  const obstacle = name === "native" ? nativeObstacle() : undefined;
  if (obstacle && options.backend) throw new InputError(obstacle);
  if (obstacle || name === "js") {
    process.emitWarning(
      `The js backend is about 200 times slower than the native one. ${obstacle ?? ""}`.trim(),
    );
  }
  const backend = await { native: startNative, js: startJs, tensorflow: startTensorflow }[
    obstacle ? "js" : name
  ](options);
  current = { backend, ops: backend.backend === "native" ? nativeOps : plainOps };
  return backend;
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
