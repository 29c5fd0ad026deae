"""A small random BERT, with the vectors that sentence-transformers gives and a gradient through them."""

import shutil
import string
import tempfile
from pathlib import Path

import torch
from safetensors.torch import save_file
from sentence_transformers import SentenceTransformer
from sentence_transformers.sentence_transformer.modules import Normalize, Pooling, Transformer
from transformers import BertConfig, BertModel, BertTokenizer

from .json_file import write_json

WIDTH = 24
MAX_TOKENS = 24
PROMPTS = {"query": "ask: ", "document": "read: "}
WORDS = "ask read the ferry keeper light wind boats where is cafe pres du phare ##ing ##er 灯 台 𠮷 ο δ ##ο ##δ ##σ ##ς"
TEXTS = [
    "Where is the ferry?",
    "",
    " \t\n",
    "Un CAFÉ près du phare, s'il vous plaît",
    "灯台の𠮷boats ☕",
    "ΟΔΟΣ οδος",
    "the wind [SEP] the [sep] light[MASK]",
    "win\u00add\u200b\x00ing\u00a0boats",
    "a" * 101 + " keeper",
    "The keeper of the light counts 41 boats, winding the lamp. " * 40,
    "灯台" * 1000,
    "x" * 3000 + " the ferry",
]
TEMPERATURE = 0.1
PAIRS = [
    ("Where is the ferry?", "The ferry is près du phare."),
    ("Who is the keeper?", TEXTS[9]),
    ("", "wind, wind, wind"),
]


def vectors(values) -> list[list[float]]:
    return [[round(float(value), 6) for value in vector] for vector in values]


def random_bert(folder: str, architecture=BertModel, **settings) -> None:
    letters = string.ascii_lowercase + string.digits
    special = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    tokens = [*special, *letters, *(f"##{letter}" for letter in letters), *".,:?'[]", *WORDS.split()]
    BertTokenizer(vocab={token: i for i, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    shape = {"hidden_size": WIDTH, "intermediate_size": 40, "num_hidden_layers": 2, "num_attention_heads": 3}
    model = architecture(BertConfig(vocab_size=len(tokens), max_position_embeddings=32, **shape, **settings))
    # transformers starts biases at 0 and norms at 1, which would hide a mistake in either.
    for name, weight in model.named_parameters():
        torch.nn.init.normal_(weight, mean=float(name.endswith("LayerNorm.weight")), std=0.2)
    model.save_pretrained(folder)


def _encoder(folder: str, pooling: str) -> SentenceTransformer:
    modules = [Transformer(folder, max_seq_length=MAX_TOKENS), Pooling(WIDTH, pooling), Normalize()]
    return SentenceTransformer(modules=modules, prompts=PROMPTS, device="cpu").eval()


def _contrastive_loss(encoder: SentenceTransformer) -> torch.Tensor:
    def embed(prompt: str, texts: tuple[str, ...]) -> torch.Tensor:
        return encoder(encoder.preprocess([PROMPTS[prompt] + text for text in texts]))["sentence_embedding"]

    queries, passages = zip(*PAIRS)
    scores = embed("query", queries) @ embed("document", passages).T / TEMPERATURE
    return torch.nn.functional.cross_entropy(scores, torch.arange(len(PAIRS)))


def write_small_encoder(fixtures: Path) -> None:
    folder = fixtures / "encoders" / "bert"
    shutil.rmtree(folder, ignore_errors=True)
    golden = {"texts": TEXTS, "pairs": PAIRS, "temperature": TEMPERATURE}
    with tempfile.TemporaryDirectory() as plain:
        random_bert(plain)
        for pooling in ["cls", "mean"]:
            encoder = _encoder(plain, pooling)
            golden[pooling] = {
                "query": vectors(encoder.encode_query(TEXTS)),
                "passage": vectors(encoder.encode_document(TEXTS)),
            }
            loss = _contrastive_loss(encoder)
            loss.backward()
            golden[pooling]["loss"] = loss.item()
            weights = encoder[0].auto_model.named_parameters()
            gradients = {name: weight.grad for name, weight in weights if weight.grad is not None}
            folder.mkdir(parents=True, exist_ok=True)
            save_file(gradients, folder / f"gradient-{pooling}.safetensors")
        encoder.save(str(folder), create_model_card=False)

    # As on the hub, there is a tensor of integers that nothing reads.
    tensors = {**encoder[0].auto_model.state_dict(), "embeddings.position_ids": torch.arange(32)[None]}
    save_file(tensors, folder / "model.safetensors", metadata={"format": "pt"})
    write_json(folder / "golden.json", golden)
