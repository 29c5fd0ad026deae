import { expect, it } from "vitest";
import { largestGap } from "#test-support";
import { learningRateAt } from "./learning-rate.js";

it("warms up from above 0, then holds or falls along a cosine that ends above 0", () => {
  const rates = (schedule) =>
    [1, 2, 3, 4, 5, 6].map((step) =>
      learningRateAt(step, { learningRate: 2, schedule, warmupSteps: 2, steps: 6 }),
    );
  expect(rates("constant")).toEqual([1, 2, 2, 2, 2, 2]);
  expect(largestGap(rates("cosine"), [1, 2, 2, 1 + Math.SQRT1_2, 1, 1 - Math.SQRT1_2])).toBeLessThan(1e-12);
});
