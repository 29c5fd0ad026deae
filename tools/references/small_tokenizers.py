"""Tokenizers of a few hundred ids, built as each family's is. Their templates are ours, and have its habits."""

import json
from pathlib import Path

from tokenizers import Regex, Tokenizer, decoders, models, normalizers, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

TEMPLATES = Path(__file__).parent / "templates"

# Blank lines are frequent here so that "\n\n" is a token, which can span a template and a message.
CORPUS = """system user assistant\n\nDate: 26 Jul 2024\n\nAnswer the question.\n
The ferry leaves the harbour at seven, and the keeper of the light writes the weather in the log.\n
When the wind turns, the boats wait in the harbour, and the keeper waits with them.\n
Where is the ferry? What is in the log? Who is the keeper of the light?\n\n"""


def llama3_tokenizer() -> PreTrainedTokenizerFast:
    begin = "<|begin_of_text|>"
    backend = _train(digits=r"\p{N}{1,3}", ignore_merges=True)
    backend.add_special_tokens(
        [begin, "<|end_of_text|>", "<|start_header_id|>", "<|end_header_id|>", "<|eom_id|>", "<|eot_id|>"]
    )
    add_begin = processors.TemplateProcessing(
        single=f"{begin} $A", special_tokens=[(begin, backend.token_to_id(begin))]
    )
    backend.post_processor = processors.Sequence([processors.ByteLevel(trim_offsets=False), add_begin])
    return _wrap(backend, "llama3", bos_token=begin, eos_token="<|eot_id|>")


def qwen_tokenizer(family: str) -> PreTrainedTokenizerFast:
    backend = _train(digits=r"\p{N}", ignore_merges=False)
    backend.normalizer = normalizers.NFC()
    backend.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    if family == "qwen3":
        backend.add_tokens(["<think>", "</think>"])  # Added, but not special.
    return _wrap(backend, family, eos_token="<|im_end|>", pad_token="<|endoftext|>")


def byte_tokenizer(family: str, special: list[str], plain: list[str], **named_tokens: str) -> PreTrainedTokenizerFast:
    backend = _train(digits=r"\p{N}{1,3}", ignore_merges=False)
    backend.add_special_tokens(special)
    backend.add_tokens(plain)
    return _wrap(backend, family, **named_tokens)


def gemma_tokenizer() -> PreTrainedTokenizerFast:
    """As SentencePiece, it marks spaces, splits no words, and spells an unknown character in bytes."""
    learner = Tokenizer(models.BPE())
    learner.normalizer = normalizers.Replace(" ", "▁")
    first = ["<pad>", "<eos>", "<bos>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainer = trainers.BpeTrainer(vocab_size=340, special_tokens=first, show_progress=False)
    learner.train_from_iterator(CORPUS.split("\n"), trainer)
    learned = json.loads(learner.to_str())["model"]
    backend = Tokenizer(models.BPE(learned["vocab"], [tuple(pair) for pair in learned["merges"]], byte_fallback=True))
    backend.normalizer = learner.normalizer
    backend.decoder = decoders.Sequence([decoders.Replace("▁", " "), decoders.ByteFallback(), decoders.Fuse()])
    backend.add_special_tokens([*first[:3], "<start_of_turn>", "<end_of_turn>"])
    parts = ["declaration", "call", "response"]
    backend.add_tokens(["<escape>", *(f"<{edge}_function_{part}>" for part in parts for edge in ("start", "end"))])
    backend.post_processor = processors.TemplateProcessing(single="<bos> $A", special_tokens=[("<bos>", 2)])
    return _wrap(backend, "gemma3", bos_token="<bos>", eos_token="<eos>", pad_token="<pad>")


def _train(digits: str, ignore_merges: bool) -> Tokenizer:
    words = (
        rf"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{{L}}\p{{N}}]?\p{{L}}+|{digits}"
        r"| ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    )
    backend = Tokenizer(models.BPE(ignore_merges=ignore_merges))
    backend.pre_tokenizer = pre_tokenizers.Sequence(
        [
            pre_tokenizers.Split(Regex(words), behavior="isolated"),
            pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False),
        ]
    )
    backend.decoder = decoders.ByteLevel()
    alphabet = pre_tokenizers.ByteLevel.alphabet()
    trainer = trainers.BpeTrainer(vocab_size=340, initial_alphabet=alphabet, show_progress=False)
    backend.train_from_iterator([CORPUS], trainer)
    return backend


def _wrap(backend: Tokenizer, family: str, **named_tokens: str) -> PreTrainedTokenizerFast:
    template = (TEMPLATES / f"{family}.jinja").read_text(encoding="utf-8")
    return PreTrainedTokenizerFast(tokenizer_object=backend, chat_template=template, **named_tokens)
