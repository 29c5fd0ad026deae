/** Granite 4 without experts or Mamba layers: Granite 3, with the gates and their values stored as one matrix. */
import { z } from "zod";
import { size } from "../../config-json.js";
import { architecture } from "../architecture.js";
import { refuse } from "../refuse.js";
import { graniteScales, graniteSchema } from "./granite.js";
import { attentionBlock, feedForwardBlock, llamaAttention } from "./llama.js";

const schema = graniteSchema.extend({
  num_local_experts: z.int().default(8),
  shared_intermediate_size: size.default(1024),
  position_embedding_type: z.string().nullish(),
});

export const graniteHybrid = architecture({
  modelType: "granitemoehybrid",
  name: "Granite 4 without experts or Mamba layers",
  schema,
  describe(config) {
    if (config.num_local_experts > 0) refuse("has experts (num_local_experts)");
    if (!config.layer_types) refuse("has no layer_types, and so only Mamba layers");
    const { frequencies, ...heads } = llamaAttention(config);
    const mixer = attentionBlock(config, {
      ...heads,
      frequencies: config.position_embedding_type === "rope" ? frequencies : undefined,
      scale: config.attention_multiplier,
    });
    const feedForward = {
      ...feedForwardBlock(config.shared_intermediate_size, config.hidden_act),
      module: "shared_mlp",
      inputs: ["input_linear"],
      output: "output_linear",
    };
    return { ...graniteScales(config), layer: () => ({ mixer, feedForward }) };
  },
});
