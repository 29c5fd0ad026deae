import { beforeAll, describe, expect, it } from "vitest";
import { BACKENDS, largestGap, readAll } from "#test-support";
import { AdamW } from "./adamw.js";
import { useBackend } from "./backend.js";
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
    expect(largestGap(await readAll(weights), [0.7487947, -2.0969365, 0.2936634])).toBeLessThan(1e-6);
  });

  it.each([Infinity, Number.NaN])(
    "refuses a gradient of %d, names its weight, and moves nothing",
    async (bad) => {
      const weights = named(tf.variable, [1, -2], [0.5]);
      const optimizer = new AdamW({ weights });
      expect((await optimizer.step(gradients([1, 1], [bad]), 0.1)).refused).toBe("b");
      expect(await readAll(weights)).toEqual([1, -2, 0.5]);
      expect(await readAll(optimizer.moments)).toEqual([0, 0, 0, 0, 0, 0]);
      expect(optimizer.updates).toBe(0);
    },
  );
});
