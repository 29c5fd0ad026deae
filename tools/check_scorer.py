"""Scores the predictions that `eval` wrote by LoCoMo's rules with NLTK's stemmer, and compares with our F1."""

import argparse
import json
import re
import string
from collections import Counter
from pathlib import Path
from statistics import mean

from nltk.stem import PorterStemmer

MULTI_HOP, OPEN_DOMAIN = 1, 3
stem = PorterStemmer().stem


def stems(text: str) -> Counter:
    bare = text.lower().translate(str.maketrans("", "", string.punctuation))
    return Counter(stem(word) for word in re.sub(r"\b(a|an|the|and)\b", " ", bare).split())


def word_f1(prediction: str, gold: str) -> float:
    predicted, wanted = stems(prediction), stems(gold)
    shared = (predicted & wanted).total()
    return 2 * shared / (predicted.total() + wanted.total()) if shared else 0.0


def official_f1(prediction: str, question: dict) -> float:
    gold = str(question["answer"])
    if question["category"] == MULTI_HOP:
        return mean(max(word_f1(guess, part) for guess in prediction.split(",")) for part in gold.split(","))
    return word_f1(prediction, gold.split(";")[0] if question["category"] == OPEN_DOMAIN else gold)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--predictions", type=Path, required=True)
    args = parser.parse_args()
    samples = json.loads(args.data.read_bytes())
    questions = {f"{sample['sample_id']}:{place}": qa for sample in samples for place, qa in enumerate(sample["qa"])}
    rows = [json.loads(line) for line in args.predictions.read_bytes().splitlines()]
    pairs = [(row["f1"], official_f1(row["prediction"], questions[row["id"]])) for row in rows]
    ours, nltk = (mean(column) for column in zip(*pairs))
    differing = sum(abs(a - b) > 1e-9 for a, b in pairs)
    print(json.dumps({"count": len(pairs), "ours": ours, "nltk": nltk, "differing": differing}))


if __name__ == "__main__":
    main()
