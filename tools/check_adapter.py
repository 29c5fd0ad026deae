"""Checks that transformers and PEFT give the log-probabilities that we gave.

    proj-bench generate --model M --adapter DIR --temperature 0 --json PROMPT |
        python tools/check_adapter.py --model M --adapter DIR

Leave out --adapter for a merged model.
"""

import argparse
import json
import sys

import torch
from peft import PeftModel
from transformers import AutoModelForCausalLM

TOLERANCE = 1e-3


@torch.no_grad()
def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--model", required=True)
    parser.add_argument("--adapter")
    args = parser.parse_args()

    ours = json.load(sys.stdin)
    prompt, tokens = ours["promptIds"], ours["tokenIds"]
    if not tokens or len(tokens) != len(ours["logprobs"]):
        parser.error("the input needs at least one token, and one log-probability for each")

    model = AutoModelForCausalLM.from_pretrained(args.model, dtype=torch.float32)
    if args.adapter:
        model = PeftModel.from_pretrained(model, args.adapter)
    logits = model(torch.tensor([prompt + tokens[:-1]]), logits_to_keep=len(tokens)).logits[0]
    theirs = logits.log_softmax(-1)[range(len(tokens)), tokens]

    difference = (theirs - torch.tensor(ours["logprobs"])).abs().max().item()
    print(f"Largest log-probability difference over {len(tokens)} tokens: {difference:.2e}")
    sys.exit(0 if difference <= TOLERANCE else 1)  # In this order, NaN fails.


if __name__ == "__main__":
    main()
