"""TRL's loss and its gradient for given log-probabilities, under each setting that we support."""

import math
import random
from pathlib import Path

import torch

from .json_file import write_json
from .trl_loss import loss_trainer, padded

MAX_TOKENS = 8

# An advantage, and each token's ratio to the old policy. For both signs there are tokens and whole sequences
# below, inside and above the clips, and 1.24 lies between the two upper clips.
SEQUENCES = [
    (1.5, [1.05, 1.24, 0.6, 1.7, 0.95]),
    (-0.5, [0.7, 1.5, 1.0, 0.85, 1.24, 2.6, 0.4]),
    (0.8, [1.6, 1.1, 2.4]),
    (-1.2, [0.65]),
    (0.0, [1.3, 0.9]),
    (-0.9, [1.45, 1.35, 1.1, 1.9]),
    (0.3, [0.5, 0.75, 0.9, 0.7, 1.02, 0.55]),
]

DEFAULTS = {"normalizer": "dapo", "ratio": "token", "clip": 0.2, "clipHigh": 0.2, "klWeight": 0, "entropyWeight": 0}

CASES = {
    "grpo": {"normalizer": "grpo"},
    "dr_grpo": {"normalizer": "dr_grpo"},
    "dapo": {},
    "separate upper clip": {"clipHigh": 0.28},
    "sequence ratio, grpo": {"normalizer": "grpo", "ratio": "sequence"},
    "sequence ratio, dapo": {"ratio": "sequence", "clip": 0.1, "clipHigh": 0.15},
    "cispo": {"cispoCap": 1.5},
    "kl, grpo": {"normalizer": "grpo", "klWeight": 0.1},
    "kl, dapo": {"klWeight": 0.1},
    "kl, sequence ratio": {"normalizer": "grpo", "ratio": "sequence", "klWeight": 0.1},
    "entropy, grpo": {"normalizer": "grpo", "entropyWeight": 0.05},
    "entropy, dapo": {"entropyWeight": 0.05},
    "all terms, dr_grpo": {"normalizer": "dr_grpo", "clipHigh": 0.28, "klWeight": 0.04, "entropyWeight": 0.01},
}


def write_objectives(fixtures: Path) -> None:
    sequences = _sequences(random.Random(0))
    folder = fixtures / "models" / "llama3"
    cases = [{"name": name, **_case(folder, sequences, DEFAULTS | options)} for name, options in CASES.items()]
    write_json(fixtures / "objectives.json", {"sequences": sequences, "maxTokens": MAX_TOKENS, "cases": cases})


def _sequences(draw: random.Random) -> list[dict]:
    sequences = []
    for advantage, ratios in SEQUENCES:
        logprobs = [round(draw.uniform(-4, -1), 4) for _ in ratios]
        sequences.append(
            {
                "advantage": advantage,
                "logprobs": logprobs,
                "oldLogprobs": [round(now - math.log(ratio), 4) for now, ratio in zip(logprobs, ratios)],
                "referenceLogprobs": [round(now + draw.uniform(-0.9, 0.9), 4) for now in logprobs],
                "entropies": [round(draw.uniform(0.1, 3), 4) for _ in ratios],
            }
        )
    return sequences


def _case(folder: Path, sequences: list[dict], options: dict) -> dict:
    trainer = loss_trainer(
        folder,
        # In TRL, CISPO is a loss type with DAPO's normaliser, and its cap takes the upper clip's place.
        loss_type="cispo" if "cispoCap" in options else options["normalizer"],
        epsilon=options["clip"],
        epsilon_high=options.get("cispoCap", options["clipHigh"]),
        importance_sampling_level=options["ratio"],
        beta=options["klWeight"],
        entropy_coef=options["entropyWeight"],
        max_completion_length=MAX_TOKENS,
    )

    def column(key: str) -> torch.Tensor:
        return padded([sequence[key] for sequence in sequences])

    logprobs, entropies = column("logprobs").requires_grad_(), column("entropies").requires_grad_()
    trainer._get_per_token_logps_and_entropies = lambda *_, **__: (logprobs, entropies, None)
    mask = padded([[1] * len(sequence["logprobs"]) for sequence in sequences])
    batch = {
        # Nothing reads the ids but the function that was just replaced.
        "prompt_ids": mask[:, :1],
        "prompt_mask": mask[:, :1],
        "completion_ids": mask,
        "completion_mask": mask,
        "advantages": torch.tensor([sequence["advantage"] for sequence in sequences]),
        "old_per_token_logps": column("oldLogprobs"),
        "ref_per_token_logps": column("referenceLogprobs"),
        "num_items_in_batch": mask.sum(),
    }
    loss = trainer._compute_loss(trainer.model, batch)
    loss.backward()

    case = {"options": options, "loss": loss.item(), "gradient": logprobs.grad[mask.bool()].tolist()}
    if options["entropyWeight"]:
        case["entropyGradient"] = entropies.grad[mask.bool()].tolist()
    return case
