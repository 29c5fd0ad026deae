"""Times sentence-transformers for encoder-speed.mjs, and prints {seconds, batchSize, vectors}."""

import argparse
import json
import os
import time
from pathlib import Path

BATCH_SIZES = [2, 4, 8, 16, 32]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", required=True)
    parser.add_argument("--texts", type=Path, required=True, help="a JSON list of strings")
    parser.add_argument("--prefix", default="")
    parser.add_argument("--threads", type=int, required=True)
    args = parser.parse_args()

    os.environ["RAYON_NUM_THREADS"] = str(args.threads)  # The tokenizer's, which it reads once.
    import torch
    from sentence_transformers import SentenceTransformer

    torch.set_num_threads(args.threads)
    model = SentenceTransformer(args.model, device="cpu", model_kwargs={"dtype": torch.float32})
    texts = json.loads(args.texts.read_text(encoding="utf-8"))

    def timed(some: list[str], batch_size: int) -> tuple[float, list]:
        start = time.perf_counter()
        vectors = model.encode(some, prompt=args.prefix, batch_size=batch_size, normalize_embeddings=True)
        return time.perf_counter() - start, vectors.tolist()

    # It sorts texts by length, so the trial takes neighbours in that order: they need as little padding as in the whole run.
    first = max(0, (len(texts) - max(BATCH_SIZES)) // 2)
    trial = sorted(texts, key=len)[first : first + max(BATCH_SIZES)]
    timed(trial, max(BATCH_SIZES))
    batch_size = min(BATCH_SIZES, key=lambda size: timed(trial, size)[0])
    seconds, vectors = timed(texts, batch_size)
    print(json.dumps({"seconds": seconds, "batchSize": batch_size, "vectors": vectors}))


if __name__ == "__main__":
    main()
