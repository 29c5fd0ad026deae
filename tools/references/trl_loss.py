"""A real GRPOTrainer, built only so that its loss can be called on a batch of ours."""

import tempfile
from pathlib import Path

import torch
from datasets import Dataset
from peft import PeftModel
from torch.nn.utils.rnn import pad_sequence
from transformers import AutoTokenizer
from trl import GRPOConfig, GRPOTrainer

from .small_models import load_fp32


def loss_trainer(folder: Path, **settings) -> GRPOTrainer:
    """A trainer for a small model and its adapter, at a step that has one micro-batch."""
    with tempfile.TemporaryDirectory() as output:
        config = GRPOConfig(
            output, use_cpu=True, bf16=False, activation_checkpointing=False, report_to="none", **settings
        )
        trainer = GRPOTrainer(
            PeftModel.from_pretrained(load_fp32(folder), folder / "adapter", is_trainable=True),
            reward_funcs=lambda completions, **_: [0.0] * len(completions),
            args=config,
            train_dataset=Dataset.from_dict({"prompt": ["unused"]}),
            processing_class=AutoTokenizer.from_pretrained(folder),
        )
    trainer.current_gradient_accumulation_steps = 1  # The training loop would set it.
    trainer.model.train()
    return trainer


def padded(rows: list[list], side: str = "right") -> torch.Tensor:
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_side=side)
