/** What PEFT's `adapter_config.json` may say. PEFT gains options with each release, so those that are harmless are listed. */
import { join } from "node:path";
import { z } from "zod";
import { unknownOption } from "../config-json.js";
import { readModelJson } from "../hub/read-model-json.js";
import type { LinearModule } from "./linear-module.js";

export const ADAPTER_CONFIG = "adapter_config.json";

const modulesSchema = z.union([z.array(z.string()), z.string()]).nullish();

const configSchema = z.looseObject({
  peft_type: z.literal("LORA"),
  r: z.int().positive(),
  lora_alpha: z.number(),
  use_rslora: z.boolean().default(false),
  init_lora_weights: z.union([z.boolean(), z.string()]).nullish(),
  target_modules: modulesSchema,
  exclude_modules: modulesSchema,
  layers_to_transform: z.union([z.array(z.int()), z.int()]).nullish(),
});

export type PeftConfig = z.infer<typeof configSchema>;

const HARMLESS = [
  // Labels.
  ...["auto_mapping", "base_model_name_or_path", "peft_version", "revision", "task_type"],
  // These matter in PEFT's training alone, or beside an option that is refused.
  ...["inference_mode", "lora_dropout", "runtime_config", "megatron_core", "qalora_group_size"],
  ...["astra_config", "corda_config", "eva_config", "loftq_config", "lora_ga_config"],
  // These either add tensors, which are refused, or do nothing to a linear layer.
  ...["bias", "ensure_weight_tying", "fan_in_fan_out", "layers_pattern"],
];

/**
 * The values of `init_lora_weights` that leave the base weights alone. With others, such as PiSSA, PEFT subtracts the
 * adapter's initial value from the base weights each time that it loads the adapter.
 */
const PLAIN_INITIALIZERS = ["gaussian", "eva", "orthogonal", "mica", "nora"];

export function readPeftConfig(folder: string): Promise<PeftConfig> {
  return readModelJson(join(folder, ADAPTER_CONFIG), configSchema);
}

/** Why the adapter might compute something else here than in PEFT. It completes "The adapter…". */
export function unsupportedSetting(config: PeftConfig): string | undefined {
  const start = config.init_lora_weights;
  if (typeof start === "string" && !PLAIN_INITIALIZERS.includes(start.toLowerCase()))
    return `sets init_lora_weights to "${start}", and so may need changed base weights. PEFT converts most such adapters when they are saved with path_initial_model_for_weight_conversion`;
  const option = unknownOption(config, [...Object.keys(configSchema.shape), ...HARMLESS]);
  return option && `sets ${option}, which is not supported`;
}

/** Whether PEFT would pass over a module's tensors. Python's regular expressions are not read, and leave out nothing. */
export function leavesOut(config: PeftConfig, { path, layer }: LinearModule): boolean {
  const { target_modules: targets, exclude_modules: excluded } = config;
  const isIn = (names: string[]): boolean => names.some((name) => `.${path}`.endsWith(`.${name}`));
  if (Array.isArray(excluded) && isIn(excluded)) return true;
  if (!Array.isArray(targets) || targets.includes(path)) return false;
  const layers = [config.layers_to_transform ?? []].flat();
  return !isIn(targets) || (layers.length > 0 && !layers.includes(layer));
}
