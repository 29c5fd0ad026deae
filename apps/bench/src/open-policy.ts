import { type DownloadProgress, type LoadPolicyOptions, loadPolicy, type Policy } from "@proj/models";
import { useBackend } from "@proj/tensor";
import type { Context } from "./command.js";
import { InputError } from "./input-error.js";
import { BACKEND, LORA } from "./settings/groups.js";
import { flagOf, pick } from "./settings/settings.js";
import type { Terminal } from "./terminal/terminal.js";

export const DEFAULT_MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct";

let started: Promise<unknown> | undefined;

/** Once for the process, since an encoder's weights may already belong to it when the policy is loaded. */
export async function startBackend({ settings }: Context): Promise<void> {
  started ??= useBackend(pick(settings, BACKEND));
  await started;
}

export function downloadBar(terminal: Terminal): (progress: DownloadProgress) => void {
  return ({ file, received, total }) => {
    if (total >= 1e7)
      terminal.progress(`Downloading ${file}, MB`, Math.floor(received / 1e6), Math.floor(total / 1e6));
  };
}

/** Starts the backend and loads the model that the settings name. `--precision` beats the one in `options`. */
export async function openPolicy(
  context: Context,
  options: Omit<LoadPolicyOptions, "model">,
): Promise<Policy> {
  const { settings, terminal, signal } = context;
  const { model = DEFAULT_MODEL, adapter, maxMemory, seed } = settings;
  const [shaping] = Object.keys(pick(settings, LORA)).filter((name) => name !== "allWeights");
  if (shaping && options.train !== "nothing" && (adapter || settings.allWeights)) {
    throw new InputError(
      `${flagOf(shaping)} shapes a new adapter, so it cannot go with --adapter or --all-weights. Leave one out.`,
    );
  }

  await startBackend(context);
  const [tiny, pipeline] = /^tiny(?::(.*))?$/.exec(model) ?? [];
  return loadPolicy({
    model: tiny ? await (await import("./tiny/tiny-model.js")).tinyModel(context, pipeline) : model,
    adapter,
    train: settings.allWeights ? "all" : "lora",
    lora: {
      rank: settings.loraRank,
      alpha: settings.loraAlpha,
      targets: settings.loraTargets,
      topLayers: settings.loraLayers,
    },
    seed,
    maxMemory,
    signal,
    onProgress: downloadBar(terminal),
    ...options,
    ...pick(settings, ["precision"]),
  });
}

export function openFrozenPolicy(context: Context): Promise<Policy> {
  return openPolicy(context, { train: "nothing", precision: "fastest" });
}
