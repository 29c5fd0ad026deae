"""Times PyTorch's fp32 product of a linear layer, and prints {forward, transposed} in GFLOP/s."""

import argparse
import json
import statistics
import time
from collections.abc import Callable

import torch

# A model's weights do not stay in the processor's cache from one use to the next, so neither may these.
ROTATED_BYTES = 200e6
ROUNDS = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=512)
    parser.add_argument("--inner", type=int, default=576)
    parser.add_argument("--columns", type=int, default=1536)
    parser.add_argument("--threads", type=int, default=torch.get_num_threads())
    args = parser.parse_args()
    torch.set_num_threads(args.threads)

    count = max(1, round(ROTATED_BYTES / (4 * args.columns * args.inner)))
    weights = [torch.randn(args.columns, args.inner) for _ in range(count)]
    x, dy = torch.randn(args.rows, args.inner), torch.randn(args.rows, args.columns)
    y, dx = torch.empty_like(dy), torch.empty_like(x)  # So that no allocation is timed.

    def gigaflops(product: Callable[[torch.Tensor], torch.Tensor]) -> float:
        seconds = []
        for _ in range(1 + ROUNDS):
            start = time.perf_counter()
            for weight in weights:
                product(weight)
            seconds.append(time.perf_counter() - start)
        return 2 * args.rows * args.inner * args.columns * count / statistics.median(seconds[1:]) / 1e9

    forward = gigaflops(lambda weight: torch.mm(x, weight.T, out=y))
    transposed = gigaflops(lambda weight: torch.mm(dy, weight, out=dx))
    print(json.dumps({"forward": forward, "transposed": transposed}))


if __name__ == "__main__":
    main()
