"""Prints the best that PyTorch reaches here: GFLOP/s of a large product in three types, and GB/s of reading memory."""

import argparse
import json
import time
from collections.abc import Callable

import torch

SIDE = 2048
READ_BYTES = 2_000_000_000
ROUNDS = 15


def best_seconds(work: Callable[[], object]) -> float:
    seconds = []
    for _ in range(ROUNDS):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return min(seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    torch.set_num_threads(parser.parse_args().threads)

    def gigaflops(product: Callable[..., torch.Tensor], dtype: torch.dtype, result: torch.dtype) -> float:
        matrix, out = (10 * torch.randn(SIDE, SIDE)).to(dtype), torch.empty(SIDE, SIDE, dtype=result)
        return 2 * SIDE**3 / best_seconds(lambda: product(matrix, matrix, out=out)) / 1e9

    floats = torch.ones(READ_BYTES // 4)
    limits = {
        "fp32": gigaflops(torch.mm, torch.float32, torch.float32),
        "bf16": gigaflops(torch.mm, torch.bfloat16, torch.bfloat16),
        "int8": gigaflops(torch._int_mm, torch.int8, torch.int32),
        "memory": READ_BYTES / best_seconds(floats.sum) / 1e9,
    }
    print(json.dumps(limits))


if __name__ == "__main__":
    main()
