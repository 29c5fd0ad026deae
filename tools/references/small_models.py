"""Small random checkpoints of each architecture, each stored in another of the ways found on the hub."""

import copy
import itertools
import json
import shutil
from dataclasses import dataclass, field
from pathlib import Path

import torch
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import (
    AutoModelForCausalLM,
    AutoTokenizer,
    LlamaConfig,
    PreTrainedConfig,
    PreTrainedModel,
    PreTrainedTokenizerBase,
    Qwen2Config,
    Qwen3Config,
)

from .greedy import greedy_cases
from .json_file import write_json
from .small_tokenizers import llama3_tokenizer, qwen_tokenizer
from .tokenizer_cases import tokenizer_cases

MAX_TOKENS = 12
# A closer race between two tokens could be decided by rounding.
MIN_LEAD = 0.01
PROMPTS = [
    ("Where is the ferry?", True),
    ("The keeper of the light", False),
    ("Un café près du phare ? ☕🙂", True),
    (" ".join(f"On day {day} the wind turns and {day * 7} boats wait." for day in range(1, 10)), False),
]


@dataclass
class Family:
    name: str
    tokenizer: PreTrainedTokenizerBase
    end_tokens: list[str]
    config: PreTrainedConfig
    dtype: torch.dtype
    lora: LoraConfig
    save_options: dict = field(default_factory=dict)
    template_in_config: bool = False
    older_config: bool = False


def families() -> list[Family]:
    llama3, qwen2, qwen3 = llama3_tokenizer(), qwen_tokenizer("qwen2"), qwen_tokenizer("qwen3")
    shared = {"num_hidden_layers": 2, "num_key_value_heads": 2, "max_position_embeddings": 512}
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
    ]


def write_small_models(fixtures: Path) -> None:
    for family in families():
        folder = fixtures / "models" / family.name
        for seed in itertools.count():
            torch.manual_seed(seed)
            shutil.rmtree(folder, ignore_errors=True)
            _write_checkpoint(family, folder)
            _write_adapter(family, folder)
            if golden := _golden(folder):
                write_json(folder / "golden.json", golden)
                break


def load_fp32(folder: Path) -> PreTrainedModel:
    return AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)


@torch.no_grad()
def _write_checkpoint(family: Family, folder: Path) -> None:
    tokenizer, config = family.tokenizer, family.config
    config.bos_token_id, config.eos_token_id = tokenizer.bos_token_id, tokenizer.eos_token_id
    model = AutoModelForCausalLM.from_config(config, dtype=torch.float32)
    model.generation_config.eos_token_id = tokenizer.convert_tokens_to_ids(family.end_tokens)
    # transformers' own initial values (norms 1, biases 0, tiny matrices) would hide most mistakes.
    for name, weight in model.named_parameters():
        if "norm" in name:
            weight.uniform_(0.5, 1.5)
        elif name.endswith("bias"):
            weight.normal_(std=0.5)
        elif "embed_tokens" in name or "lm_head" in name:
            weight.normal_(std=0.35)
        else:
            weight.normal_(std=1.25 / weight.shape[1] ** 0.5)
    model.to(family.dtype).save_pretrained(folder, **family.save_options)
    tokenizer.save_pretrained(folder, save_jinja_files=not family.template_in_config)
    if family.older_config:
        _respell_as_transformers_4(folder / "config.json")


def _respell_as_transformers_4(path: Path) -> None:
    config = json.loads(path.read_text())
    config["rope_scaling"] = config.pop("rope_parameters")
    config["rope_theta"] = config["rope_scaling"].pop("rope_theta")
    config["torch_dtype"] = config.pop("dtype")
    write_json(path, dict(sorted(config.items())))


@torch.no_grad()
def _write_adapter(family: Family, folder: Path) -> None:
    model = get_peft_model(load_fp32(folder), copy.deepcopy(family.lora))
    for name, weight in model.named_parameters():
        if "lora_B" in name:
            weight.normal_(std=0.15)
    config = model.peft_config["default"]
    config.base_model_name_or_path = f"fixtures/models/{family.name}"
    config.target_modules = sorted(config.target_modules)  # A set is written in another order each time.
    model.save_pretrained(folder / "adapter", save_embedding_layers=False)
    (folder / "adapter" / "README.md").unlink()


def _golden(folder: Path) -> dict | None:
    """The values of the files as written, or None if this draw of weights would make a weak or brittle test."""
    tokenizer, model = AutoTokenizer.from_pretrained(folder), load_fp32(folder)
    cases, lead = greedy_cases(model, tokenizer, PROMPTS, MAX_TOKENS)
    adapted = PeftModel.from_pretrained(model, folder / "adapter")
    adapter_cases, adapter_lead = greedy_cases(adapted, tokenizer, PROMPTS, MAX_TOKENS)
    lengths = [len(case["tokenIds"]) for case in cases]
    if min(lead, adapter_lead) < MIN_LEAD or not 2 < min(lengths) < MAX_TOKENS:
        return None
    return {"cases": cases, "adapterCases": adapter_cases, "tokenizer": tokenizer_cases(tokenizer)}
