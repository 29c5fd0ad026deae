/** SmolLM3: Llama in which some layers, by default every fourth, do not turn their queries and keys. */
import { z } from "zod";
import { size } from "../../config-json.js";
import { architecture } from "../architecture.js";
import { refuse } from "../refuse.js";
import { ropeKeys } from "../rope.js";
import { llamaAttention, llamaLayer, llamaSchema } from "./llama.js";

const schema = llamaSchema.extend({
  ...ropeKeys(2e6),
  num_key_value_heads: size.nullable().default(4),
  tie_word_embeddings: z.boolean().default(true),
  // Despite the name, a 1 means that the layer does use RoPE.
  no_rope_layers: z.array(z.int()).nullish(),
  no_rope_layer_interval: size.default(4),
});

export const smollm3 = architecture({
  modelType: "smollm3",
  name: "SmolLM3",
  schema,
  describe(config) {
    const { no_rope_layers: listed, no_rope_layer_interval: interval } = config;
    const { frequencies, ...heads } = llamaAttention(config);
    return {
      layer(index) {
        const turns = listed
          ? (listed[index] ?? refuse("has fewer no_rope_layers than layers"))
          : (index + 1) % interval;
        return llamaLayer(config, turns ? { ...heads, frequencies } : heads);
      },
    };
  },
});
