"""The LoRA gradients of one multi-turn batch, from TRL's loss on the small Llama."""

from pathlib import Path

import torch
from peft import get_peft_model_state_dict
from safetensors.torch import save_file
from transformers import PreTrainedTokenizerBase
from trl import GRPOTrainer

from .greedy import chat_ids
from .json_file import write_json
from .trl_loss import loss_trainer, padded

TEMPERATURE = 0.8

# A question, and its episodes: an advantage, then actions and observations in turn. Episodes part ways inside
# an action, at an observation and after one, and one ends where another goes on.
GROUPS = [
    (
        "Where is the ferry?",
        [
            (1.1, ["find the ferry", "\nThe ferry waits in the harbour.\n", "the harbour<|eot_id|>"]),
            (-0.3, ["find the ferry", "\nThe ferry waits in the harbour.\n", "the light<|eot_id|>"]),
            (-0.8, ["find the wind", "\nNothing.\n", "find boats", "\nSeven boats wait.\n", "seven<|eot_id|>"]),
        ],
    ),
    (
        "Who writes the weather in the log?",
        [
            (-1.0, ["find the log"]),
            (0.7, ["find the log", "\nThe keeper writes in the log.\n", "the keeper<|eot_id|>"]),
            (0.3, ["find the log", "\nThe log is wet.\n", "a keeper<|eot_id|>"]),
        ],
    ),
]


def write_gradient(fixtures: Path) -> None:
    trainer = loss_trainer(fixtures / "models" / "llama3", loss_type="dapo", temperature=TEMPERATURE)
    tokenizer = trainer.processing_class
    groups = [[_episode(tokenizer, question, *episode) for episode in episodes] for question, episodes in GROUPS]
    episodes = [episode for group in groups for episode in group]

    batch = _batch(episodes)
    batch["old_per_token_logps"] = _old_logprobs(trainer, batch)
    for episode, row in zip(episodes, batch["old_per_token_logps"].tolist()):
        start, end = episode["mask"].index(1), len(episode["tokens"])
        episode["logprobs"] = [0] * start + row[: end - start]

    loss = trainer._compute_loss(trainer.model, batch)
    loss.backward()
    for side in ("low", "high"):
        if trainer._metrics["train"][f"clip_ratio/{side}_mean"] == [0]:
            raise SystemExit(f"No token meets the {side} clip. Move the old policy further away.")

    gradients = {name: weight.grad for name, weight in trainer.model.named_parameters() if weight.requires_grad}
    named_as_saved = get_peft_model_state_dict(trainer.model, gradients, save_embedding_layers=False)
    save_file(named_as_saved, fixtures / "gradient.safetensors")
    write_json(
        fixtures / "gradient.json",
        {"temperature": TEMPERATURE, "loss": loss.item(), "groups": [{"episodes": group} for group in groups]},
    )


def _episode(tokenizer: PreTrainedTokenizerBase, question: str, advantage: float, turns: list[str]) -> dict:
    tokens = chat_ids(tokenizer, [{"role": "user", "content": question}])
    mask = [0] * len(tokens)
    for index, text in enumerate(turns):
        ids = tokenizer.encode(text, add_special_tokens=False)
        tokens += ids
        mask += [int(index % 2 == 0)] * len(ids)
    return {"tokens": tokens, "mask": mask, "advantage": advantage}


def _batch(episodes: list[dict]) -> dict:
    prompts, completions, actions = [], [], []
    for episode in episodes:
        start = episode["mask"].index(1)
        prompts.append(episode["tokens"][:start])
        completions.append(episode["tokens"][start:])
        actions.append(episode["mask"][start:])
    return {
        "prompt_ids": padded(prompts, side="left"),
        "prompt_mask": padded([[1] * len(ids) for ids in prompts], side="left"),
        "completion_ids": padded(completions),
        "completion_mask": padded([[1] * len(ids) for ids in completions]),
        "tool_mask": padded(actions),
        "advantages": torch.tensor([episode["advantage"] for episode in episodes]),
        "num_items_in_batch": padded(actions).sum(),
    }


@torch.no_grad()
def _old_logprobs(trainer: GRPOTrainer, batch: dict) -> torch.Tensor:
    """The old policy is the same adapter a little weaker, so that ratios differ from 1 and some are clipped."""
    layers = [module for module in trainer.model.modules() if hasattr(module, "set_scale")]
    for layer in layers:
        layer.set_scale("default", 0.95)
    logprobs, _, _ = trainer._get_per_token_logps_and_entropies(
        trainer.model,
        torch.cat([batch["prompt_ids"], batch["completion_ids"]], dim=1),
        torch.cat([batch["prompt_mask"], batch["completion_mask"]], dim=1),
        logits_to_keep=batch["completion_ids"].size(1),
    )
    for layer in layers:
        layer.set_scale("default", 1)
    return logprobs.masked_fill(batch["tool_mask"] == 0, 0)
