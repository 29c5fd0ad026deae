import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, flatten, largestGap } from "#test-support";
import { AdamW } from "./adamw.js";
import { useBackend } from "./backend.js";
import { learningRateAt } from "./learning-rate.js";
import { tf } from "./tf.js";

const named = (make, a, b) => new Map(Object.entries({ a: make(tf.tensor1d(a)), b: make(tf.tensor1d(b)) }));
const gradients = (a, b) => named((tensor) => tensor, a, b);

describe.each(BACKENDS)("AdamW on $name", ({ options }) => {
  beforeAll(() => useBackend(options));

  it("follows torch.optim.AdamW(lr=0.1, weight_decay=0.1) after clip_grad_norm_(1)", async () => {
    const weights = named(tf.variable, [1, -2], [0.5]);
    const optimizer = new AdamW({ weights, weightDecay: 0.1, maxGradNorm: 1 });
    expect(await optimizer.step(gradients([3, 0], [4]), 0.1)).toEqual({ gradNorm: 5 });
    await optimizer.step(gradients([-0.1, 0.2], [0.3]), 0.1);
    await optimizer.step(gradients([1, 1], [-2]), 0.1);
    expect(largestGap(flatten(weights), [0.7487947, -2.0969365, 0.2936634])).toBeLessThan(1e-6);
  });

  it.each([Infinity, Number.NaN])(
    "refuses a gradient of %d, names its weight, and moves nothing",
    async (bad) => {
      const weights = named(tf.variable, [1, -2], [0.5]);
      const optimizer = new AdamW({ weights });
      expect((await optimizer.step(gradients([1, 1], [bad]), 0.1)).refused).toBe("b");
      expect(flatten(weights)).toEqual([1, -2, 0.5]);
      expect(flatten(optimizer.moments)).toEqual([0, 0, 0, 0, 0, 0]);
      expect(optimizer.updates).toBe(0);
    },
  );
});

it("warms up from above 0, then holds or falls along a cosine that ends above 0", () => {
  const rates = (schedule) =>
    [1, 2, 3, 4, 5, 6].map((step) =>
      learningRateAt(step, { learningRate: 2, schedule, warmupSteps: 2, steps: 6 }),
    );
  expect(rates("constant")).toEqual([1, 2, 2, 2, 2, 2]);
  expect(largestGap(rates("cosine"), [1, 2, 2, 1 + Math.SQRT1_2, 1, 1 - Math.SQRT1_2])).toBeLessThan(1e-12);
});
