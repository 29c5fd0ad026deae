"""Times whole steps (sample, reward, update) of TRL's GRPOTrainer on the CPU, and prints one line of JSON."""

import argparse
import contextlib
import json
import random
import re
import resource
import statistics
import sys
import tempfile
import time
from importlib.metadata import version

import torch
from datasets import Dataset
from peft import LoraConfig, PeftModel, get_peft_model
from transformers import AutoModelForCausalLM, AutoTokenizer, PreTrainedTokenizerBase, TrainerCallback
from trl import GRPOConfig, GRPOTrainer

WARM_UP_STEPS = 1


class StepTimer(TrainerCallback):
    """TRL samples and rewards inside the training step, so these two events enclose all of it."""

    def __init__(self) -> None:
        self.seconds: list[float] = []

    def on_step_begin(self, *_, **__) -> None:
        self.start = time.perf_counter()

    def on_step_end(self, *_, **__) -> None:
        self.seconds.append(time.perf_counter() - self.start)


def random_prompts(tokenizer: PreTrainedTokenizerBase, count: int, length: int) -> list[str]:
    """Texts of exactly `length` tokens, made of words that are one token each."""
    pieces = tokenizer.batch_decode([[index] for index in range(len(tokenizer))])
    words = [word for word in pieces if re.fullmatch(" [a-z]+", word) and len(tokenizer.tokenize(word)) == 1]
    added = len(tokenizer.encode(""))
    return ["".join(random.choices(words, k=length - added)) for _ in range(count)]


def load_model(name: str, precision: str) -> PeftModel:
    """In bf16 the adapters are bf16 too: on a CPU that is quicker than fp32 adapters, with or without autocast."""
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16 if precision == "bf16" else torch.float32)
    lora = LoraConfig(task_type="CAUSAL_LM", r=16, lora_alpha=32, target_modules="all-linear")
    return get_peft_model(model, lora, autocast_adapter_dtype=False)


def time_steps(args: argparse.Namespace, output: str) -> list[float]:
    steps = WARM_UP_STEPS + args.steps
    tokenizer = AutoTokenizer.from_pretrained(args.model)
    config = GRPOConfig(
        output,
        use_cpu=True,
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
        load_model(args.model, args.precision),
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
    parser.add_argument("--prompt-tokens", type=int, default=512)
    parser.add_argument("--completion-tokens", type=int, default=16)
    parser.add_argument("--group-size", type=int, default=8)
    parser.add_argument("--precision", choices=["fp32", "bf16"], default="fp32")
    parser.add_argument("--steps", type=int, default=3, help="timed steps, after one to warm up")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()

    random.seed(0)
    with tempfile.TemporaryDirectory() as output, contextlib.redirect_stdout(sys.stderr):
        seconds = time_steps(args, output)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    result = {
        "secondsPerStep": statistics.median(seconds),
        "seconds": seconds,
        "peakMemoryBytes": peak if sys.platform == "darwin" else peak * 1024,
        "precision": args.precision,
        "versions": {name: version(name) for name in ("trl", "transformers", "peft", "torch")},
    }
    print(json.dumps(result))


if __name__ == "__main__":
    main()
