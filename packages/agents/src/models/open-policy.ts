import { InputError, type OptionValues, omit, option } from "@proj/core";
import {
  type DownloadProgress,
  type LoadPolicyOptions,
  loadPolicy,
  loraOptions,
  type Policy,
  thinkingOption,
  type WeightFormat,
  weightsOption,
} from "@proj/models";
import { currentBackend, useBackend } from "@proj/tensor";
import type { Context } from "../context/context.js";
import { quoted, type Values } from "../context/values.js";

export const DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

export const modelOptions = {
  model: option.path.default(DEFAULT_MODEL).describe('a name on the Hugging Face hub, a folder, or "tiny"'),
  adapter: option.path.optional().describe("a folder with a PEFT adapter"),
  thinking: thinkingOption,
  weights: weightsOption,
  precision: option
    .choice("fp32", "bf16")
    .optional()
    .describe("fp32 is exact; bf16 is faster where the processor has it, and with smaller weights"),
  maxMemory: option.size
    .optional()
    .describe("the memory budget, such as 6GB; by default half of what is free"),
};

const newAdapterOptions = {
  loraRank: loraOptions.rank,
  loraAlpha: loraOptions.alpha,
  loraTargets: loraOptions.targets,
  loraLayers: loraOptions.topLayers,
};

export const NEW_ADAPTER = Object.keys(newAdapterOptions);

export const adapterOptions = {
  ...newAdapterOptions,
  allWeights: option.switch.default(false).describe("train every weight, with no adapter"),
};

export type ModelOptions = Omit<OptionValues<typeof modelOptions>, "weights"> & { weights?: WeightFormat };
export type PolicyOptions = ModelOptions & Partial<OptionValues<typeof adapterOptions>> & { seed?: number };

export function checkAdapterOptions({ adapter, allWeights }: Partial<PolicyOptions>, given: Values): void {
  const shaping = NEW_ADAPTER.find((name) => given[name] !== undefined);
  if (shaping && (adapter || allWeights)) {
    throw new InputError(
      `${quoted(shaping)} shapes a new adapter, so it cannot go with \`adapter\` or \`allWeights\`. Leave one out.`,
    );
  }
}

let started: { choice: string; ready: Promise<unknown> } | undefined;

/** A process has one backend, to which all its weights belong. It is started anew only when another is asked for. */
export async function startBackend({ backend }: Context): Promise<void> {
  const choice = JSON.stringify(omit(backend, []));
  if (!started || (choice !== "{}" && choice !== started.choice))
    started = { choice, ready: choice === "{}" ? currentBackend() : useBackend(backend) };
  await started.ready.catch((error) => {
    started = undefined;
    throw error;
  });
}

export function downloadBar({ progress }: Context): (download: DownloadProgress) => void {
  return ({ file, received, total }) => {
    if (total >= 1e7)
      progress(`Downloading ${file}, MB`, Math.floor(received / 1e6), Math.floor(total / 1e6));
  };
}

/** Starts the backend and loads a model. The user's `precision` beats the one in `loading`. */
export async function openPolicy(
  options: PolicyOptions,
  context: Context,
  loading: Omit<LoadPolicyOptions, "model"> = {},
): Promise<Policy> {
  const {
    model,
    adapter,
    thinking,
    weights,
    maxMemory,
    seed,
    precision = loading.precision ?? "fastest",
  } = options;
  await startBackend(context);
  const [tiny, agent] = /^tiny(?::(.*))?$/.exec(model) ?? [];
  return loadPolicy({
    model: tiny ? await (await import("./tiny/tiny-model.js")).tinyModel(context, agent) : model,
    adapter,
    thinking,
    weights,
    train: options.allWeights ? "all" : "lora",
    lora: {
      rank: options.loraRank,
      alpha: options.loraAlpha,
      targets: options.loraTargets,
      topLayers: options.loraLayers,
    },
    seed,
    maxMemory,
    signal: context.signal,
    onProgress: downloadBar(context),
    ...loading,
    precision,
  });
}

export function openFrozenPolicy(options: PolicyOptions, context: Context): Promise<Policy> {
  return openPolicy(options, context, { train: "nothing" });
}

export async function withFrozenPolicy<Result>(
  options: PolicyOptions,
  context: Context,
  use: (policy: Policy) => Promise<Result>,
): Promise<Result> {
  const policy = await openFrozenPolicy(options, context);
  return use(policy).finally(() => policy.dispose());
}
