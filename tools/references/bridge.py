"""BRIDGE's retriever losses under PyTorch's autograd: alone, and through PEFT's LoRA in the small BERT."""

import shutil
from pathlib import Path

import torch
from peft import LoraConfig, get_peft_model
from safetensors.torch import save_file
from transformers import AutoModel, AutoTokenizer

from .json_file import write_json
from .small_encoder import MAX_TOKENS, PROMPTS, vectors

TEMPERATURE = 0.05
READER_TEMPERATURE = 2.0
GAMMA = 0.3
POOL = 4
NEGATIVES = 3
SEARCHES = [
    {
        "query": "Where is the ferry?",
        "likelihoods": [-7.5, -1.25, -9.0, -4.0],
        "draws": [{"drawn": [2, 0], "advantage": 1.5}, {"drawn": [0, 1], "advantage": -0.5}],
    },
    {"query": "", "likelihoods": [-3.0, -3.5, -0.5, -2.0], "draws": [{"drawn": [3, 1, 0, 2], "advantage": -1.0}]},
    {"query": "the keeper of the light", "draws": [{"drawn": [1], "advantage": 0.75}]},
]


def log_probability(scores: torch.Tensor, drawn: list[int]) -> torch.Tensor:
    left, total = list(range(len(scores))), 0
    for chosen in drawn:
        total = total + scores[chosen] - scores[left].logsumexp(0)
        left.remove(chosen)
    return total


def likelihood_loss(form: str, scores: torch.Tensor, likelihoods: torch.Tensor) -> torch.Tensor:
    padded = torch.cat([likelihoods, likelihoods.min().expand(len(scores) - len(likelihoods))])
    if form == "marginal":
        return -(scores.log_softmax(0) + padded).logsumexp(0)
    categorical = torch.distributions.Categorical
    return torch.distributions.kl_divergence(categorical(logits=scores), categorical(logits=padded / READER_TEMPERATURE))


def _alone() -> dict:
    scores = (3 * torch.randn(POOL + NEGATIVES, dtype=torch.float64)).requires_grad_()
    likelihoods = torch.tensor(SEARCHES[0]["likelihoods"], dtype=torch.float64, requires_grad=True)
    drawn = [5, 0, 3]
    value = log_probability(scores, drawn)
    golden = {
        "scores": scores.tolist(),
        "likelihoods": likelihoods.tolist(),
        "drawn": drawn,
        "plackettLuce": {"logProbability": value.item(), "dScores": torch.autograd.grad(value, scores)[0].tolist()},
    }
    for form in ["marginal", "replug"]:
        loss = likelihood_loss(form, scores, likelihoods)
        d_scores, d_likelihoods = torch.autograd.grad(loss, [scores, likelihoods])
        golden[form] = {"loss": loss.item(), "dScores": d_scores.tolist(), "dLikelihoods": d_likelihoods.tolist()}
    return golden


def _step_loss(form: str, queries: torch.Tensor, passages: torch.Tensor) -> torch.Tensor:
    turns = []
    for search, query, own in zip(SEARCHES, queries, passages):
        scores = own @ query / TEMPERATURE
        for draw in search["draws"]:
            loss = -draw["advantage"] * log_probability(scores[:POOL], draw["drawn"])
            if "likelihoods" in search:
                loss = loss + GAMMA * likelihood_loss(form, scores, torch.tensor(search["likelihoods"]))
            turns.append(loss)
    return torch.stack(turns).mean()


def _our_name(name: str) -> str:
    path = name.removeprefix("base_model.model.").removesuffix(".default.weight")
    return path.replace("lora_A", "lora_down").replace("lora_B", "lora_up")


def write_bridge(fixtures: Path) -> None:
    base, folder = fixtures / "encoders" / "bert", fixtures / "bridge"
    shutil.rmtree(folder, ignore_errors=True)
    torch.manual_seed(0)
    targets = r"encoder\..*\.(query|key|value|dense)"
    config = LoraConfig(r=2, lora_alpha=3, target_modules=targets, init_lora_weights=False)
    model = get_peft_model(AutoModel.from_pretrained(base), config).eval()
    model.peft_config["default"].base_model_name_or_path = "bert"
    model.save_pretrained(folder / "adapter")
    (folder / "adapter" / "README.md").unlink()

    texts = [PROMPTS["query"] + search["query"] for search in SEARCHES]
    tokenizer = AutoTokenizer.from_pretrained(base)
    batch = tokenizer(texts, padding=True, truncation=True, max_length=MAX_TOKENS, return_tensors="pt")
    normalize = torch.nn.functional.normalize
    queries = normalize((model(**batch).last_hidden_state * batch["attention_mask"][..., None]).sum(1))
    noise = 0.1 * torch.randn(len(SEARCHES), POOL + NEGATIVES, queries.shape[1])
    passages = normalize(queries.detach()[:, None] + noise, dim=-1).round(decimals=6)

    golden = {
        "temperature": TEMPERATURE,
        "readerTemperature": READER_TEMPERATURE,
        "gamma": GAMMA,
        "alone": _alone(),
        "queries": vectors(queries.detach()),
        "searches": [{**search, "poolSize": POOL, "vectors": vectors(own)} for search, own in zip(SEARCHES, passages)],
    }
    weights = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    for form in ["marginal", "replug"]:
        loss = _step_loss(form, queries, passages)
        golden[form] = loss.item()
        gradients = torch.autograd.grad(loss, list(weights.values()), retain_graph=True)
        # Under this project's names, and transposed as it keeps them.
        named = {_our_name(name): gradient.T.contiguous() for name, gradient in zip(weights, gradients)}
        save_file(named, folder / f"gradient-{form}.safetensors")
    write_json(folder / "golden.json", golden)
