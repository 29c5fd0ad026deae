import { expect, it } from "vitest";
import { largestGap } from "#test-support";
import { centredAdvantage } from "./advantage.js";

it.each([
  ["group", [1.4997, -0.4999, -0.4999, -0.4999]],
  ["none", [0.75, -0.25, -0.25, -0.25]],
  // The batch's deviation is sqrt(4.8333 / 5) = 0.98319.
  ["batch", [0.76274, -0.25425, -0.25425, -0.25425]],
])("scales [1, 0, 0, 0] by %s as TRL does", (scale, expected) => {
  expect(largestGap(centredAdvantage(scale)([1, 0, 0, 0], [1, 0, 0, 0, 2, 2]), expected)).toBeLessThan(1e-5);
});

it.each([
  [[0.1, 0.1, 0.1]],
  [Array(8).fill(0.35)],
  [[0.1 + 0.2, 0.3]],
  [[0, 0]],
  [[null, null]],
  [[null, 4]],
])("gives exactly 0 for %j", (rewards) => {
  for (const scale of ["group", "batch", "none"])
    expect(centredAdvantage(scale)(rewards, rewards)).toEqual(rewards.map(() => 0));
});

it("leaves an episode with no reward out of the mean", () => {
  expect(centredAdvantage("none")([1, null, 0], [])).toEqual([0.5, 0, -0.5]);
});
