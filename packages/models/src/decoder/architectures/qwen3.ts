/** Qwen3: Llama with a norm on each head of the queries and the keys. */
import { size } from "../../config-json.js";
import { architecture } from "../architecture.js";
import { attentionBlock, feedForwardBlock, llamaAttention, llamaSchema } from "./llama.js";

export const qwen3 = architecture({
  modelType: "qwen3",
  name: "Qwen3",
  schema: llamaSchema.extend({ head_dim: size.nullish().transform((given) => given ?? 128) }),
  describe(config) {
    const mixer = attentionBlock(config, { ...llamaAttention(config), headNorms: ["q_norm", "k_norm"] });
    const feedForward = feedForwardBlock(config.intermediate_size, config.hidden_act);
    return { layer: () => ({ mixer, feedForward }) };
  },
});
