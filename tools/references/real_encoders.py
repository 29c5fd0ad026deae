"""Vectors of the real MiniLM and E5 from sentence-transformers, in fp32."""

from pathlib import Path

from sentence_transformers import SentenceTransformer

from .json_file import write_json
from .small_encoder import vectors
from .smollm2 import DIARY

# E5's files declare no prompts. Its model card asks for these.
PREFIXES = {
    "sentence-transformers/all-MiniLM-L6-v2": {"query": "", "passage": ""},
    "intfloat/e5-small-v2": {"query": "query: ", "passage": "passage: "},
}

CASES = [
    ("query", "who ordered forty plates from the workshop"),
    ("query", ""),
    ("passage", '"The Harbour Light"\nIts keeper, Zoë Ångström, lit it in 1887 — for £3.50 a week. [SEP] 灯台 ΟΔΟΣ ☕'),
    ("passage", "\n".join([DIARY] * 3)),  # Longer than either model's limit.
]


def write_real_encoders(fixtures: Path) -> None:
    golden = {}
    for name, prefixes in PREFIXES.items():
        encoded = SentenceTransformer(name, device="cpu").encode([prefixes[kind] + text for kind, text in CASES])
        golden[name] = vectors(encoded)
    cases = [{"kind": kind, "text": text} for kind, text in CASES]
    (fixtures / "encoders").mkdir(exist_ok=True)
    write_json(fixtures / "encoders" / "real.json", {"cases": cases, "vectors": golden})
