"""A small configuration of each architecture. No multiplier is left at its default, and windows are shorter than the prompts."""

from dataclasses import dataclass, field

import torch
from peft import LoraConfig
from transformers import (
    Gemma3TextConfig,
    GraniteConfig,
    GraniteMoeHybridConfig,
    Lfm2Config,
    LlamaConfig,
    PreTrainedConfig,
    PreTrainedTokenizerBase,
    Qwen2Config,
    Qwen3Config,
    SmolLM3Config,
)

from .small_tokenizers import byte_tokenizer, gemma_tokenizer, llama3_tokenizer, qwen_tokenizer


@dataclass
class Family:
    name: str
    tokenizer: PreTrainedTokenizerBase
    end_tokens: list[str]
    config: PreTrainedConfig
    dtype: torch.dtype = torch.bfloat16
    lora: LoraConfig = field(
        default_factory=lambda: LoraConfig(task_type="CAUSAL_LM", r=2, lora_alpha=4, target_modules="all-linear")
    )
    save_options: dict = field(default_factory=dict)
    template_in_config: bool = False
    older_config: bool = False


def families() -> list[Family]:
    llama3, qwen2, qwen3 = llama3_tokenizer(), qwen_tokenizer("qwen2"), qwen_tokenizer("qwen3")
    shared = {"num_hidden_layers": 2, "num_key_value_heads": 2, "max_position_embeddings": 512}
    narrow = {**shared, "vocab_size": 352, "hidden_size": 32, "intermediate_size": 40, "num_attention_heads": 4}
    narrow["pad_token_id"] = None
    granite_tokens = ["<|end_of_text|>", "<|start_of_role|>", "<|end_of_role|>", "<|tool_call|>"]
    granite = byte_tokenizer("granite", granite_tokens, [], eos_token="<|end_of_text|>")
    scales = {"embedding_multiplier": 1.7, "attention_multiplier": 0.2, "residual_multiplier": 0.8, "logits_scaling": 0.7}
    chat_ml = ["<|im_start|>", "<|im_end|>"]
    lfm2_tags = [f"<|tool_{part}_{edge}|>" for part in ("list", "call") for edge in ("start", "end")]
    return [
        Family(
            name="llama3",
            tokenizer=llama3,
            end_tokens=["<|end_of_text|>", "<|eom_id|>", "<|eot_id|>"],
            config=LlamaConfig(
                **shared,
                vocab_size=len(llama3),
                hidden_size=64,
                intermediate_size=112,
                num_attention_heads=4,
                rms_norm_eps=1e-5,
                tie_word_embeddings=True,
                # The wavelengths are 6, 18, 53, 153 and so on: one under 64 / 4, two between, the rest over 64.
                rope_parameters={
                    "rope_type": "llama3",
                    "rope_theta": 5000.0,
                    "factor": 8.0,
                    "low_freq_factor": 1.0,
                    "high_freq_factor": 4.0,
                    "original_max_position_embeddings": 64,
                },
            ),
            dtype=torch.bfloat16,
            lora=LoraConfig(task_type="CAUSAL_LM", r=4, lora_alpha=8, target_modules="all-linear"),
            older_config=True,
        ),
        Family(
            name="qwen2",
            tokenizer=qwen2,
            end_tokens=["<|im_end|>", "<|endoftext|>"],
            config=Qwen2Config(
                **shared,
                vocab_size=352,  # Padded beyond the tokenizer, as Qwen's are.
                hidden_size=48,
                intermediate_size=72,
                num_attention_heads=6,
                tie_word_embeddings=False,
                rope_parameters={"rope_type": "default", "rope_theta": 1e6},
            ),
            dtype=torch.float32,
            lora=LoraConfig(
                task_type="CAUSAL_LM", r=8, lora_alpha=4, target_modules=["q_proj", "v_proj"], use_rslora=True
            ),
            save_options={"max_shard_size": "150KB"},
            template_in_config=True,
        ),
        Family(
            name="qwen3",
            tokenizer=qwen3,
            end_tokens=["<|im_end|>", "<|endoftext|>"],
            config=Qwen3Config(
                **shared,
                vocab_size=352,
                hidden_size=48,
                intermediate_size=88,
                num_attention_heads=4,
                head_dim=32,
                tie_word_embeddings=True,
                rope_parameters={"rope_type": "default", "rope_theta": 1e6},
            ),
            dtype=torch.float16,
            lora=LoraConfig(task_type="CAUSAL_LM", r=3, lora_alpha=6, target_modules="all-linear"),
        ),
        Family(
            name="smollm3",
            tokenizer=byte_tokenizer("smollm3", chat_ml, ["<tool_call>", "</tool_call>"], eos_token="<|im_end|>"),
            end_tokens=["<|im_end|>"],
            config=SmolLM3Config(**{**narrow, "num_hidden_layers": 3}, no_rope_layers=[1, 0, 1], mlp_bias=True),
        ),
        Family(
            name="granite",
            tokenizer=granite,
            end_tokens=["<|end_of_text|>"],
            config=GraniteConfig(**{**narrow, "max_position_embeddings": 1024}, **scales, attention_bias=True),
        ),
        Family(
            name="granite4",
            tokenizer=granite,
            end_tokens=["<|end_of_text|>"],
            config=GraniteMoeHybridConfig(
                **narrow,
                **scales,
                shared_intermediate_size=56,
                num_local_experts=0,
                layer_types=["attention"] * 2,
                position_embedding_type="rope",
                mamba_n_heads=4,
            ),
        ),
        Family(
            name="gemma3",
            tokenizer=gemma_tokenizer(),
            end_tokens=["<eos>", "<end_of_turn>"],
            config=Gemma3TextConfig(
                **{**narrow, "num_hidden_layers": 3, "num_key_value_heads": 1},
                head_dim=12,
                query_pre_attn_scalar=30,
                sliding_window=6,
                layer_types=["sliding_attention", "full_attention", "sliding_attention"],
                rope_parameters={
                    "full_attention": {"rope_type": "linear", "factor": 4.0, "rope_theta": 3000.0},
                    "sliding_attention": {"rope_type": "default", "rope_theta": 50.0},
                },
            ),
        ),
        Family(
            name="lfm2",
            tokenizer=byte_tokenizer("lfm2", ["<|bos|>", *chat_ml], lfm2_tags, bos_token="<|bos|>", eos_token="<|im_end|>"),
            end_tokens=["<|im_end|>"],
            config=Lfm2Config(
                **{**narrow, "num_hidden_layers": 3},
                layer_types=["conv", "full_attention", "conv"],
                conv_bias=True,
                block_ffn_dim_multiplier=1.3,
                block_multiple_of=12,
            ),
        ),
    ]
