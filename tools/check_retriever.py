"""Checks that transformers and PEFT give a trained retriever's scores from its adapter.

    proj-bench retrieve --run RUN --retriever dense --top-k 20 --json QUERY |
        python tools/check_retriever.py --encoder M --adapter RUN/retriever QUERY

The query goes through the adapter, and the passages do not. E5 needs --prefixes "query: " "passage: ".
"""

import argparse
import json
import sys

import torch
from peft import PeftModel
from sentence_transformers import SentenceTransformer

TOLERANCE = 1e-4


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--encoder", required=True)
    parser.add_argument("--adapter", required=True)
    parser.add_argument("--prefixes", nargs=2, default=[None, None], metavar=("QUERY", "PASSAGE"))
    parser.add_argument("query")
    args = parser.parse_args()
    hits = json.load(sys.stdin)["hits"]
    if not hits:
        parser.error("the input has no hits")

    encoder = SentenceTransformer(args.encoder, device="cpu")
    options = {"convert_to_tensor": True, "normalize_embeddings": True}
    passages = encoder.encode_document([hit["text"] for hit in hits], prompt=args.prefixes[1], **options)

    def gap() -> float:
        cosines = passages @ encoder.encode_query(args.query, prompt=args.prefixes[0], **options)
        return (cosines - torch.tensor([hit["score"] for hit in hits])).abs().max().item()

    without = gap()
    PeftModel.from_pretrained(encoder[0].auto_model, args.adapter)  # It adapts the layers in place.
    difference = gap()
    print(f"Largest cosine difference over {len(hits)} hits: {difference:.2e}, and {without:.2e} without the adapter")
    sys.exit(0 if difference <= TOLERANCE else 1)  # In this order, NaN fails.


if __name__ == "__main__":
    main()
