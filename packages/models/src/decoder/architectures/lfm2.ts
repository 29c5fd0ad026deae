/** LFM2: most layers mix tokens by a short convolution, and the others by attention with a norm on each head. */
import { z } from "zod";
import { size } from "../../config-json.js";
import { architecture, commonSchema, headSizesOf, layerTypeOf } from "../architecture.js";
import { attention } from "../cores/attention.js";
import { gate } from "../cores/gate.js";
import { shortConvolution } from "../cores/short-convolution.js";
import type { Block } from "../design.js";
import { ropeKeys, rotaryFrequencies } from "../rope.js";

const schema = commonSchema.extend({
  ...ropeKeys(1e6),
  num_key_value_heads: size.default(8),
  norm_eps: z.number().positive().default(1e-5),
  tie_word_embeddings: z.boolean().default(true),
  tie_embedding: z.boolean().optional(),
  intermediate_size: size.default(12_288),
  block_ff_dim: size.optional(),
  block_auto_adjust_ff_dim: z.boolean().default(true),
  block_ffn_dim_multiplier: z.number().positive().default(1),
  block_multiple_of: size.default(256),
  conv_L_cache: size.default(3),
  conv_bias: z.boolean().default(false),
  full_attn_idxs: z.array(z.int()).nullish(),
});

/** The stated width is mostly not the real one: 6,656 becomes 4,608. */
function feedForwardWidth(config: z.infer<typeof schema>): number {
  const { block_ffn_dim_multiplier: multiplier, block_multiple_of: step } = config;
  const stated = config.block_ff_dim ?? config.intermediate_size;
  if (!config.block_auto_adjust_ff_dim) return stated;
  const adjusted = Math.floor((2 * stated) / 3);
  return step * Math.ceil(Math.floor(multiplier * adjusted) / step);
}

export const lfm2 = architecture({
  modelType: "lfm2",
  name: "LFM2",
  schema,
  describe(config) {
    const { conv_bias: hasBias } = config;
    const sizes = headSizesOf(config);
    const attending: Block = {
      norm: "operator_norm",
      module: "self_attn",
      inputs: ["q_proj", "k_proj", "v_proj"],
      core: attention({
        ...sizes,
        frequencies: rotaryFrequencies(config, sizes.headSize),
        headNorms: ["q_layernorm", "k_layernorm"],
      }),
      output: "out_proj",
    };
    const convolving: Block = {
      norm: "operator_norm",
      module: "conv",
      inputs: ["in_proj"],
      core: shortConvolution({ width: config.hidden_size, taps: config.conv_L_cache, hasBias }),
      output: "out_proj",
      biased: { inputs: hasBias, output: hasBias },
    };
    const feedForward: Block = {
      norm: "ffn_norm",
      module: "feed_forward",
      inputs: ["w1", "w3"],
      core: gate(feedForwardWidth(config), "silu"),
      output: "w2",
    };
    return {
      finalNorm: "embedding_norm",
      normEpsilon: config.norm_eps,
      tiedHead: config.tie_embedding ?? config.tie_word_embeddings,
      layer(index) {
        const type = layerTypeOf(config, index, ["full_attention", "conv"]);
        const attends = type ? type === "full_attention" : (config.full_attn_idxs?.includes(index) ?? true);
        return { mixer: attends ? attending : convolving, feedForward };
      },
    };
  },
});
