"""The small checkpoints with their files changed in ways found on the hub, and what transformers makes of each."""

import json
import shutil
import tempfile
from pathlib import Path

import torch
from safetensors.torch import load_file, save_file
from transformers import AutoTokenizer

from .json_file import write_json
from .small_models import load_fp32
from .tokenizer_cases import CHATS

TOKENS = [(7 * i * i + 3) % 340 for i in range(24)]
LLAMA3 = {"rope_type": "llama3", "factor": 8.0, "low_freq_factor": 1.0, "high_freq_factor": 4.0}
SHORT = {**LLAMA3, "original_max_position_embeddings": 32}
CONFIGS = [
    ("qwen3", {"rope_scaling": SHORT}),
    ("qwen3", {"rope_scaling": SHORT, "rope_theta": 300.0}),
    ("qwen3", {"rope_scaling": {}, "rope_theta": 300.0}),
    ("llama3", {"rope_parameters": {"rope_type": "default", "rope_theta": 1e6}}),
    ("llama3", {"rope_scaling": LLAMA3}),
    ("llama3", {"original_max_position_embeddings": 16}),
    ("qwen2", {"tie_word_embeddings": True}),
    ("qwen2", {"mlp_bias": True, "attention_bias": True}),
    ("qwen3", {"rope_scaling": {"rope_type": "linear", "factor": 3.0}}),
    ("smollm3", {"no_rope_layers": None, "no_rope_layer_interval": 3}),
    ("granite4", {"position_embedding_type": "nope"}),
    ("gemma3", {"layer_types": None, "sliding_window_pattern": 3}),
    ("gemma3", {"rope_parameters": None}),
    ("gemma3", {"rope_parameters": None, "rope_theta": 90.0, "rope_local_base_freq": 7.0}),
    ("gemma3", {"rope_parameters": None, "rope_scaling": {"rope_type": "linear", "factor": 8.0}}),
    ("lfm2", {"layer_types": None, "full_attn_idxs": [1], "intermediate_size": 999, "block_ff_dim": 40}),
    ("lfm2", {"intermediate_size": 36, "block_auto_adjust_ff_dim": False}),
]
EMBEDDING, HEAD = "model.embed_tokens.weight", "lm_head.weight"
# What is stored in place of a tied model's embedding.
HEADS = {
    "negated": lambda table: {EMBEDDING: table, HEAD: -table},
    "copied": lambda table: {EMBEDDING: table, HEAD: table.clone()},
    "alone": lambda table: {HEAD: table},
}
THINKING = {"off": {"enable_thinking": False}, "on": {"enable_thinking": True}, "template": {}}


@torch.no_grad()
def _results(source: Path, config: dict, head: str | None = None) -> dict:
    with tempfile.TemporaryDirectory() as temporary:
        folder = shutil.copytree(source, Path(temporary) / "model")
        write_json(folder / "config.json", {**json.loads((folder / "config.json").read_text()), **config})
        if head:
            tensors = load_file(source / "model.safetensors")
            tensors.update(HEADS[head](tensors.pop(EMBEDDING)))
            save_file(tensors, folder / "model.safetensors", metadata={"format": "pt"})
        model = load_fp32(folder)
        scores = model(torch.tensor([TOKENS])).logits[0].log_softmax(-1)
        return {
            "tied": model.lm_head.weight is model.model.embed_tokens.weight,
            "logprobs": [round(scores[i, token].item(), 5) for i, token in enumerate(TOKENS[1:])],
        }


def write_variants(fixtures: Path) -> None:
    models = fixtures / "models"
    configs = [{"model": name, "config": config, **_results(models / name, config)} for name, config in CONFIGS]
    heads = [{"head": head, **_results(models / "llama3", {}, head)} for head in HEADS]
    tokenizer = AutoTokenizer.from_pretrained(models / "qwen3")
    messages = [{"role": role, "content": content} for role, content in CHATS[-1][0]]
    prompts = []
    for path in (fixtures / "templates" / name for name in ("opt-in.jinja", "switch.jinja")):
        for thinking, switch in THINKING.items():
            options = {"chat_template": path.read_text(), "add_generation_prompt": True, "return_dict": False}
            ids = tokenizer.apply_chat_template(messages, **options, **switch)
            prompts.append({"template": path.name, "thinking": thinking, "ids": ids})
    golden = {"tokens": TOKENS, "configs": configs, "heads": heads, "messages": messages, "prompts": prompts}
    write_json(fixtures / "variants.json", golden)
