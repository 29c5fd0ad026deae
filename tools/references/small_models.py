"""Small random checkpoints of each architecture, each stored in another of the ways found on the hub."""

import copy
import itertools
import json
import shutil
from pathlib import Path

import torch
from peft import PeftModel, get_peft_model, get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedModel

from .families import Family, families
from .greedy import greedy_cases
from .json_file import write_json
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
        _write_gradient(folder)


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


def _write_gradient(folder: Path) -> None:
    """The adapter's gradient of the summed log-probabilities of its first case, prompt and reply."""
    case = json.loads((folder / "golden.json").read_text())["adapterCases"][0]
    tokens = case["promptIds"] + case["tokenIds"]
    model = PeftModel.from_pretrained(load_fp32(folder), folder / "adapter", is_trainable=True)
    logits = model(torch.tensor([tokens[:-1]]), use_cache=False).logits[0]
    logits.log_softmax(-1)[range(len(logits)), tokens[1:]].sum().backward()
    gradients = {name: weight.grad for name, weight in model.named_parameters() if weight.requires_grad}
    save_file(get_peft_model_state_dict(model, gradients, save_embedding_layers=False), folder / "gradient.safetensors")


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
