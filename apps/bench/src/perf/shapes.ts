const QWEN = {
  model_type: "qwen2",
  max_position_embeddings: 32_768,
  rope_theta: 1e6,
  torch_dtype: "bfloat16",
};

/** The sizes in these models' `config.json`. Time and memory depend on nothing else. */
export const SHAPES = {
  "qwen2.5-1.5b": {
    ...QWEN,
    vocab_size: 151_936,
    hidden_size: 1536,
    intermediate_size: 8960,
    num_hidden_layers: 28,
    num_attention_heads: 12,
    num_key_value_heads: 2,
    tie_word_embeddings: true,
  },
  "qwen2.5-7b": {
    ...QWEN,
    vocab_size: 152_064,
    hidden_size: 3584,
    intermediate_size: 18_944,
    num_hidden_layers: 28,
    num_attention_heads: 28,
    num_key_value_heads: 4,
    tie_word_embeddings: false,
  },
};

/** The words of the tokenizer that goes with a shape. */
export const WORDS = "time each step of one group on new text with full replies and random rewards";
