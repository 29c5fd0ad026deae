import { expect, it } from "vitest";
import { evaluateObjective } from "./batches.test-util.js";
import { driftMonitor } from "./drift-monitor.js";

it("measures the tokens of good episodes alone, and adds no gradient", () => {
  const { loss, gradient, metrics } = evaluateObjective(driftMonitor(), [
    { advantage: 1, ratios: [0.25, 0.75, 1, 2] },
    { advantage: 0, ratios: [0.01] },
    { advantage: -1, ratios: [0.02] },
  ]);
  expect([loss, ...gradient].some((value) => value !== 0)).toBe(false);
  expect(metrics).toEqual({
    positiveRatio: expect.closeTo(1, 5),
    minPositiveRatio: expect.closeTo(0.25, 5),
    activeShare: 0.5,
    driftShare: 0.25,
  });
});

function warningsOver(rewards, driftShare) {
  const warnings = [];
  const watch = driftMonitor().watch({ warn: (message) => warnings.push(message) });
  for (const [i, reward] of rewards.entries()) watch({ step: i + 1, reward, driftShare, entropy: 1 });
  return warnings;
}

const FALLING = [0.6, 0.6, 0.6, 0.6, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0, 0];

it("warns of drift, then names the collapse before the reward is gone, once each", () => {
  expect(warningsOver(FALLING, 0.03)).toEqual([
    expect.stringMatching(/^Step 5: the policy is drifting.*3\.0% of good tokens/),
    expect.stringMatching(/^Step 9: a collapse is beginning.*from 0\.60 to 0\.40/),
  ]);
});

it("takes neither a fall without drift nor a noisy reward for collapse", () => {
  expect(warningsOver(FALLING, 0.001)).toEqual([]);
  expect(warningsOver([1, 0, 1, 0, 1, 0, null, 0, 1, 0, 1], 0.03)).toHaveLength(1);
});
