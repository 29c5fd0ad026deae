import { tf } from "@proj/tensor";
import { expect, it } from "vitest";
import { fixture, readJson, relativeError } from "#test-support";
import { grpoObjective } from "./grpo-objective.js";
import { sumOfObjectives } from "./objective.js";

const { sequences, maxTokens, cases } = readJson(fixture("objectives.json"));
const summarize = (part) => part.map(({ advantage, logprobs }) => ({ advantage, length: logprobs.length }));

/** The loss and its gradients, added over micro-batches of `size` sequences. */
function evaluate(objective, all, size = all.length) {
  const total = { loss: 0, gradient: [], entropyGradient: [] };
  for (let start = 0; start < all.length; start += size) {
    const part = all.slice(start, start + size);
    const column = (name) => tf.tensor1d(part.flatMap((sequence) => sequence[name] ?? sequence.logprobs));
    const batch = {
      logprobs: column("logprobs"),
      entropies: column("entropies"),
      oldLogprobs: column("oldLogprobs"),
      referenceLogprobs: column("referenceLogprobs"),
      advantages: tf.tensor1d(part.flatMap(({ advantage, logprobs }) => logprobs.map(() => advantage))),
      episodes: summarize(part),
      normalizer: { episodes: summarize(all), maxTokens },
    };
    const { value, grads } = tf
      .engine()
      .gradients(() => objective.loss(batch).loss, [batch.logprobs, batch.entropies]);
    total.loss += value.arraySync();
    total.gradient.push(...grads[0].dataSync());
    total.entropyGradient.push(...(grads[1]?.dataSync() ?? []));
    total.metrics = Object.fromEntries(
      Object.entries(objective.loss(batch).metrics).map(([name, metric]) => [name, metric.arraySync()]),
    );
  }
  return total;
}

it.each(cases)(
  "$name gives TRL's loss and gradient, at every micro-batch size",
  ({ options, loss, gradient, entropyGradient = [] }) => {
    for (const size of [1, 3, sequences.length]) {
      const ours = evaluate(grpoObjective(options), sequences, size);
      expect(relativeError([ours.loss], [loss])).toBeLessThan(1e-4);
      expect(relativeError(ours.gradient, gradient)).toBeLessThan(1e-4);
      expect(relativeError(ours.entropyGradient, entropyGradient, 1e-9)).toBeLessThan(1e-4);
    }
  },
);

it("gives a token mean of 0.1 for lengths 1 and 9 with token losses 1 and 0, one micro-batch each", () => {
  const batch = [
    { advantage: -1, logprobs: [-1] },
    { advantage: 0, logprobs: Array(9).fill(-1) },
  ];
  expect(evaluate(grpoObjective(), batch, 1).loss).toBeCloseTo(0.1, 6);
});

it.each(cases)("$name stays finite over a live gap of 100", ({ options }) => {
  const batch = [1, -1].map((advantage) => ({
    advantage,
    logprobs: [-1, -101],
    oldLogprobs: [-101, -1],
    referenceLogprobs: [-101, -1],
  }));
  const { loss, gradient } = evaluate(grpoObjective(options), batch);
  expect([loss, ...gradient].every(Number.isFinite)).toBe(true);
});

it("counts a token as clipped only on the side where its gradient is cut", () => {
  const batch = [1, -1].map((advantage) => ({
    advantage,
    logprobs: [-1, -2, -2, -3],
    oldLogprobs: [-2, -2, -1, -1],
  }));
  expect(evaluate(grpoObjective(), batch).metrics).toEqual({ clipHigh: 1 / 8, clipLow: 2 / 8 });
});

it("adds objectives, and may skip zero advantages only if all of them allow it", () => {
  const extra = { settings: { extra: 2 }, loss: ({ logprobs }) => ({ loss: tf.mul(tf.sum(logprobs), 2) }) };
  const sum = sumOfObjectives([grpoObjective(), extra]);
  const [alone, both] = [evaluate(grpoObjective(), sequences), evaluate(sum, sequences)];
  expect(
    relativeError(
      both.gradient,
      alone.gradient.map((value) => value + 2),
    ),
  ).toBeLessThan(1e-6);
  expect(
    [grpoObjective(), grpoObjective({ klWeight: 0.1 }), sum].map(
      (objective) => objective.ignoresZeroAdvantage,
    ),
  ).toEqual([true, false, false]);
});

it("refuses a PPO-like cap for CISPO, and an unknown option", () => {
  expect(() => grpoObjective({ cispoCap: 0.28 })).toThrow(/cispoCap is 0.28/);
  expect(() => grpoObjective({ beta: 0.1 })).toThrow(/beta/);
});
