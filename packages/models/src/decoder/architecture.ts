/** What the files in `architectures` share. */
import { z } from "zod";
import { SIZES, size, unsupportedFeature } from "../config-json.js";
import type { HeadSizes } from "./cores/attention.js";
import type { DecoderConfig, Design, LayerDesign } from "./design.js";
import { refuse } from "./refuse.js";
import { ropeKeys } from "./rope.js";

/** The keys that most families have. A family extends it with its own keys and its own defaults. */
export const commonSchema = z.object({
  ...SIZES,
  ...ropeKeys(10_000),
  num_key_value_heads: size.nullish(),
  head_dim: size.nullish(),
  rms_norm_eps: z.number().positive().default(1e-6),
  tie_word_embeddings: z.boolean().default(false),
  attention_bias: z.boolean().default(false),
  hidden_act: z.string().default("silu"),
  layer_types: z.array(z.string()).nullish(),
  is_causal: z.boolean().nullish(),
  initializer_range: z.number().positive().optional().catch(undefined),
  torch_dtype: z.string().nullish(),
  dtype: z.string().nullish(),
});

export type CommonConfig = z.infer<typeof commonSchema>;

export interface Architecture {
  modelType: string;
  /** As a message names it to users. */
  name: string;
  read(json: unknown): DecoderConfig;
}

interface Definition<Config> extends Omit<Architecture, "read"> {
  schema: z.ZodType<Config>;
  /** Gives each layer by its index, and whatever else is not as in Llama. */
  describe(config: Config): Partial<Omit<Design, "layerDesigns">> & { layer(index: number): LayerDesign };
}

export function architecture<Config extends CommonConfig>({
  schema,
  describe,
  ...names
}: Definition<Config>): Architecture {
  function read(json: unknown): DecoderConfig {
    const config = schema.parse(json);
    const feature = unsupportedFeature(json);
    if (feature) refuse(feature);
    if (config.is_causal === false) refuse("lets tokens see later ones (is_causal)");
    const { layer, ...own } = describe(config);
    return {
      vocabularySize: config.vocab_size,
      hiddenSize: config.hidden_size,
      layers: config.num_hidden_layers,
      contextLength: config.max_position_embeddings,
      storedAsBf16: (config.dtype ?? config.torch_dtype) === "bfloat16",
      deviation: config.initializer_range,
      layerDesigns: Array.from({ length: config.num_hidden_layers }, (_, index) => layer(index)),
      finalNorm: "norm",
      normEpsilon: config.rms_norm_eps,
      normOffset: 0,
      embeddingScale: 1,
      blockScale: 1,
      logitScale: 1,
      tiedHead: config.tie_word_embeddings,
      ...own,
    };
  }
  return { ...names, read };
}

export function headSizesOf(config: CommonConfig): HeadSizes {
  const heads = config.num_attention_heads;
  const [keyHeads, headSize] = [
    config.num_key_value_heads ?? heads,
    config.head_dim ?? config.hidden_size / heads,
  ];
  if (headSize % 2 || heads % keyHeads)
    refuse(`has ${heads} heads of size ${headSize} on ${keyHeads} key heads`);
  return { heads, keyHeads, headSize };
}

/** A layer's entry in `layer_types`, which must be one of the `known`. */
export function layerTypeOf(
  { layer_types: types }: CommonConfig,
  index: number,
  known: string[],
): string | undefined {
  if (!types) return undefined;
  const type = types[index] ?? refuse("has fewer layer_types than layers");
  return known.includes(type) ? type : refuse(`has "${type}" among its layer_types`);
}
