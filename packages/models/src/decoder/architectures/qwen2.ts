/** Qwen2 and Qwen2.5: Llama with biases on queries, keys and values and nowhere else, whatever the configuration says. */
import { architecture } from "../architecture.js";
import { attentionBlock, feedForwardBlock, llamaAttention, llamaSchema } from "./llama.js";

export const qwen2 = architecture({
  modelType: "qwen2",
  name: "Qwen2.5",
  schema: llamaSchema,
  describe(config) {
    const mixer = {
      ...attentionBlock(config, llamaAttention(config)),
      biased: { inputs: true, output: false },
    };
    const feedForward = feedForwardBlock(config.intermediate_size, config.hidden_act);
    return { layer: () => ({ mixer, feedForward }) };
  },
});
