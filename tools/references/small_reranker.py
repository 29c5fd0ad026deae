"""A small random cross-encoder, with the logits that transformers gives."""

import shutil
from pathlib import Path

import torch
from transformers import AutoTokenizer, BertForSequenceClassification

from .json_file import write_json
from .small_encoder import random_bert

LONG = "the keeper of the light " * 3
QUERIES = ["Where is the ferry?", LONG, LONG + "wind"]
TEXTS = ["The ferry is près du phare.", "boats", LONG, LONG + "wind"]


def write_small_reranker(fixtures: Path) -> None:
    folder = fixtures / "encoders" / "reranker"
    shutil.rmtree(folder, ignore_errors=True)
    random_bert(str(folder), BertForSequenceClassification, num_labels=1)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    model = BertForSequenceClassification.from_pretrained(folder).eval()

    def logit(query: str, text: str) -> float:
        with torch.no_grad():
            return model(**tokenizer(query, text, truncation=True, max_length=32, return_tensors="pt")).logits.item()

    scores = {query: [logit(query, text) for text in TEXTS] for query in QUERIES}
    write_json(folder / "golden.json", {"texts": TEXTS, "scores": scores})
