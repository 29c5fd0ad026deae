/**
 * Gemma 3 for text alone, and FunctionGemma. Each block has a norm after it too, and norms multiply by one plus their
 * weight. Most layers see only a window, and turn by frequencies of their own, which are never scaled.
 */
import { z } from "zod";
import { size } from "../../config-json.js";
import { architecture, commonSchema, headSizesOf, layerTypeOf } from "../architecture.js";
import type { AttentionDesign } from "../cores/attention.js";
import { refuse } from "../refuse.js";
import { ropeKeys, ropeSchema, rotaryFrequencies } from "../rope.js";
import { attentionBlock, feedForwardBlock } from "./llama.js";

const schema = commonSchema.extend({
  ...ropeKeys(1e6),
  rope_parameters: z
    .looseObject({ full_attention: ropeSchema.nullish(), sliding_attention: ropeSchema.nullish() })
    .nullish(),
  rope_local_base_freq: z.number().positive().default(1e4),
  num_key_value_heads: size.default(4),
  head_dim: size.default(256),
  tie_word_embeddings: z.boolean().default(true),
  hidden_activation: z.string().default("gelu_pytorch_tanh"),
  query_pre_attn_scalar: z.number().positive().default(256),
  sliding_window: size.default(4096),
  sliding_window_pattern: size.default(6),
  final_logit_softcapping: z.number().nullish(),
  attn_logit_softcapping: z.number().nullish(),
  use_bidirectional_attention: z.boolean().nullish(),
});

const UNSUPPORTED = [
  "final_logit_softcapping",
  "attn_logit_softcapping",
  "use_bidirectional_attention",
] as const;

export const gemma3 = architecture({
  modelType: "gemma3_text",
  name: "Gemma 3 for text",
  schema,
  describe(config) {
    for (const key of UNSUPPORTED) if (config[key]) refuse(`sets ${key}`);
    const { full_attention: fullRope, sliding_attention: slidingRope } = config.rope_parameters ?? {};
    const sizes = headSizesOf(config);
    const full: AttentionDesign = {
      ...sizes,
      headNorms: ["q_norm", "k_norm"],
      scale: config.query_pre_attn_scalar ** -0.5,
      frequencies: rotaryFrequencies(config, sizes.headSize, { ...fullRope, ...config.rope_scaling }),
    };
    const sliding: AttentionDesign = {
      ...full,
      window: config.sliding_window,
      frequencies: rotaryFrequencies(config, sizes.headSize, {
        rope_theta: config.rope_local_base_freq,
        ...slidingRope,
      }),
    };
    const feedForward = {
      ...feedForwardBlock(config.intermediate_size, config.hidden_activation),
      norm: "pre_feedforward_layernorm",
      normAfter: "post_feedforward_layernorm",
    };
    return {
      normOffset: 1,
      embeddingScale: Math.sqrt(config.hidden_size),
      layer(index) {
        const type = layerTypeOf(config, index, ["full_attention", "sliding_attention"]);
        const isFull = type ? type === "full_attention" : (index + 1) % config.sliding_window_pattern === 0;
        const mixer = {
          ...attentionBlock(config, isFull ? full : sliding),
          normAfter: "post_attention_layernorm",
        };
        return { mixer, feedForward };
      },
    };
  },
});
