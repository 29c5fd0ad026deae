"""Times whole steps (sample, reward, update) of TRL's GRPOTrainer on the CPU or a GPU, and prints one line of JSON."""

import argparse
import contextlib
import itertools
import json
import random
import re
import resource
import statistics
import string
import sys
import tempfile
import time
from importlib.metadata import version
from pathlib import Path

import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel, get_peft_model
from tokenizers import Tokenizer, decoders, models, pre_tokenizers
from transformers import (
    AutoConfig,
    AutoModelForCausalLM,
    AutoTokenizer,
    PreTrainedTokenizerBase,
    PreTrainedTokenizerFast,
    TrainerCallback,
)
from trl import GRPOConfig, GRPOTrainer

WARM_UP_STEPS = 1
SHAPES = json.loads((Path(__file__).parent.parent / "apps/bench/src/perf/shapes.json").read_text())


def now() -> float:
    """The time, once the GPU has done all that it was given."""
    if torch.cuda.is_initialized():
        torch.cuda.synchronize()
    return time.perf_counter()


class StepTimer(TrainerCallback):
    """TRL samples and rewards inside the training step, so these two events enclose all of it."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def on_step_begin(self, *_, **__) -> None:
        self.start = now()

    def on_step_end(self, *_, **__) -> None:
        self.seconds.append(now() - self.start)


def random_prompts(tokenizer: PreTrainedTokenizerBase, count: int, length: int) -> list[str]:
    """Texts of exactly `length` tokens, made of words that are one token each."""
    pieces = tokenizer.batch_decode([[index] for index in range(len(tokenizer))])
    words = [word for word in pieces if re.fullmatch(" [a-z]+", word) and len(tokenizer.tokenize(word)) == 1]
    added = len(tokenizer.encode(""))
    return ["".join(random.choices(words, k=length - added)) for _ in range(count)]


def word_tokenizer(size: int) -> PreTrainedTokenizerBase:
    """One token for each of `size` made-up words, for a model that is only a shape."""
    spellings = ("".join(letters) for letters in itertools.product(string.ascii_lowercase, repeat=4))
    words = ["<end>", *(f" {word}" for word in itertools.islice(spellings, size - 1))]
    tokenizer = Tokenizer(models.WordLevel({word: index for index, word in enumerate(words)}, unk_token="<end>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Split(" ", "merged_with_next")
    tokenizer.decoder = decoders.Fuse()
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, eos_token="<end>", pad_token="<end>")


def load_model(args: argparse.Namespace) -> tuple[PeftModel, PreTrainedTokenizerBase]:
    """In bf16 the adapters are bf16 too: on a CPU that is quicker than fp32 adapters, with or without autocast."""
    dtype = torch.bfloat16 if args.precision == "bf16" else torch.float32
    if args.shape:
        config = AutoConfig.for_model(**SHAPES[args.shape], bos_token_id=0, eos_token_id=0)
        tokenizer = word_tokenizer(config.vocab_size)
        with torch.device(args.device):
            model = AutoModelForCausalLM.from_config(config, dtype=dtype)
    else:
        tokenizer = AutoTokenizer.from_pretrained(args.model)
        model = AutoModelForCausalLM.from_pretrained(args.model, dtype=dtype)
    lora = LoraConfig(task_type="CAUSAL_LM", r=16, lora_alpha=32, target_modules="all-linear")
    return get_peft_model(model, lora, autocast_adapter_dtype=False), tokenizer


def time_steps(args: argparse.Namespace, output: str) -> list[float]:
    steps = WARM_UP_STEPS + args.steps
    model, tokenizer = load_model(args)
    config = GRPOConfig(
        output,
        use_cpu=args.device == "cpu",
        bf16=False,  # This is autocast; see load_model.
        activation_checkpointing=False,
        beta=0.0,
        num_generations=args.group_size,
        per_device_train_batch_size=args.group_size,
        max_completion_length=args.completion_tokens,
        generation_kwargs={"min_new_tokens": args.completion_tokens},
        max_steps=steps,
        logging_strategy="no",
        save_strategy="no",
        report_to="none",
        disable_tqdm=True,
    )
    timer = StepTimer()
    trainer = GRPOTrainer(
        model,
        reward_funcs=lambda completions, **_: [random.random() for _ in completions],
        args=config,
        train_dataset=Dataset.from_dict({"prompt": random_prompts(tokenizer, steps, args.prompt_tokens)}),
        processing_class=tokenizer,
        callbacks=[timer],
    )
    torch.set_num_threads(args.threads)  # After the trainer is built, since Accelerate may set it too.
    trainer.train()

    expected = steps * args.group_size * (args.prompt_tokens + args.completion_tokens)
    if trainer.state.num_input_tokens_seen != expected:
        raise SystemExit(f"TRL worked on {trainer.state.num_input_tokens_seen} tokens, not {expected}.")
    return timer.seconds[WARM_UP_STEPS:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--shape", choices=SHAPES, help="random weights in this shape, with no download")
    parser.add_argument("--device", choices=["cpu", "cuda"], default="cpu")
    parser.add_argument("--prompt-tokens", type=int, default=512)
    parser.add_argument("--completion-tokens", type=int, default=16)
    parser.add_argument("--group-size", type=int, default=8)
    parser.add_argument("--precision", choices=["fp32", "bf16"], default="fp32")
    parser.add_argument("--steps", type=int, default=3, help="timed steps, after one to warm up")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    on_gpu = args.device == "cuda"
    if on_gpu and not torch.cuda.is_available():
        parser.error("PyTorch finds no CUDA device.")
    if on_gpu and torch.cuda.device_count() > 1:
        parser.error("The step is timed on one card. Choose it with CUDA_VISIBLE_DEVICES.")

    random.seed(0)
    with tempfile.TemporaryDirectory() as output, contextlib.redirect_stdout(sys.stderr):
        seconds = time_steps(args, output)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = {
        "secondsPerStep": statistics.median(seconds),
        "seconds": seconds,
        "peakMemoryBytes": peak if sys.platform == "darwin" else peak * 1024,
        "peakDeviceBytes": torch.cuda.max_memory_allocated() if on_gpu else None,
        "device": f"gpu: {torch.cuda.get_device_name()}" if on_gpu else "cpu",
        "precision": args.precision,
        "versions": {name: version(name) for name in ("trl", "transformers", "peft", "torch")},
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
