"""Greedy decoding with no cache and no logit processors: the plainest thing to agree with."""

import torch
from transformers import PreTrainedModel, PreTrainedTokenizerBase

# The day that our chat templates are given in place of today.
FIXED_DATE = "26 Jul 2024"


def chat_ids(tokenizer: PreTrainedTokenizerBase, messages: list[dict], prefill: str = "", **variables) -> list[int]:
    variables = {"date_string": FIXED_DATE, "enable_thinking": False, **variables}
    text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False, **variables)
    return tokenizer.encode(text + prefill, add_special_tokens=False)


@torch.no_grad()
def greedy_cases(
    model: PreTrainedModel, tokenizer: PreTrainedTokenizerBase, prompts: list[tuple[str, bool]], max_tokens: int
) -> tuple[list[dict], float]:
    """Returns a case for each (prompt, chat), and the smallest lead that a chosen token had over the next."""
    end_tokens = {tokenizer.eos_token_id, *torch.tensor(model.generation_config.eos_token_id).view(-1).tolist()}
    cases, leads = [], []
    for prompt, chat in prompts:
        messages = [{"role": "user", "content": prompt}]
        prompt_ids = chat_ids(tokenizer, messages) if chat else tokenizer.encode(prompt)
        token_ids, logprobs = [], []
        while len(token_ids) < max_tokens and end_tokens.isdisjoint(token_ids):
            logits = model(torch.tensor([prompt_ids + token_ids]), use_cache=False, logits_to_keep=1).logits
            best = logits[0, -1].log_softmax(-1).topk(2)
            token_ids.append(best.indices[0].item())
            logprobs.append(round(best.values[0].item(), 7))
            leads.append((best.values[0] - best.values[1]).item())
        cases.append(
            {"prompt": prompt, "chat": chat, "promptIds": prompt_ids, "tokenIds": token_ids, "logprobs": logprobs}
        )
    return cases, min(leads)
