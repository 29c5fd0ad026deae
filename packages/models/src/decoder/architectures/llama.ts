/** Llama 3 and SmolLM2. Most other families are this layer with a change or two. */
import { z } from "zod";
import { architecture, type CommonConfig, commonSchema, headSizesOf, layerTypeOf } from "../architecture.js";
import { type AttentionDesign, attention } from "../cores/attention.js";
import { gate } from "../cores/gate.js";
import type { Block, LayerDesign } from "../design.js";
import { refuse } from "../refuse.js";
import { rotaryFrequencies } from "../rope.js";

export const llamaSchema = commonSchema.extend({
  mlp_bias: z.boolean().default(false),
  use_sliding_window: z.boolean().nullish(),
});

type LlamaConfig = z.infer<typeof llamaSchema>;

/** The heads and their rotation, which layers share so that a pass computes its angles once. */
export function llamaAttention(config: LlamaConfig): AttentionDesign {
  if (config.use_sliding_window) refuse("uses sliding-window attention");
  for (const index of config.layer_types?.keys() ?? [])
    layerTypeOf(config, index, ["full_attention", "attention"]);
  const sizes = headSizesOf(config);
  return { ...sizes, frequencies: rotaryFrequencies(config, sizes.headSize) };
}

export function attentionBlock({ attention_bias: bias }: CommonConfig, design: AttentionDesign): Block {
  return {
    norm: "input_layernorm",
    module: "self_attn",
    inputs: ["q_proj", "k_proj", "v_proj"],
    core: attention(design),
    output: "o_proj",
    biased: { inputs: bias, output: bias },
  };
}

export function feedForwardBlock(width: number, activation: string, bias = false): Block {
  return {
    norm: "post_attention_layernorm",
    module: "mlp",
    inputs: ["gate_proj", "up_proj"],
    core: gate(width, activation),
    output: "down_proj",
    biased: { inputs: bias, output: bias },
  };
}

export function llamaLayer(config: LlamaConfig, design: AttentionDesign): LayerDesign {
  return {
    mixer: attentionBlock(config, design),
    feedForward: feedForwardBlock(config.intermediate_size, config.hidden_act, config.mlp_bias),
  };
}

export const llama = architecture({
  modelType: "llama",
  name: "Llama 3 and SmolLM2",
  schema: llamaSchema,
  describe(config) {
    const layer = llamaLayer(config, llamaAttention(config));
    return { layer: () => layer };
  },
});
