"""Search-R1's answer scores in plain Python, as the reference for `scoreAnswer`.

    python3 tools/references/qa_scores.py                   rewrites fixtures/qa/scores.json
    python3 tools/references/qa_scores.py --fuzz 100000     prints that many random cases as JSON Lines

The rules are those of Search-R1's verl/utils/reward_score/qa_em.py. It has no F1, so that is SQuAD's.
"""

import argparse
import json
import random
import re
import string
import sys
import unicodedata
from collections import Counter
from pathlib import Path

FIXTURE = Path(__file__).resolve().parents[2] / "fixtures" / "qa" / "scores.json"
WITHOUT_PUNCTUATION = str.maketrans("", "", string.punctuation)

# Characters on which Python and JavaScript, or `re` and `regex`, could differ.
HOSTILE = (
    "\u0301\u0345\u093e\u20dd\ufe0f"  # marks
    "\u00bd\u00b2\u2167\u0663\u24d0\u3007"  # numbers and circled letters
    "_\u203f\u200c\u200d\u00ad\u2019\u2014\u00b7"  # connectors, joiners and punctuation
    "\t\n\x0b\x1c\x1f\x85\xa0\u1680\u180e\u2003\u200b\u2028\u3000\ufeff\x00"  # spaces, and what only looks it
    "\u0130\u0131\u00df\u1e9e\u03a3\u03c2\u01c5\u212a\u017f\u02b0\U00010400"  # case
    "\u00f1\u4e2d\U0001f600\U0001d400"
)
WORDS = ["a", "an", "the", "The", "A", "AN", "and", "cat", "Cat", "s", "1", "\u039f\u03a3", " ", " ", " ", "-", ".", "'"]


def normalise(text: str) -> str:
    bare = text.lower().translate(WITHOUT_PUNCTUATION)
    return " ".join(re.sub(r"\b(a|an|the)\b", " ", bare).split())


def word_f1(predicted: list[str], gold: list[str]) -> float:
    shared = sum((Counter(predicted) & Counter(gold)).values())
    if shared == 0:
        return 0
    precision, recall = shared / len(predicted), shared / len(gold)
    return 2 * precision * recall / (precision + recall)


def scored(answers: list[str], prediction: str) -> dict:
    text = normalise(prediction)
    golds = [normalise(answer) for answer in answers]
    return {
        "answers": answers,
        "prediction": prediction,
        "normalised": text,
        "em": int(text in golds),
        "subEm": int(any(gold in text for gold in golds)),
        "f1": max(word_f1(text.split(), gold.split()) for gold in golds),
    }


def random_cases(count: int, rare: list[str]):
    rng = random.Random(1)

    def pieces(most: int) -> list[str]:
        return [rng.choice(rng.choice([WORDS, WORDS, HOSTILE, rare])) for _ in range(rng.randint(0, most))]

    for _ in range(count):
        golds = [pieces(7) for _ in range(rng.randint(1, 3))]
        kept = [piece for piece in golds[0] if rng.random() < 0.9]
        yield scored(["".join(gold) for gold in golds], "".join(pieces(2) + kept + pieces(2)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--fuzz", type=int, metavar="COUNT")
    count = parser.parse_args().fuzz
    if count is not None:
        # A character that this Python does not know yet may be a letter to a newer Node.
        known = [c for c in map(chr, range(sys.maxunicode + 1)) if unicodedata.category(c) not in ("Cn", "Cs", "Co")]
        for case in random_cases(count, known):
            print(json.dumps(case))
        return
    cases = [scored([f"{c} x", "y"], f"The{c}a {c}AN x{c}") for c in HOSTILE]
    cases += random_cases(100, list(HOSTILE))
    FIXTURE.write_text("[\n" + ",\n".join(map(json.dumps, cases)) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
