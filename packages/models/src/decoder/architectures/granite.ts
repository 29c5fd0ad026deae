/** Granite 3: Llama with multipliers on the embedding, the scores of attention, each block's result and the logits. */
import { z } from "zod";
import { architecture } from "../architecture.js";
import type { Design } from "../design.js";
import { llamaAttention, llamaLayer, llamaSchema } from "./llama.js";

const multiplier = z.number().positive().default(1);

export const graniteSchema = llamaSchema.extend({
  embedding_multiplier: multiplier,
  attention_multiplier: multiplier,
  residual_multiplier: multiplier,
  logits_scaling: multiplier,
});

export function graniteScales(
  config: z.infer<typeof graniteSchema>,
): Pick<Design, "embeddingScale" | "blockScale" | "logitScale"> {
  return {
    embeddingScale: config.embedding_multiplier,
    blockScale: config.residual_multiplier,
    logitScale: 1 / config.logits_scaling,
  };
}

export const granite = architecture({
  modelType: "granite",
  name: "Granite 3",
  schema: graniteSchema,
  describe(config) {
    const layer = llamaLayer(config, { ...llamaAttention(config), scale: config.attention_multiplier });
    return { ...graniteScales(config), layer: () => layer };
  },
});
