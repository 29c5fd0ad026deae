import { InputError } from "@proj/core";
import { z } from "zod";
import { WEIGHT_INDEX, WEIGHTS } from "./hub/model-files.js";

export const size: z.ZodInt = z.int().positive();

type Size = "vocab_size" | "hidden_size" | "intermediate_size" | "num_hidden_layers" | "num_attention_heads";

/** What the `config.json` of every transformer has. */
export const SIZES: Record<Size, z.ZodInt> = {
  vocab_size: size,
  hidden_size: size,
  intermediate_size: size,
  num_hidden_layers: size.max(1024),
  num_attention_heads: size,
};

export function familyOf(json: unknown): string {
  return String((json as { model_type?: unknown } | null)?.model_type);
}

export function faultyConfig(error: z.ZodError, model: string): InputError {
  return new InputError(`The config.json of ${model} is faulty. Restore it.\n${z.prettifyError(error)}`);
}

export function parseConfigJson<T>(json: unknown, schema: z.ZodType<T>, model: string): T {
  const { data, error } = schema.safeParse(json);
  if (error) throw faultyConfig(error, model);
  return data;
}

/** Python's libraries save every option that they have. One that is not in use is null, false or empty. */
export function isSet(value: unknown): boolean {
  return typeof value === "object"
    ? Object.keys(value ?? {}).length > 0
    : value !== undefined && value !== false;
}

/** The first option in use that is not among the `known`, and so might change the results. */
export function unknownOption(settings: object, known: readonly string[]): string | undefined {
  return Object.entries(settings).find(([key, value]) => !known.includes(key) && isSet(value))?.[0];
}

/** What transformers honours in any architecture, and this package does not. It completes "The model…". */
export function unsupportedFeature(json: unknown): string | undefined {
  const { quantization_config, per_layer_config, transformers_weights } = json as Record<string, unknown>;
  if (quantization_config) return "is quantised";
  if (isSet(per_layer_config)) return "sets per_layer_config";
  const isRenamed = transformers_weights && ![WEIGHTS, WEIGHT_INDEX].includes(String(transformers_weights));
  return isRenamed ? "names its weights in transformers_weights" : undefined;
}
