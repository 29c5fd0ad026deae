import { z } from "zod";
import { isSet, size } from "../config-json.js";
import { refuse } from "./refuse.js";

const positive = z.number().positive();

export const ropeSchema = z.looseObject({
  rope_type: z.string().optional(),
  type: z.string().optional(),
  rope_theta: positive.optional(),
  partial_rotary_factor: positive.nullish(),
});

/** The keys of `config.json` that bear on rotation. transformers 5 renamed `rope_scaling`, and moved `rope_theta` into it. */
export const ropeKeys = (theta: number) => ({
  rope_theta: positive.default(theta),
  rope_scaling: ropeSchema.nullish(),
  rope_parameters: ropeSchema.nullish(),
  partial_rotary_factor: positive.nullish(),
  max_position_embeddings: size,
  original_max_position_embeddings: size.nullish(),
});

type RopeConfig = z.infer<z.ZodObject<ReturnType<typeof ropeKeys>>>;
type Rope = z.infer<typeof ropeSchema>;

const linearSchema = z.object({ factor: positive });
const llama3Schema = linearSchema.extend({
  low_freq_factor: positive,
  high_freq_factor: positive,
  original_max_position_embeddings: size,
});

/** What a frequency is multiplied by. Llama 3 slows its long waves, keeps its short ones, and blends those in between. */
function slowingOf(rope: Rope, config: RopeConfig): (frequency: number) => number {
  const { type = "default", rope_type: kind = type } = rope;
  if (kind === "default") return () => 1;
  if (kind === "linear") return () => 1 / linearSchema.parse(rope).factor;
  if (kind !== "llama3") refuse(`uses the RoPE scaling "${kind}"`);
  const length =
    config.original_max_position_embeddings ??
    rope.original_max_position_embeddings ??
    config.max_position_embeddings;
  const llama3 = llama3Schema.parse({ ...rope, original_max_position_embeddings: length });
  return (frequency) => {
    const turns = (llama3.original_max_position_embeddings * frequency) / (2 * Math.PI);
    const blend = (turns - llama3.low_freq_factor) / (llama3.high_freq_factor - llama3.low_freq_factor);
    const kept = Math.min(1, Math.max(0, blend));
    return kept + (1 - kept) / llama3.factor;
  };
}

/**
 * Radians per position, for each pair of a head's dimensions. As in transformers, `rope_scaling` replaces the whole of
 * `rope_parameters`, its theta included.
 */
export function rotaryFrequencies(
  config: RopeConfig,
  headSize: number,
  rope: Rope = (isSet(config.rope_scaling) ? config.rope_scaling : config.rope_parameters) ?? {},
): Float32Array {
  if ("full_attention" in rope) refuse("has RoPE parameters for each kind of layer");
  if ((rope.partial_rotary_factor ?? config.partial_rotary_factor ?? 1) !== 1)
    refuse("sets partial_rotary_factor");
  const [theta, slowing] = [rope.rope_theta ?? config.rope_theta, slowingOf(rope, config)];
  return Float32Array.from({ length: headSize / 2 }, (_, i) => {
    const frequency = 1 / Math.fround(theta ** Math.fround((2 * i) / headSize));
    return frequency * slowing(frequency);
  });
}
