import type { WeightFormat } from "@proj/models";
import {
  type FrozenWeight,
  ops,
  type Precision,
  quantize,
  type Tensor,
  type Tensor2D,
  tf,
} from "@proj/tensor";
import { secondsOf, warmMedian } from "./measure.js";

const ROWS = 512;
const INPUTS = 576;
const OUTPUTS = 1536;
/** About 200 MB of weights take turns, so that they come from main memory as a model's do. */
const WEIGHTS = 112;

/** GFLOP/s of the frozen product in the shape of SmolLM2-135M's feed-forward layer. */
export async function timeProduct(
  format: WeightFormat,
  precision: Precision,
): Promise<Record<string, unknown>> {
  const bits = Uint16Array.from(
    { length: OUTPUTS * INPUTS },
    (_, i) => 0x3c00 + (i % 251) + (i % 2) * 0x8000,
  );
  async function* chunks() {
    yield new Uint8Array(bits.buffer);
  }
  const stored = { dtype: "BF16", shape: [OUTPUTS, INPUTS], chunks } as const;
  const weights: FrozenWeight[] = [];
  while (weights.length < WEIGHTS)
    weights.push(await ops().freeze(format === "stored" ? stored : quantize(stored, format), precision));
  // Through an op once, so that the operands lie in the backend's own memory as activations do.
  const [x, y] = [INPUTS, OUTPUTS].map((width) => ops().gelu(tf.randomUniform([ROWS, width], -1, 1))) as [
    Tensor2D,
    Tensor2D,
  ];

  const rate = async (product: (weight: FrozenWeight) => Tensor): Promise<number> => {
    const seconds = await warmMedian(5, () =>
      secondsOf(() => {
        for (const weight of weights.slice(1)) tf.tidy(() => void product(weight));
        // Reading the last result waits for all that is queued.
        const last = tf.tidy(() => product(weights[0] as FrozenWeight));
        return last.data().finally(() => last.dispose());
      }),
    );
    return (2 * ROWS * INPUTS * OUTPUTS * WEIGHTS) / seconds / 1e9;
  };
  return {
    forward: await rate((weight) => ops().linear(x, weight)),
    transposed: await rate((weight) =>
      tf.grad((input) => ops().linear(input as Tensor2D, weight, { known: y }))(x, y),
    ),
  };
}
